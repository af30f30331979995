# UX guidelines. `signs` are texts in changed code that bring one to the UI reviewer's notice.

- id: visible-focus
  name: Show where the focus is
  topic: keyboard
  rule: Never remove an outline without a :focus-visible ring in its place, 2px thick and 3:1 against what is beside it.
  why: Without it a keyboard user presses Enter on something that they cannot see.
  wcag: 2.4.7
  signs: ['outline: none', 'outline: 0', 'outline:none', outline-none, ':focus']
