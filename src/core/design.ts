// The design catalogue's entries, a direction that a planner proposes from them, and the values that it comes to.
import * as z from 'zod';

export const CATALOGUE_KINDS = ['style', 'palette', 'fonts', 'guideline'] as const;
export type CatalogueKind = (typeof CATALOGUE_KINDS)[number];

const words = z.string().min(1);
const hexColor = z.string().regex(/^#[0-9a-fA-F]{6}$/);
const density = z.enum(['compact', 'regular', 'spacious']);
const named = { id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/), name: words };
const choice = { ...named, suits: words, avoid: words };

export const styleSchema = z.strictObject({
  ...choice,
  look: words,
  rules: words,
  /** A palette and a font pairing that it goes well with. */
  with: z.tuple([words, words]),
  shape: z.strictObject({
    radiusPx: z.int().min(0),
    borderPx: z.int().min(0),
    depth: z.enum(['flat', 'soft', 'raised', 'hard', 'glow', 'bevel', 'puffy']),
    density,
    /** Each type size is this many times the one below. */
    ratio: z.number().min(1),
  }),
  page: z.strictObject({
    header: z.enum(['plain', 'band', 'wash', 'rule', 'centred', 'block']),
    ground: z.enum(['plain', 'tint', 'dots', 'grid', 'lines', 'blend']),
    list: z.enum(['rows', 'cards', 'table', 'tiles']),
    labels: z.enum(['plain', 'caps', 'mono']),
    motion: z.enum(['still', 'quick', 'gentle', 'springy']),
  }),
});

export const paletteSchema = z.strictObject({
  ...choice,
  seed: hexColor,
  harmony: z.enum(['monochrome', 'analogous', 'complementary', 'split', 'triadic']),
  neutral: z.enum(['pure', 'cool', 'warm', 'tinted']),
});

export const pairingSchema = z.strictObject({
  ...choice,
  look: words,
  heading: words,
  headingWeight: z.int().min(100).max(900),
  body: words,
  mono: words,
});

export const guidelineSchema = z.strictObject({
  ...named,
  topic: words,
  rule: words,
  why: words,
  /** The number of the WCAG 2.2 success criterion that it serves. */
  wcag: words.optional(),
  /** Texts, in lower case, whose presence in changed code suggests that it applies. */
  signs: z.array(words),
});

export interface Typeface {
  family: string;
  /** An SPDX id. */
  licence: string;
  /** The family, then installed fonts of the same character, then a generic family. */
  stack: string[];
}

export const FONT_ROLES = ['heading', 'body', 'mono'] as const;
export type Style = z.infer<typeof styleSchema> & { kind: 'style' };
export type Palette = z.infer<typeof paletteSchema> & { kind: 'palette' };
export type Guideline = z.infer<typeof guidelineSchema> & { kind: 'guideline' };
export type FontPairing = Omit<z.infer<typeof pairingSchema>, (typeof FONT_ROLES)[number]> &
  Record<(typeof FONT_ROLES)[number], Typeface> & { kind: 'fonts' };
export type CatalogueEntry = Style | Palette | FontPairing | Guideline;

const phrase = (longest: number, description: string): z.ZodString => words.max(longest).describe(description);

export const directionSchema = z.object({
  name: phrase(40, 'Two or three words'),
  why: phrase(400, 'Why it suits these users and their work, and what it gives up'),
  style: phrase(80, "A style's id in the catalogue"),
  palette: phrase(80, "A palette's id in the catalogue"),
  fonts: phrase(80, "A font pairing's id in the catalogue"),
  density: density.optional().describe("Only to differ from the style's own"),
  radiusPx: z.int().min(0).max(24).optional().describe("Of a control's corners; only to differ from the style's own"),
  brandColor: hexColor
    .optional()
    .describe("#rrggbb, if the product has a colour already. It replaces the palette's seed"),
  sample: z
    .object({
      product: phrase(40, "The product's name"),
      headline: phrase(80, 'The heading of its main screen'),
      action: phrase(30, "That screen's main button"),
      field: phrase(30, 'The label of one of its inputs'),
      things: phrase(30, 'What it lists, as a plural in lower case'),
      examples: z.array(words.max(60)).length(3).describe('Three of those things, as a user would see them'),
    })
    .describe("The product's own words, for the preview"),
});
export type Direction = z.infer<typeof directionSchema>;

export const MODES = ['light', 'dark'] as const;
export type Mode = (typeof MODES)[number];

/** A fill such as `primary` takes `on-primary` as its text. `primary-text` is that hue as text on a ground. */
export type ColorRole =
  | 'background'
  | 'surface'
  | 'surface-alt'
  | 'text'
  | 'text-muted'
  | 'border'
  | 'border-control'
  | 'focus'
  | 'shadow'
  | 'primary-hover'
  | `${'' | 'on-'}${'primary' | 'secondary' | 'accent' | 'danger'}`
  | `${'primary' | 'accent'}-${'text' | 'soft'}`
  | `${'success' | 'warning'}${'' | '-soft'}`
  | 'danger-soft';
/** Each is #rrggbb, but for `shadow`, which is #rrggbbaa. */
export type Colors = Record<ColorRole, string>;

export interface ShadowLayer {
  xPx: number;
  yPx: number;
  blurPx: number;
  color: ColorRole;
  inset?: boolean;
}

/** A direction with every value worked out. */
export interface Design {
  direction: Direction;
  style: Style;
  palette: Palette;
  fonts: FontPairing;
  colors: Record<Mode, Colors>;
  textPx: Record<'xs' | 'sm' | 'md' | 'lg' | 'xl' | '2xl' | '3xl', number>;
  leading: Record<'heading' | 'body', number>;
  /** From the smallest step up. */
  spacePx: number[];
  radiusPx: Record<'sm' | 'md' | 'lg' | 'full', number>;
  controlHeightPx: number;
  shadow: ShadowLayer[];
  motion: { durationMs: Record<'fast' | 'slow', number>; easing: [number, number, number, number] };
}
