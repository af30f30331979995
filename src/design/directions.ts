// From a planner's choice of catalogue entries to the values of a design.
import { differenceEuclidean } from 'culori';
import type { CatalogueEntry, Design, Direction, ShadowLayer, Style } from '../core/design';
import { MplError } from '../core/errors';
import { knownKey, likelyKey } from '../core/spelling';
import { entriesOf, searchCatalogue, type EntryOf } from './catalogue';
import { colorsOf } from './palette';

const PARTS = ['style', 'palette', 'fonts'] as const;
type Part = (typeof PARTS)[number];

/** In OKLab. Two primary colours that are nearer than this pass for one at a glance. */
const ALIKE_COLORS = 0.08;
const DENSITIES = {
  compact: { bodyPx: 14, leading: 1.4, controlHeightPx: 32, spacePx: [2, 4, 8, 12, 16, 24, 32, 48] },
  regular: { bodyPx: 16, leading: 1.5, controlHeightPx: 40, spacePx: [4, 8, 12, 16, 24, 32, 48, 64] },
  spacious: { bodyPx: 17, leading: 1.6, controlHeightPx: 48, spacePx: [4, 8, 16, 20, 32, 48, 64, 96] },
};
const MOTIONS: Record<Style['page']['motion'], Design['motion']> = {
  still: { durationMs: { fast: 0, slow: 0 }, easing: [0, 0, 1, 1] },
  quick: { durationMs: { fast: 100, slow: 180 }, easing: [0.2, 0, 0, 1] },
  gentle: { durationMs: { fast: 200, slow: 400 }, easing: [0.4, 0, 0.2, 1] },
  springy: { durationMs: { fast: 180, slow: 350 }, easing: [0.3, 1.5, 0.6, 1] },
};
const SHADOWS: Record<Style['shape']['depth'], ShadowLayer[]> = {
  flat: [],
  soft: [{ xPx: 0, yPx: 1, blurPx: 3, color: 'shadow' }],
  raised: [
    { xPx: 0, yPx: 1, blurPx: 2, color: 'shadow' },
    { xPx: 0, yPx: 6, blurPx: 18, color: 'shadow' },
  ],
  hard: [{ xPx: 4, yPx: 4, blurPx: 0, color: 'text' }],
  glow: [{ xPx: 0, yPx: 0, blurPx: 10, color: 'primary' }],
  bevel: [
    { xPx: -2, yPx: -2, blurPx: 0, color: 'shadow', inset: true },
    { xPx: 1, yPx: 1, blurPx: 0, color: 'border-control' },
  ],
  puffy: [
    { xPx: 0, yPx: -4, blurPx: 6, color: 'shadow', inset: true },
    { xPx: 0, yPx: 6, blurPx: 14, color: 'shadow' },
  ],
};

/** What the planner must mend: ids that the catalogue lacks, and directions that leave the user no real choice. */
export async function problemsOfDirections(directions: Direction[]): Promise<string[]> {
  const problems: string[] = [];
  for (const direction of directions)
    for (const part of PARTS)
      if (!(await find(part, direction[part])))
        problems.push(`"${direction.name}": ${await unknownEntry(part, direction[part])}`);
  if (problems.length > 0) return problems;
  const designs = await Promise.all(directions.map(resolveDirection));
  return designs.flatMap((one, index) => designs.slice(index + 1).flatMap((other) => likeness(one, other) ?? []));
}

export async function resolveDirection(direction: Direction): Promise<Design> {
  const entry = async <Kind extends Part>(part: Kind): Promise<EntryOf<Kind>> => {
    const found = await find(part, direction[part]);
    if (found) return found;
    throw new MplError('usage', await unknownEntry(part, direction[part]), '`mpl catalogue` lists the entries.');
  };
  const [style, palette, fonts] = await Promise.all([entry('style'), entry('palette'), entry('fonts')]);
  const recipe = { ...palette, seed: direction.brandColor ?? palette.seed };
  const { bodyPx, leading, controlHeightPx, spacePx } = DENSITIES[direction.density ?? style.shape.density];
  const size = (steps: number): number => Math.round(bodyPx * style.shape.ratio ** steps);
  const radius = direction.radiusPx ?? style.shape.radiusPx;
  return {
    direction,
    style,
    palette,
    fonts,
    colors: { light: colorsOf(recipe, 'light'), dark: colorsOf(recipe, 'dark') },
    // Below the body size the ratio would soon make text too small to read.
    textPx: {
      xs: Math.max(12, bodyPx - 4),
      sm: Math.max(13, bodyPx - 2),
      md: bodyPx,
      lg: size(1),
      xl: size(2),
      '2xl': size(3),
      '3xl': size(4),
    },
    leading: { heading: 1.15, body: leading },
    spacePx,
    radiusPx: { sm: Math.ceil(radius / 2), md: radius, lg: Math.min(Math.round(radius * 1.5), 28), full: 9999 },
    controlHeightPx,
    shadow: SHADOWS[style.shape.depth],
    motion: MOTIONS[style.page.motion],
  };
}

async function find<Kind extends Part>(part: Kind, given: string): Promise<EntryOf<Kind> | undefined> {
  return (await entriesOf(part)).find(({ id }: CatalogueEntry) => knownKey(given, [id]));
}

async function unknownEntry(part: Part, given: string): Promise<string> {
  const ids = (await entriesOf(part)).map(({ id }) => id);
  const likely = likelyKey(given, ids) ?? (await searchCatalogue(given, { kind: part, limit: 1 }))[0]?.id;
  const noun = part === 'fonts' ? 'font pairing' : part;
  return `The catalogue has no ${noun} "${given}".${likely ? ` Did you mean ${likely}?` : ''}`;
}

/** Two directions need their own style, and their own colour or type besides: a brand may fix one of those. */
function likeness(one: Design, other: Design): string | undefined {
  const both = `"${one.direction.name}" and "${other.direction.name}"`;
  if (one.direction.name === other.direction.name) return `Two directions are named "${one.direction.name}".`;
  if (one.style.id === other.style.id) return `${both} have the same style, ${one.style.id}. Change one.`;
  const apart = differenceEuclidean('oklab')(one.colors.light.primary, other.colors.light.primary);
  return apart < ALIKE_COLORS && one.fonts.heading.family === other.fonts.heading.family
    ? `${both} have the same heading font and nearly the same main colour. Change the fonts or the palette of one.`
    : undefined;
}
