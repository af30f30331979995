import { rgb } from 'culori';
import { MODES, type Design, type Mode } from '../core/design';
import { groupBy } from '../core/collections';
import { cssValueOf, declarationOf, modeTokens, sharedTokens, type Token } from '../protocol/design-tokens';

/** By file name. Only the catalogue's words go into them, never a model's. */
export function tokenFiles(design: Design): Record<string, string> {
  const { style, palette, fonts } = design;
  const about = `Design tokens: style ${style.id}, palette ${palette.id}, fonts ${fonts.id}.`;
  const json = (value: object): string => JSON.stringify(value, null, 2);
  const forScripts = (tokens: Token[], mode: Mode): object =>
    nested(tokens, (token) => cssValueOf(token, (role) => design.colors[mode][role]));
  const byMode = (group: (tokens: Token[], mode: Mode) => object): object =>
    Object.fromEntries(MODES.map((mode) => [mode, group(modeTokens(design, mode), mode)]));
  const shared = sharedTokens(design);
  return {
    'tokens.css': `/* ${about} */\n${styleSheet(design)}`,
    'tokens.js': `// ${about}\nexport const tokens = ${json({ ...forScripts(shared, 'light'), ...byMode(forScripts) })};\n`,
    'tokens.json': `${json({ $description: about, ...inW3cFormat(shared, 'light'), ...byMode(inW3cFormat) })}\n`,
  };
}

/** Follows the system's mode, unless an element has `data-theme`. */
function styleSheet(design: Design): string {
  const block = (selector: string, lines: string[]): string[] => [
    `${selector} {`,
    ...lines.map((line) => `  ${line}`),
    '}',
  ];
  const inMode = (mode: Mode): string[] => [`color-scheme: ${mode};`, ...modeTokens(design, mode).map(declarationOf)];
  const stilled = Object.keys(design.motion.durationMs).map((name) => `--duration-${name}: 0ms;`);
  return [
    block(':root', sharedTokens(design).map(declarationOf)),
    block(":root,\n[data-theme='light']", inMode('light')),
    block("[data-theme='dark']", inMode('dark')),
    block('@media (prefers-color-scheme: dark)', block(":root:not([data-theme='light'])", inMode('dark'))),
    block('@media (prefers-reduced-motion: reduce)', block(':root', stilled)),
  ]
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

function inW3cFormat(tokens: Token[], mode: Mode): object {
  return nested(tokens, (token) => ({ $type: token.type, $value: w3cValueOf(token, mode) }));
}

function w3cValueOf(token: Token, mode: Mode): unknown {
  const px = (value: number): object => ({ value, unit: 'px' });
  const rounded = (part: number): number => Number(part.toFixed(4));
  if (token.type === 'shadow')
    return token.value.map(({ xPx, yPx, blurPx, color, inset }) => ({
      color: `{${mode}.color.${color}}`,
      offsetX: px(xPx),
      offsetY: px(yPx),
      blur: px(blurPx),
      spread: px(0),
      inset,
    }));
  if (token.type !== 'color') return token.value;
  const { r = 0, g = 0, b = 0, alpha } = rgb(token.value) ?? {};
  return {
    colorSpace: 'srgb',
    components: [r, g, b].map(rounded),
    alpha: alpha && rounded(alpha),
    hex: token.value.slice(0, 7),
  };
}

function nested(tokens: Token[], valueOf: (token: Token) => unknown): object {
  return Object.fromEntries(
    Array.from(
      groupBy(tokens, ({ group }) => group),
      ([group, members]) => [group, Object.fromEntries(members.map((token) => [token.name, valueOf(token)]))],
    ),
  );
}
