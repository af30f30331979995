// A design at work, in four sheets: a screen, its type, its colours and components, and the five states.
import { FONT_ROLES, type ColorRole, type Design } from '../core/design';
import { Html, markup } from './design-html';
import { cssValueOf, declarationOf, modeTokens, sharedTokens } from './design-tokens';

const SWATCHES: ColorRole[] = ['primary', 'secondary', 'accent', 'text', 'surface-alt', 'success', 'warning', 'danger'];
const STATUSES = [
  ['success', '✓ Done'],
  ['accent', 'New'],
  ['warning', '! Due'],
] as const;

/** The classes and rules that give an element a design's tokens. Its `color-scheme` chooses between light and dark. */
export function dressOf(design: Design, index: number): { classes: string; css: Html } {
  const { style, colors, fonts } = design;
  const name = `design-${index}`;
  const traits = { ...style.page, depth: style.shape.depth, edge: style.shape.borderPx > 1 ? 'heavy' : 'light' };
  const inBothModes = modeTokens(design, 'light').map((token) =>
    token.type === 'color'
      ? { ...token, value: `light-dark(${token.value}, ${colors.dark[token.name as ColorRole]})` }
      : token,
  );
  const rules = [
    `.${name} { ${[...sharedTokens(design), ...inBothModes].map(declarationOf).join(' ')} }`,
    ...SWATCHES.map((role) => `.${name} .swatch-${role} { background: var(--color-${role}); }`),
    ...FONT_ROLES.map(
      (role) =>
        `.${name} .probe-${role} { font-family: ${cssValueOf({ type: 'fontFamily', value: [fonts[role].family, 'serif'] })}; }`,
    ),
  ];
  return {
    classes: [name, ...Object.entries(traits).map(([trait, value]) => `${trait}-${value}`)].join(' '),
    css: new Html(rules.join('\n')),
  };
}

export function screenSheet({ direction: { sample } }: Design): Html {
  return markup`<div class="sheet screen">
    <div class="masthead">
      <div class="bar"><span class="logo"></span><span class="product">${sample.product}</span><span class="menu"></span></div>
      <p class="headline">${sample.headline}</p>
      <div class="row"><span class="button primary">${sample.action}</span><span class="link">See all</span></div>
    </div>
    <div class="listing">
      <p class="label">${sample.things}</p>
      <div class="items">${STATUSES.map(
        ([tone, status], index) =>
          markup`<div class="item"><span class="mark"></span><span class="name">${sample.examples[index]}</span><span class="badge ${tone}">${status}</span></div>`,
      )}</div>
    </div>
    <div class="places"><span class="here">Home</span><span>Activity</span><span>Settings</span></div>
  </div>`;
}

export function typeSheet({ fonts, textPx, direction: { sample } }: Design): Html {
  const face = (role: (typeof FONT_ROLES)[number], sizePx: number, text: string): Html =>
    markup`<div class="face">
      <p class="face-${role}">${text}</p>
      <div class="caption">${fonts[role].family} · ${sizePx} px<span class="gauge" aria-hidden="true"><span class="probe probe-${role}"><span class="stand-in">not installed, stand-in shown</span></span></span></div>
    </div>`;
  return markup`<div class="sheet"><h3 class="label">Type</h3>
    ${face('heading', textPx.xl, sample.product)}
    ${face('body', textPx.md, 'Most reading happens at this size, a line or a paragraph at a time.')}
    ${face('mono', textPx.sm, '0O 1lI  2,048.50  09:41')}
  </div>`;
}

export function colorSheet({ colors }: Design): Html {
  return markup`<div class="sheet"><h3 class="label">Colour</h3><div class="swatches">${SWATCHES.map(
    (role) =>
      markup`<div class="caption"><div class="swatch swatch-${role}"></div>${role}<span class="hex"><span class="in-light">${colors.light[role]}</span><span class="in-dark">${colors.dark[role]}</span></span></div>`,
  )}</div></div>`;
}

/** Drawn, not real controls: they would do nothing, and put many stops between the keyboard and a choice. */
export function componentSheet({ direction: { sample } }: Design): Html {
  return markup`<div class="sheet"><h3 class="label">Components</h3>
    <div class="row"><span class="button primary">Save</span><span class="button">Cancel</span><span class="button destructive">Delete</span></div>
    <div><p class="field-name">${sample.field}</p><div class="input"><span class="caret"></span></div></div>
    <div class="row"><span class="check">✓</span>Remind me<span class="switch"></span>Shared</div>
  </div>`;
}

export function stateSheet({ direction: { sample } }: Design): Html {
  const { things, action, examples } = sample;
  const state = (name: string, body: Html): Html =>
    markup`<div><p class="caption">${name}</p><div class="state ${name.toLowerCase()}">${body}</div></div>`;
  return markup`<div class="sheet"><h3 class="label">Five states</h3>
    ${state('Loading', markup`<span class="bone"></span><span class="bone"></span><p class="muted">Loading ${things}…</p>`)}
    ${state('Empty', markup`<p class="title">No ${things} yet</p><span class="button primary">${action}</span>`)}
    ${state('Error', markup`<p><b>✕ Could not load ${things}.</b> Nothing was lost.</p><span class="link">Try again</span>`)}
    ${state('Partial', markup`<p>${examples[0]}</p><span class="meter"></span><p class="muted">1 of 3 loaded. The rest are on their way.</p>`)}
    ${state('Complete', markup`<p><b>✓ All 3 ${things} are up to date.</b></p>`)}
  </div>`;
}
