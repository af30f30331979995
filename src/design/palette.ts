// A seed colour and a harmony rule become every colour of an interface. Hues and lightness are OKLCH's.
import { clampChroma, formatHex, oklch, wcagContrast } from 'culori';
import type { Colors, Mode, Palette } from '../core/design';

type Recipe = Pick<Palette, 'seed' | 'harmony' | 'neutral'>;
interface Tone {
  l: number;
  c: number;
  h: number;
}

const TEXT_CONTRAST = 4.5;
const EDGE_CONTRAST = 3;
/** A seed with less chroma than this is a grey. */
const GREY = 0.03;
/** Degrees from the seed's hue to the accent's and to the secondary's. */
const TURNS: Record<Palette['harmony'], [number, number]> = {
  monochrome: [0, 0],
  analogous: [-40, 35],
  complementary: [180, 0],
  split: [150, 210],
  triadic: [120, 240],
};
const STATUS_HUES = { success: 150, warning: 70, danger: 27 };
const LIGHTNESS = {
  light: { background: 0.975, surface: 0.995, alt: 0.945, soft: 0.935, border: 0.885, text: 0.23, muted: 0.5 },
  dark: { background: 0.18, surface: 0.225, alt: 0.27, soft: 0.3, border: 0.34, text: 0.95, muted: 0.75 },
};

/** In light mode the seed is the primary colour, unchanged. Whatever lies on it, or beside it as text, gives way. */
export function colorsOf({ seed, harmony, neutral }: Recipe, mode: Mode): Colors {
  const { l = 0, c = 0, h = 0 } = oklch(seed) ?? {};
  const isLight = mode === 'light';
  const levels = LIGHTNESS[mode];
  const [cast, castHue] = (
    { pure: [0, 0], cool: [0.005, 255], warm: [0.011, 80], tinted: [Math.min(c * 0.16, 0.018), h] } as const
  )[neutral];
  const grey = (lightness: number, strength = 1): Tone => ({ l: lightness, c: cast * strength, h: castHue });
  const soft = ({ c: chroma, h: hue }: Tone): string =>
    hex({ l: levels.soft, c: Math.min(chroma * 0.4, 0.045), h: hue });

  // On dark a deep fill is lifted only until it stands out, or every red would become the same salmon.
  const primary = isLight ? { l, c, h } : { l: c < GREY ? 0.9 : Math.max(l, 0.53), c, h };
  const primaryInk = isLight ? primary : { l: Math.max(primary.l, 0.76), c: Math.min(c, 0.15), h };
  const companion = (turn: number, lift: number): Tone => {
    const hue = (h + turn + 360) % 360;
    // Yellows and limes turn to mud unless they are light.
    const glow = Math.max(0, 1 - Math.abs(hue - 100) / 70);
    if (turn === 0) return { l: (isLight ? 0.55 : 0.62) + lift, c: c * 0.6, h };
    return { l: (isLight ? 0.7 : 0.78) + glow * (isLight ? 0.16 : 0.08), c: Math.min(0.065 + c / 2, 0.16), h: hue };
  };
  const accent = companion(TURNS[harmony][0], 0.25);
  const secondary = companion(TURNS[harmony][1], 0.1);
  const status = (name: keyof typeof STATUS_HUES): Tone => ({
    l: isLight ? 0.53 : 0.77,
    c: 0.15,
    h: STATUS_HUES[name],
  });

  const grounds = {
    background: hex(grey(levels.background)),
    surface: hex(grey(levels.surface, isLight ? 0.4 : 1.1)),
    'surface-alt': hex(grey(levels.alt, 1.2)),
    'primary-soft': soft(primary),
    'accent-soft': soft(accent),
    'success-soft': soft(status('success')),
    'warning-soft': soft(status('warning')),
    'danger-soft': soft(status('danger')),
  };
  const readable = (tone: Tone, ratio = TEXT_CONTRAST): string =>
    moveUntil(tone, isLight ? -1 : 1, (color) =>
      Object.values(grounds).every((ground) => wcagContrast(color, ground) >= ratio),
    );
  const textOn = (fill: string): string =>
    ['#ffffff', hex(grey(0.18))].find((color) => wcagContrast(color, fill) >= TEXT_CONTRAST) ?? '#000000';

  const fill = isLight ? seed.toLowerCase() : hex(primary);
  const onFill = textOn(fill);
  const away = onFill === '#ffffff' ? -1 : 1;
  const hasRoom = primary.l > 0.3 && primary.l < 0.88;
  const danger = readable(status('danger'));
  return {
    ...grounds,
    text: readable(grey(levels.text)),
    'text-muted': readable(grey(levels.muted, 1.4)),
    border: hex(grey(levels.border, 1.2)),
    'border-control': readable(grey(isLight ? 0.66 : 0.52, 1.4), EDGE_CONTRAST),
    focus: readable(primaryInk, EDGE_CONTRAST),
    shadow: isLight ? `${hex(grey(0.25, 2))}24` : '#00000080',
    primary: fill,
    'primary-hover': moveUntil(
      { ...primary, l: hasRoom ? primary.l + away * 0.06 : Math.max(primary.l - away * 0.08, 0.28) },
      away,
      (color) => wcagContrast(color, onFill) >= TEXT_CONTRAST,
    ),
    'on-primary': onFill,
    'primary-text': readable(primaryInk),
    secondary: hex(secondary),
    'on-secondary': textOn(hex(secondary)),
    accent: hex(accent),
    'on-accent': textOn(hex(accent)),
    'accent-text': readable(accent),
    success: readable(status('success')),
    warning: readable(status('warning')),
    danger,
    'on-danger': textOn(danger),
  };
}

/** Darkens (-1) or lightens (1) a tone no further than it must. The rounded colour is judged, since that is shown. */
function moveUntil(tone: Tone, way: 1 | -1, isEnough: (color: string) => boolean): string {
  for (let l = Math.min(Math.max(tone.l, 0.01), 0.99); l > 0 && l < 1; l += way * 0.01) {
    const color = hex({ ...tone, l });
    if (isEnough(color)) return color;
  }
  return way === 1 ? '#ffffff' : '#000000';
}

function hex(tone: Tone): string {
  return formatHex(clampChroma({ mode: 'oklch', ...tone }, 'oklch'));
}
