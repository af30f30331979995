// A design as named tokens. The token files and the preview both start here, so what is shown is what is written.
import { FONT_ROLES, type Design, type Mode, type ShadowLayer } from '../core/design';

type Value =
  | { type: 'color'; value: string }
  | { type: 'dimension'; value: { value: number; unit: 'px' | 'rem' } }
  | { type: 'duration'; value: { value: number; unit: 'ms' } }
  | { type: 'number' | 'fontWeight'; value: number }
  | { type: 'fontFamily'; value: string[] }
  | { type: 'cubicBezier'; value: number[] }
  | { type: 'shadow'; value: ShadowLayer[] };
/** The types are those of the W3C design-tokens format. */
export type Token = Value & { group: string; name: string };

export const REM_PX = 16;
const GENERIC_FAMILY = /^(ui-[a-z-]+|system-ui|serif|sans-serif|monospace|cursive)$/;

/** The tokens that light and dark share. */
export function sharedTokens(design: Design): Token[] {
  const { fonts, motion } = design;
  const px = (value: number): Value => ({ type: 'dimension', value: { value, unit: 'px' } });
  const rem = (value: number): Value => ({ type: 'dimension', value: { value: value / REM_PX, unit: 'rem' } });
  const stacks = Object.fromEntries(FONT_ROLES.map((role) => [role, fonts[role].stack]));
  const weights = { heading: fonts.headingWeight, body: 400, strong: 700 };
  return [
    ...groupOf('font', stacks, (value) => ({ type: 'fontFamily', value })),
    ...groupOf('weight', weights, (value) => ({ type: 'fontWeight', value })),
    ...groupOf('text', design.textPx, rem),
    ...groupOf('leading', design.leading, (value) => ({ type: 'number', value })),
    ...groupOf('space', Object.fromEntries(design.spacePx.map((step, index) => [index + 1, step])), rem),
    ...groupOf('radius', design.radiusPx, px),
    ...groupOf('border', { width: design.style.shape.borderPx }, px),
    ...groupOf('control', { height: design.controlHeightPx }, rem),
    ...groupOf('duration', motion.durationMs, (value) => ({ type: 'duration', value: { value, unit: 'ms' } })),
    ...groupOf('ease', { standard: motion.easing }, (value) => ({ type: 'cubicBezier', value })),
  ];
}

export function modeTokens({ colors, shadow }: Design, mode: Mode): Token[] {
  // The format has no empty shadow, so a flat style has one that draws nothing.
  const raised: ShadowLayer[] = shadow.length > 0 ? shadow : [{ xPx: 0, yPx: 0, blurPx: 0, color: 'shadow' }];
  return [
    ...groupOf('color', colors[mode], (value) => ({ type: 'color', value })),
    ...groupOf('shadow', { raised }, (value) => ({ type: 'shadow', value })),
  ];
}

export function declarationOf(token: Token): string {
  return `--${token.group}-${token.name}: ${cssValueOf(token)};`;
}

export function cssValueOf(token: Value, colorOf = (role: ShadowLayer['color']) => `var(--color-${role})`): string {
  switch (token.type) {
    case 'color':
    case 'number':
    case 'fontWeight':
      return String(token.value);
    case 'dimension':
    case 'duration':
      return `${token.value.value}${token.value.unit}`;
    case 'fontFamily':
      return token.value.map((family) => (GENERIC_FAMILY.test(family) ? family : `'${family}'`)).join(', ');
    case 'cubicBezier':
      return `cubic-bezier(${token.value.join(', ')})`;
    case 'shadow':
      return token.value
        .map(
          ({ inset, xPx, yPx, blurPx, color }) =>
            `${inset ? 'inset ' : ''}${xPx}px ${yPx}px ${blurPx}px ${colorOf(color)}`,
        )
        .join(', ');
  }
}

function groupOf<T>(group: string, values: Record<string, T>, valueOf: (value: T) => Value): Token[] {
  return Object.entries(values).map(([name, value]) => ({ group, name, ...valueOf(value) }));
}
