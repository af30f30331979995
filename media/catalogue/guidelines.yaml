# UX guidelines. `signs` are texts in changed code that bring one to the UI reviewer's notice.

- id: visible-focus
  name: Show where the focus is
  topic: keyboard
  rule: Never remove an outline without a :focus-visible ring in its place, 2px thick and 3:1 against what is beside it.
  why: Without it a keyboard user presses Enter on something that they cannot see.
  wcag: '2.4.7'
  signs: ['outline: none', 'outline: 0', 'outline:none', outline-none, ':focus']

- id: real-buttons
  name: Use real buttons and links
  topic: keyboard
  rule: What acts is a button and what goes somewhere is a link with an href; never a div or span with a click handler.
  why: Native elements bring focus, Enter, Space and a role for nothing.
  wcag: '2.1.1'
  signs: [onclick, '@click', 'on:click', 'role="button"', 'href="#"', 'cursor: pointer']

- id: focus-order
  name: Keep focus in reading order
  topic: keyboard
  rule: Source order matches visual order. Use no tabindex above 0, and do not reorder controls with CSS.
  why: Focus that jumps about makes people lose their place.
  wcag: '2.4.3'
  signs: [tabindex, row-reverse, column-reverse]

- id: dialog-focus
  name: Hold and return focus in dialogs
  topic: keyboard
  rule: A modal takes focus, makes the page behind it inert, closes on Escape and gives focus back to what opened it.
  why: Otherwise the keyboard wanders behind the dialog or restarts from the top.
  wcag: '2.4.3'
  signs: ['<dialog', modal, 'role="dialog"', drawer]

- id: skip-link
  name: Offer a way past the navigation
  topic: keyboard
  rule: The first focusable thing is a link to the main content, shown when it has focus.
  why: It saves dozens of key presses on every page.
  wcag: '2.4.1'
  signs: ['<nav', '<header', '<body']

- id: focus-not-covered
  name: Keep focus out from under sticky bars
  topic: keyboard
  rule: Set scroll-padding to the height of sticky headers and footers.
  why: The browser scrolls a focused control to the edge, which is just where the bar is.
  wcag: '2.4.11'
  signs: ['position: sticky', 'position: fixed', sticky top]

- id: composite-keys
  name: Use arrows inside a widget
  topic: keyboard
  rule: Tabs, menus, toolbars and grids are one Tab stop; arrows move within them, and Home and End go to the ends.
  why: Thirty stops in a toolbar make the rest of the page unreachable in practice.
  signs: ['role="tab', 'role="menu', 'role="toolbar', 'role="grid', '<tabs']

- id: single-key-shortcuts
  name: Tame single-key shortcuts
  topic: keyboard
  rule: A shortcut of one letter can be turned off or remapped, and never fires while someone types in a field.
  why: Dictation and stray keys would set off commands.
  wcag: '2.1.4'
  signs: [keydown, keyup, hotkey, shortcut]

- id: focus-after-removal
  name: Move focus when its element goes
  topic: keyboard
  rule: After deleting an item, focus the next one, or the list's heading if none is left.
  why: Focus otherwise falls to the top of the page.
  signs: [ondelete, onremove, '.remove(', removeitem]

- id: drag-alternative
  name: Give dragging an alternative
  topic: keyboard
  rule: Whatever is done by dragging can also be done by single clicks, such as Move up or Move to.
  why: Tremor, trackpads and screen readers all make dragging hard.
  wcag: '2.5.7'
  signs: [draggable, ondrag, dragstart, sortable, dropzone]

- id: icon-button-name
  name: Name every icon button
  topic: screen readers
  rule: A control with only an icon has an aria-label that says the action, and its svg is aria-hidden.
  why: Otherwise it is announced as just "button".
  wcag: '4.1.2'
  signs: ['<svg', iconbutton, icon-button, '<icon']

- id: image-alt
  name: Describe images by their purpose
  topic: screen readers
  rule: Alt text says what the image tells or where it leads; a decorative one has an empty alt.
  why: With no alt, the file name is read aloud.
  wcag: '1.1.1'
  signs: ['<img', '<image', '<picture']

- id: heading-outline
  name: Make headings an outline
  topic: screen readers
  rule: One h1 a page, with levels that follow the structure and not the size wanted.
  why: Screen-reader users scan a page by jumping between headings.
  wcag: '1.3.1'
  signs: ['<h1', '<h2', '<h3', '<h4']

- id: landmarks
  name: Mark the regions of a page
  topic: screen readers
  rule: Use one main, with header, nav and footer; label each nav if there are several.
  why: Regions are how people jump to the content.
  wcag: '1.3.1'
  signs: ['<main', '<footer', '<aside', '<nav']

- id: announce-changes
  name: Announce what changes by itself
  topic: screen readers
  rule: Put results, saves and errors into a role="status" or role="alert" element that was in the page beforehand.
  why: A message that only appears is silent to those who cannot see it.
  wcag: '4.1.3'
  signs: [aria-live, toast, snackbar, 'role="status', 'role="alert', textcontent]

- id: expose-state
  name: Expose a control's state
  topic: screen readers
  rule: Keep aria-expanded, aria-pressed, aria-selected or aria-current in step with what is drawn.
  why: A class named active tells assistive technology nothing.
  wcag: '4.1.2'
  signs: [isopen, expanded, 'classlist.toggle', accordion, collapse, isactive]

- id: link-purpose
  name: Let links say where they go
  topic: screen readers
  rule: 'Link text makes sense alone: "Refund policy", not "click here". Say when it downloads or opens a new tab.'
  why: Links are often heard as a list, out of context.
  wcag: '2.4.4'
  signs: [click here, read more, learn more, 'target="_blank']

- id: label-in-name
  name: Match the spoken name to the label
  topic: screen readers
  rule: A control's accessible name contains its visible words, preferably at the start.
  why: Voice users say what they see.
  wcag: '2.5.3'
  signs: [aria-label]

- id: hide-properly
  name: Hide from everyone or no one
  topic: screen readers
  rule: 'Closed content uses hidden, display: none or inert. Nothing focusable sits under aria-hidden or zero opacity.'
  why: Invisible controls still take focus.
  signs: [aria-hidden, 'opacity: 0', 'translatex(-100']

- id: page-title
  name: Title each view
  topic: screen readers
  rule: Give each route a title with the specific part first, and move focus to its heading after client-side navigation.
  why: Tabs, history and screen readers all depend on it.
  wcag: '2.4.2'
  signs: ['<title', 'document.title', '<route', router]

- id: captions
  name: Caption and transcribe media
  topic: screen readers
  rule: Video with speech has captions, audio has a transcript, and both have keyboard controls.
  why: Many people cannot hear it or have the sound off.
  wcag: '1.2.2'
  signs: ['<video', '<audio', '<iframe']

- id: text-contrast
  name: Keep text at 4.5:1
  topic: colour
  rule: Text has 4.5:1 against its ground, or 3:1 from 24px (19px bold). That includes placeholders and hover states.
  why: Pale grey fails in sunlight and for ageing eyes.
  wcag: '1.4.3'
  signs: ['color:', text-gray, text-slate, '::placeholder']

- id: control-contrast
  name: Keep control edges at 3:1
  topic: colour
  rule: The border of an input, a checkbox's mark and a meaningful icon have 3:1 against what is next to them.
  why: A field that cannot be seen cannot be filled in.
  wcag: '1.4.11'
  signs: [border-color, 'border:', border-gray, 'stroke=']

- id: not-colour-alone
  name: Never tell by colour alone
  topic: colour
  rule: Pair each status colour with a word, an icon or a pattern, and underline links within text.
  why: About one man in twelve confuses red and green.
  wcag: '1.4.1'
  signs: [badge, status, text-red, text-green, 'text-decoration: none']

- id: semantic-tokens
  name: Name colours by their role
  topic: colour
  rule: Components use role tokens such as danger or surface, never a literal or a hue's name.
  why: A theme or a rebrand then changes one file.
  signs: ['rgb(', 'rgba(', 'hsl(', ': #']

- id: dark-mode
  name: Design dark mode, do not invert it
  topic: colour
  rule: Use dark grey grounds, lighter surfaces for height and less saturated accents, and set color-scheme.
  why: Shadows vanish on dark, and native controls stay white unless told.
  signs: [prefers-color-scheme, data-theme, 'dark:']

- id: text-on-images
  name: Protect text on pictures
  topic: colour
  rule: Put a scrim or a solid plate under text on a photograph or gradient, and measure at its lightest point.
  why: The next picture uploaded will be a white one.
  wcag: '1.4.3'
  signs: [background-image, linear-gradient, hero, backdrop-filter]

- id: forced-colours
  name: Survive forced colours
  topic: colour
  rule: Give controls a transparent border or outline, and draw icons in currentColor.
  why: Windows contrast themes remove backgrounds and shadows.
  signs: [box-shadow, forced-colors, 'border: none', 'border: 0']

- id: one-accent
  name: Spend the main colour on action
  topic: colour
  rule: Keep the primary colour for what can be pressed or is selected, not for headings or decoration.
  why: People learn the colour and then click whatever has it.
  signs: ['--color-primary', text-primary, bg-primary]

- id: readable-size
  name: Keep text large enough
  topic: typography
  rule: Body text is 16px, or 14px in dense desktop tools, and nothing is under 12px.
  why: Small text is the first thing that older readers give up on.
  signs: [font-size, fontsize, text-xs]

- id: scalable-text
  name: Let text scale
  topic: typography
  rule: Size text in rem, never in vw alone, and check that nothing is cut at 200%.
  why: Pixel sizes ignore the reader's own setting.
  wcag: '1.4.4'
  signs: [font-size, vw]

- id: line-length
  name: Limit line length
  topic: typography
  rule: 'Keep paragraphs between 45 and 75 characters wide, as with max-width: 65ch.'
  why: On longer lines the eye misses the start of the next.
  signs: ['<article', prose, max-width]

- id: line-height
  name: Give lines room
  topic: typography
  rule: Use a unitless line height, about 1.5 for text and 1.15 for headings, and no fixed height round text.
  why: Fixed boxes clip when a reader widens the spacing.
  wcag: '1.4.12'
  signs: [line-height, 'leading-']

- id: few-type-styles
  name: Use few type styles
  topic: typography
  rule: Take sizes from the scale, with two families and three weights at most.
  why: Near-equal sizes read as mistakes, not as rank.
  signs: [font-family, font-weight]

- id: tabular-figures
  name: Align figures
  topic: typography
  rule: Right-align numbers that are compared, with tabular-nums and the same number of decimals.
  why: Magnitude then shows as length, and live values stop jittering.
  signs: [tofixed, amount, price, total]

- id: truncation
  name: Truncate with a way to the rest
  topic: typography
  rule: Cut text only where the whole is a click or a focus away. Cut file names in the middle, and never cut amounts.
  why: The part that was cut is often the part that differs.
  signs: [ellipsis, truncate, line-clamp, nowrap]

- id: capitals
  name: Keep capitals short
  topic: typography
  rule: Use upper case only for labels of up to three words, by text-transform, tracked by about 0.06em. Do not justify text.
  why: Long runs of capitals and uneven gaps slow reading.
  signs: [uppercase, 'text-align: justify']

- id: font-loading
  name: Show text while fonts load
  topic: typography
  rule: 'Use font-display: swap with a fallback of like width, and load only the weights in use, as WOFF2.'
  why: Otherwise the page is blank, then jumps.
  signs: ['@font-face', 'fonts.googleapis', fontsource]

- id: reflow
  name: Reflow to 320px
  topic: layout
  rule: At 320px wide nothing scrolls sideways but tables, maps and code. Use max-width, not width.
  why: That is a small phone, and also a desktop zoomed to 400%.
  wcag: '1.4.10'
  signs: [min-width, 'width:', grid-template-columns]

- id: spacing-scale
  name: Space from the scale
  topic: layout
  rule: Take every margin, padding and gap from the spacing tokens, and prefer gap on the parent.
  why: One-off values drift until nothing lines up.
  signs: [margin, padding, 'gap:']

- id: proximity
  name: Group by nearness
  topic: layout
  rule: The space between groups is at least twice that within them, and a heading is nearer to what follows it.
  why: People read spacing before they read boxes or words.
  signs: ['<section', margin-bottom, space-y]

- id: one-primary-action
  name: Have one main action
  topic: layout
  rule: A view has one filled button; others are outlined or plain, in the same order everywhere.
  why: Two equal buttons make everyone stop and read both.
  signs: [btn-primary, 'variant="primary', '<button']

- id: content-breakpoints
  name: Break where the content does
  topic: layout
  rule: Start from the narrow layout, and add a breakpoint or container query where it stops working.
  why: Device widths change every year, and panels are narrower than windows.
  signs: ['@media', '@container']

- id: long-content
  name: Try the longest content
  topic: layout
  rule: 'Check with a 60-character name and an unbroken URL; give flex children min-width: 0 and text overflow-wrap.'
  why: Real data is never the length of the mock-up's.
  signs: ['display: flex', 'flex:', 'overflow: hidden']

- id: reserve-space
  name: Reserve space for what loads
  topic: layout
  rule: Give images, embeds and banners a size or an aspect-ratio before they arrive.
  why: A page that shifts makes people press the wrong thing.
  signs: ['<img', '<iframe', aspect-ratio]

- id: layer-scale
  name: Keep a scale of layers
  topic: layout
  rule: Use a few named z-index levels, and the top layer (dialog, popover) for overlays.
  why: An arms race of 9999s ends with a menu under a header.
  signs: [z-index, zindex]

- id: one-scroller
  name: Avoid scrolling within scrolling
  topic: layout
  rule: Keep to one vertical scroller a pane. One that must be nested is focusable and shows that there is more.
  why: Wheels and thumbs get trapped in the inner one.
  signs: ['overflow: auto', overflow-y, 'overflow: scroll']

- id: print
  name: Make records printable
  topic: layout
  rule: Receipts, tickets and reports have a print style with no navigation, dark text and rows that do not split.
  why: People still hand these over on paper or as a PDF.
  signs: ['@media print', receipt, 'window.print']

- id: target-size
  name: Make targets large enough
  topic: touch
  rule: A target is at least 24px square, and 44px on touch screens; pad a small icon rather than enlarge it.
  why: A fingertip covers about 10mm and hides what it presses.
  wcag: '2.5.8'
  signs: ['<button', icon-button, iconbutton]

- id: no-hover-only
  name: Do not depend on hover
  topic: touch
  rule: Whatever hover reveals is also shown on focus and reachable by a tap.
  why: Phones and keyboards have no hover.
  signs: [':hover', onmouseenter, onmouseover, group-hover]

- id: allow-zoom
  name: Allow zoom
  topic: touch
  rule: Never set user-scalable=no or maximum-scale=1. Give inputs 16px text so that iOS does not zoom by itself.
  why: Pinching is how many people read at all.
  wcag: '1.4.4'
  signs: [user-scalable, maximum-scale, 'name="viewport']

- id: safe-areas
  name: Respect the screen's edges
  topic: touch
  rule: Use dvh for full height, and pad fixed bars with env(safe-area-inset-bottom).
  why: Browser bars and the home indicator cover the last button.
  signs: ['100vh', h-screen, 'bottom: 0']

- id: thumb-reach
  name: Put frequent actions in reach
  topic: touch
  rule: On phones keep the main action in the lower third, and destructive ones away from it.
  why: One thumb does most of the work.
  signs: [bottom-nav, tabbar, bottomsheet]

- id: gesture-alternative
  name: Back gestures with buttons
  topic: touch
  rule: Every swipe, pinch or long press has a visible control that does the same.
  why: Gestures cannot be seen, and not everyone can make them.
  wcag: '2.5.1'
  signs: [swipe, touchstart, pinch, longpress]

- id: act-on-release
  name: Act on release
  topic: touch
  rule: Trigger on click or pointer-up, so that sliding off cancels.
  why: A touch that starts a scroll must not press a button.
  wcag: '2.5.2'
  signs: [mousedown, pointerdown]

- id: visible-labels
  name: Label every field
  topic: forms
  rule: Each field has a visible label above it, tied by for and id. A placeholder is not a label.
  why: A placeholder disappears just when it is needed.
  wcag: '3.3.2'
  signs: ['<input', '<textarea', '<select', placeholder]

- id: input-types
  name: Bring up the right keyboard
  topic: forms
  rule: Use type email, tel or url, and inputmode="numeric" for codes and card numbers instead of type="number".
  why: Number inputs drop leading zeros and change on scroll.
  signs: ['type="number', 'type="text', inputmode]

- id: autocomplete
  name: Let the browser fill in
  topic: forms
  rule: Give personal fields their autocomplete token, such as name, email, postal-code or one-time-code.
  why: It removes most typing and most typing errors.
  wcag: '1.3.5'
  signs: [autocomplete, 'type="email', 'type="tel', address]

- id: validate-late
  name: Validate after, not during
  topic: forms
  rule: Check a field on leaving it or on submit, and clear its error as soon as it is right.
  why: Nobody likes to be told that half an address is invalid.
  signs: [validate, onblur, 'pattern=']

- id: errors-by-field
  name: Put errors by their field
  topic: forms
  rule: Show the error in words beside its field, tied by aria-describedby, and on submit focus the first one or a summary.
  why: A red border says neither what is wrong nor how to mend it.
  wcag: '3.3.1'
  signs: [aria-invalid, 'errors.', field-error, invalid]

- id: keep-input
  name: Never lose what was typed
  topic: forms
  rule: Keep all values after a failed submit, and save a draft of anything that takes over a minute.
  why: People who must retype usually leave.
  signs: ['<form', onsubmit, '.reset(']

- id: enabled-submit
  name: Leave Submit enabled
  topic: forms
  rule: Let people submit an incomplete form and tell them what is missing. Where a control must be disabled, say why beside it.
  why: A grey button gives no clue, and cannot take focus.
  signs: [disabled]

- id: submit-once
  name: Prevent a double submit
  topic: forms
  rule: While a request runs, show that on the button, keep its width and ignore further presses.
  why: A second click otherwise makes a second order.
  signs: ['type="submit', onsubmit, issubmitting]

- id: ask-less
  name: Ask only what is needed
  topic: forms
  rule: Drop fields that nothing uses, mark the optional ones, and never ask twice for the same thing in one process.
  why: Every field loses some people.
  wcag: '3.3.7'
  signs: [required, optional]

- id: one-column
  name: Keep forms in one column
  topic: forms
  rule: 'Stack fields, and size each to its answer: a postcode is short.'
  why: Side-by-side fields get skipped, and width hints at what is wanted.
  signs: ['<form', form-row]

- id: choice-controls
  name: Fit the control to the choice
  topic: forms
  rule: Radios for two to five options, a select up to about fifteen, and a searchable list beyond.
  why: Options in view are compared; hidden ones must be remembered.
  signs: ['<select', '<option', dropdown, combobox]

- id: group-choices
  name: Group related choices
  topic: forms
  rule: Wrap radios and checkboxes in a fieldset with the question as its legend, and make each label clickable.
  why: '"Yes" means nothing when it is heard without its question.'
  wcag: '1.3.1'
  signs: ['type="radio', 'type="checkbox', '<fieldset']

- id: switch-or-checkbox
  name: Switches act at once
  topic: forms
  rule: Use a switch for a setting that applies immediately, and a checkbox where Save follows. Label the thing, not its state.
  why: Mixing them leaves people unsure whether anything was saved.
  signs: ['role="switch', '<switch', toggle]

- id: forgiving-formats
  name: Accept any reasonable format
  topic: forms
  rule: Strip spaces and dashes from phone and card numbers yourself, and trim what is pasted.
  why: The computer can do in no time what it would scold a person for.
  signs: ['pattern=', maxlength, 'type="tel']

- id: passwords
  name: Help with passwords
  topic: forms
  rule: Allow paste and password managers, offer Show, and state the rules before the first try.
  why: Blocking paste makes passwords weaker and shuts some people out.
  wcag: '3.3.8'
  signs: ['type="password', onpaste]

- id: date-entry
  name: Let known dates be typed
  topic: forms
  rule: Take a birth date as typed day, month and year; keep calendars for dates near today.
  why: Nobody wants to page back forty years.
  signs: ['type="date', datepicker, calendar]

- id: uploads
  name: State upload limits first
  topic: forms
  rule: Name the types and the size before the choice, then show progress, cancel and retry for each file.
  why: A refusal after a five-minute upload is the worst time to learn.
  signs: ['type="file', upload]

- id: long-forms
  name: Split long forms into steps
  topic: forms
  rule: Show "Step 2 of 4", let Back keep the answers, and end with a summary that can be edited.
  why: People go on when they can see the end and undo a slip.
  wcag: '3.3.4'
  signs: [wizard, stepper, nextstep, checkout]

- id: loading-state
  name: Match the indicator to the wait
  topic: states
  rule: Show nothing for 300ms, then a skeleton of the coming layout; past 10 seconds show progress and Cancel.
  why: A flash of spinner feels slower than none, and an endless one looks broken.
  signs: [loading, spinner, skeleton, 'fetch(', usequery]

- id: empty-state
  name: Make empty states useful
  topic: states
  rule: Say what will be here and offer the action that adds the first one. Never show it while still loading.
  why: It is the first screen that every new user sees.
  signs: ['.length === 0', '.map(', v-for, '{#each', empty]

- id: no-results
  name: Tell no results from no data
  topic: states
  rule: Repeat the query and the active filters, and offer to clear them.
  why: '"Nothing here" makes people think that their data is gone.'
  signs: ['.filter(', no results, 'type="search']

- id: error-state
  name: Give errors a way out
  topic: states
  rule: Say what failed, whether anything was lost and what to do, with Retry in place. Show no raw exception.
  why: A dead end turns a hiccup into a support request.
  signs: [catch, 'error.message', iserror, onerror]

- id: partial-state
  name: Show what did load
  topic: states
  rule: When one part fails or lags, keep the rest, and mark that part with its own message and retry.
  why: One slow widget should not blank the page.
  signs: ['promise.all', suspense, errorboundary]

- id: success-state
  name: Confirm completion
  topic: states
  rule: Say what was done, with its name or number and what happens next.
  why: Without it people repeat the action to be sure.
  signs: [success, saved, thank you]

- id: optimistic-updates
  name: Be optimistic only when it is safe
  topic: states
  rule: Show cheap, reversible changes at once, and roll back with a message on failure. Wait for the server on payments.
  why: A silent rollback looks like lost work.
  signs: [optimistic, usemutation, onmutate]

- id: offline
  name: Say when data is stale
  topic: states
  rule: Show that the connection is lost, when the data was last fresh and which changes are unsent.
  why: Old figures that look live cause wrong decisions.
  signs: ['navigator.online', offline, websocket, eventsource, serviceworker]

- id: control-states
  name: Draw every state of a control
  topic: states
  rule: Each control has distinct hover, focus, pressed and disabled looks, and reacts within 100ms.
  why: A press with no response gets pressed again.
  signs: [':hover', ':active', ':disabled']

- id: no-permission
  name: Explain what is not allowed
  topic: states
  rule: Say which role or plan is needed and whom to ask. After signing in, return to the page that was wanted.
  why: A bare refusal looks like a bug.
  signs: [forbidden, unauthorized, permission]

- id: undo-over-confirm
  name: Prefer undo to confirmation
  topic: feedback
  rule: Do reversible things at once and offer Undo. Confirm only what cannot be undone.
  why: People learn to click through dialogs without reading.
  signs: ['confirm(', delete, archive]

- id: destructive-confirm
  name: Name what will be destroyed
  topic: feedback
  rule: A confirmation names the thing and the count, its button says "Delete 3 files", and focus starts on Cancel.
  why: '"Are you sure? OK" gives nothing to check.'
  wcag: '3.3.4'
  signs: [are you sure, 'confirm(', destructive]

- id: toasts
  name: Keep toasts for what can be missed
  topic: feedback
  rule: A toast stays at least 5 seconds and pauses on hover or focus. Errors and needed actions stay until dismissed.
  why: People who zoom never see that corner of the screen.
  signs: [toast, snackbar]

- id: few-modals
  name: Interrupt rarely
  topic: feedback
  rule: Use a modal only for a short decision that blocks the work, never on arrival or on top of another.
  why: It hides the very context needed to answer.
  signs: [modal, 'alert(', popup]

- id: tooltips
  name: Keep tooltips optional
  topic: feedback
  rule: A tooltip opens on focus too, stays while hovered, closes on Escape and holds nothing essential.
  why: Touch users never see it.
  wcag: '1.4.13'
  signs: [tooltip, popover]

- id: time-limits
  name: Warn before a time-out
  topic: feedback
  rule: Give at least 20 seconds to extend a session, and keep the work across signing in again.
  why: Slow readers and interrupted people lose everything otherwise.
  wcag: '2.2.1'
  signs: [expires, countdown, idle]

- id: unsaved-changes
  name: Make saving unmistakable
  topic: feedback
  rule: Either save automatically and show "Saved", or have a Save button and warn on leaving. Do not mix the two on a page.
  why: People assume whichever is wrong.
  signs: [beforeunload, isdirty, autosave]

- id: current-place
  name: Show where one is
  topic: navigation
  rule: Mark the current item by more than colour and with aria-current; add breadcrumbs from three levels deep.
  why: Most people arrive in the middle, from a link.
  signs: ['<nav', navlink, breadcrumb, sidebar]

- id: state-in-url
  name: Keep the view in the URL
  topic: navigation
  rule: Put the tab, filters, sort and page in the address.
  why: Reloading, bookmarking and sharing then just work.
  signs: [searchparams, setfilter, settab, setpage]

- id: back-button
  name: Let Back go back
  topic: navigation
  rule: Back returns to the previous view with its scroll position; redirects replace history instead of adding to it.
  why: It is the one control that everybody trusts.
  signs: [pushstate, 'navigate(', 'router.push', 'location.href']

- id: stable-navigation
  name: Keep navigation steady
  topic: navigation
  rule: Keep the same items in the same order on each page, and in view on wide screens instead of behind a menu icon.
  why: People find things by position, and forget what is hidden.
  wcag: '3.2.3'
  signs: [hamburger, navbar, menu-toggle]

- id: no-surprise
  name: Change context only on request
  topic: navigation
  rule: Choosing an option or focusing a field never navigates or submits by itself.
  why: Arrowing through a list would fire on the first option.
  wcag: '3.2.2'
  signs: [onchange, autofocus, onfocus]

- id: search
  name: Make search forgiving
  topic: navigation
  rule: Ignore case and accents, allow for typos, keep the query in the box and show the number of results.
  why: People who find nothing conclude that it does not exist.
  signs: ['type="search', search]

- id: progressive-disclosure
  name: Put the rare things one step away
  topic: navigation
  rule: Show what most people need, with good defaults, and the rest under a labelled disclosure, two levels deep at most.
  why: Every visible option taxes those who do not need it.
  signs: ['<details', advanced, settings]

- id: real-tables
  name: Use tables for tabular data
  topic: data
  rule: Use table, th with scope and a caption. On phones scroll it within its own box, with the first column fixed.
  why: A grid of divs loses the link between a cell and its heading.
  wcag: '1.3.1'
  signs: ['<table', '<th', datagrid]

- id: sort-and-filter
  name: Show sort and filters
  topic: data
  rule: Mark the sorted column with an arrow and aria-sort, and show active filters as removable chips with a count of results.
  why: A forgotten filter looks like missing data.
  signs: [sortby, aria-sort, '.sort(', filters]

- id: paging
  name: Page what people must find again
  topic: data
  rule: Use pages or Load more for records and results, with a total. Keep endless scroll for feeds with no footer.
  why: Nobody can return to a place in an endless list.
  signs: [pagination, infinite, loadmore, intersectionobserver]

- id: bulk-actions
  name: Make a selection's reach clear
  topic: data
  rule: Show how many are selected, tell "this page" from "all 2,340", and report which ones failed.
  why: Bulk mistakes are the costly ones.
  signs: [selectall, selectedids, bulk]

- id: honest-charts
  name: Draw honest charts
  topic: data
  rule: Bars start at zero, axes have units, lines are labelled directly, and missing data is a gap and not a zero.
  why: The shape is remembered and the axis is not.
  signs: [chart, 'd3.', '<canvas']

- id: chart-alternative
  name: Give a chart words
  topic: data
  rule: State its finding in a sentence, offer its table, and tell series apart by marker or dash as well as hue.
  why: A canvas is blank to a screen reader.
  wcag: '1.1.1'
  signs: [chart, '<canvas']

- id: clear-times
  name: Make times unambiguous
  topic: data
  rule: Spell the month, name the time zone where people differ, and give the exact time behind "3 days ago".
  why: 03/04 is two different days.
  signs: [new date, tolocaledate, '<time', fromnow]

- id: reduced-motion
  name: Honour reduced motion
  topic: motion
  rule: Under prefers-reduced-motion, replace slides, zooms and parallax with a fade or nothing.
  why: Large movement makes some people ill.
  wcag: '2.3.3'
  signs: ['@keyframes', animation, transition, scroll-behavior]

- id: short-motion
  name: Keep motion short
  topic: motion
  rule: Use 100 to 200ms for small changes and at most 400ms for panels, easing out, and never block input meanwhile.
  why: What charms once is a delay the hundredth time.
  signs: [transition, duration]

- id: cheap-animation
  name: Animate transform and opacity
  topic: motion
  rule: 'Name the properties, never transition: all, and do not animate width, height, top or left.'
  why: Those lay out the page again on each frame.
  signs: ['transition: all', transition-all, '@keyframes']

- id: pause-movement
  name: Let moving things be stopped
  topic: motion
  rule: Whatever moves by itself for over 5 seconds has a Pause, and sound never starts unasked.
  why: Movement beside text stops some people from reading it.
  wcag: '2.2.2'
  signs: [autoplay, carousel, marquee, setinterval]

- id: no-flashing
  name: Never flash
  topic: motion
  rule: Nothing flashes more than three times in a second.
  why: It can cause seizures.
  wcag: '2.3.1'
  signs: [blink, flash, strobe]

- id: verb-labels
  name: Label buttons with the outcome
  topic: writing
  rule: Use a verb and its object, such as "Send invoice", instead of OK, Yes or Submit.
  why: Many people read only the buttons.
  signs: ['>submit<', '>ok<', '>yes<']

- id: one-term
  name: Use one word for one thing
  topic: writing
  rule: Use the users' own word, the same in menu, heading and message, and no names from the database.
  why: A second word suggests a second thing.
  wcag: '3.2.4'
  signs: []

- id: helpful-errors
  name: Say how to put it right
  topic: writing
  rule: Write "Enter a date after today", not "Invalid input"; no blame, jokes or bare codes.
  why: The reader is already stuck, and wants only the way on.
  wcag: '3.3.3'
  signs: [invalid, went wrong, oops]

- id: front-load
  name: Put the point first
  topic: writing
  rule: Start headings and sentences with the words that matter, and keep sentences under 25 words.
  why: People scan the first two words of a line.
  signs: []

- id: whole-messages
  name: Translate whole sentences
  topic: international
  rule: Use one message with placeholders and plural rules; never join fragments or write "item(s)".
  why: Word order and the number of plural forms vary by language.
  signs: ['i18n', '(s)', '=== 1 ?', usetranslation]

- id: room-to-translate
  name: Leave room for translation
  topic: international
  rule: Let labels grow by half, and short ones double; put no text in images.
  why: German and Finnish break buttons of fixed width.
  signs: ['i18n', usetranslation, nowrap]

- id: right-to-left
  name: Use logical directions
  topic: international
  rule: 'Write margin-inline-start and text-align: start, mirror arrows, and set dir="auto" on users'' text.'
  why: Arabic and Hebrew layouts then follow with no second style sheet.
  signs: [margin-left, margin-right, padding-left, 'text-align: left', 'dir=']

- id: local-formats
  name: Format by locale
  topic: international
  rule: Format numbers, money and dates with Intl, and always show which currency.
  why: 1,250 is a little over one in much of Europe.
  signs: [tofixed, currency, tolocalestring]

- id: names-and-addresses
  name: Accept real names and addresses
  topic: international
  rule: Use one full-name field that takes any script, and require no state or postcode where a country has none.
  why: Many people have one name, or an apostrophe in it.
  signs: [firstname, lastname, 'first_name', zipcode, postcode]

- id: page-language
  name: Declare the language
  topic: international
  rule: Set lang on the page and on passages in another language. List languages by their own names, not by flags.
  why: It chooses the screen reader's voice and the right glyphs.
  wcag: '3.1.1'
  signs: ['<html', 'lang=']

- id: fair-consent
  name: Make refusing as easy as agreeing
  topic: trust
  rule: Accept and Decline have equal weight, nothing is ticked in advance, and declining is not worded to shame.
  why: Consent that was steered is not consent.
  signs: [cookie, consent, newsletter, defaultchecked]

- id: full-price
  name: Show the full price early
  topic: trust
  rule: Show fees, delivery, tax and the renewal price before asking for details.
  why: A late surprise is a main reason for abandoned baskets.
  signs: [checkout, cart, pricing, subtotal]

- id: easy-exit
  name: Make leaving as easy as joining
  topic: trust
  rule: Cancelling, exporting and deleting an account are in settings, and take no more steps than signing up.
  why: People commit sooner to what they can leave.
  signs: [unsubscribe, subscription, delete account]

- id: ask-in-context
  name: Ask for permission in context
  topic: trust
  rule: Request location, camera or notifications after the action that needs them, and work on if refused.
  why: A prompt on arrival is refused, and browsers remember that.
  signs: [requestpermission, geolocation, getusermedia]

- id: value-before-account
  name: Give value before asking for an account
  topic: trust
  rule: Let people try or buy as a guest, keep their work when they sign up, and make any tour skippable.
  why: A wall at the door turns away those who were only curious.
  signs: [signup, sign up, onboarding]

- id: mask-secrets
  name: Mask what is sensitive
  topic: trust
  rule: Show only the end of keys and card numbers, with Reveal and Copy, and keep them out of URLs.
  why: Screens get shared and photographed.
  signs: [apikey, api key, cardnumber, secret]

- id: generated-content
  name: Mark what a model wrote
  topic: trust
  rule: Label generated content, show its sources, and let people stop, edit or discard it before it takes effect.
  why: Fluent text is believed more than it deserves.
  signs: [assistant, completion, generate]

- id: right-sized-images
  name: Send images at the size shown
  topic: performance
  rule: Use srcset and a modern format; lazy-load those below the fold but never the first large one.
  why: Images are most of a page's weight.
  signs: ['<img', srcset, 'loading="lazy']

- id: responsive-typing
  name: Keep typing responsive
  topic: performance
  rule: Wait about 250ms after the last key before searching, and drop answers to older queries.
  why: A slow early answer otherwise overwrites the right one.
  signs: [oninput, debounce, "addeventlistener('input"]

- id: long-lists
  name: Draw only the rows in view
  topic: performance
  rule: Page or virtualise lists past about 500 rows, keeping keyboard movement and the total count.
  why: Thousands of nodes make every interaction lag.
  signs: [virtual, 'rows.map', 'items.map']
