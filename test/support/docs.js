// Foundation docs for the example project.
export const DOCS = {
  '.mpl/docs/PROJECT.md': `# Newsletter

## Problem

Readers cannot follow new posts.

## Constraints

- It runs with no network.
`,
  '.mpl/docs/ARCHITECTURE.md': `# Architecture

## Form handling

\`handleSubmit\` in \`src/form.js\` never throws. It asks \`src/validate.js\`.

## Billing

Invoices are rounded to whole cents.
`,
  '.mpl/docs/DESIGN.md': '# Design\n\n## Colour\n\nThe primary is moss green.\n',
};

/** Docs of a given size, in which every section shares words with the example's task. */
export function longDocs(bytes) {
  const words =
    'form submit handle null check email address valid store reader order price cache queue index retry'.split(' ');
  const section = (number) => {
    const text = Array.from({ length: 150 }, (_, place) => words[(number * place + place) % words.length]).join(' ');
    return `## ${words[number % words.length]} ${number}\n\n"${text}" — ž.\n\n`;
  };
  const names = ['PROJECT', 'ARCHITECTURE', 'DESIGN', 'UIUX'];
  return Object.fromEntries(
    names.map((name, index) => {
      let text = `# ${name}\n\n`;
      for (let number = index; text.length < bytes / names.length; number += names.length) text += section(number);
      return [`.mpl/docs/${name}.md`, text];
    }),
  );
}
