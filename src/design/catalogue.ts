// The catalogue that ships in media/catalogue: reading it and searching it.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import {
  guidelineSchema,
  pairingSchema,
  paletteSchema,
  styleSchema,
  type CatalogueEntry,
  type CatalogueKind,
  type Typeface,
} from '../core/design';
import { packageFile } from '../system/files';
import { searchOver, type Search } from './search';

export type EntryOf<Kind extends CatalogueKind> = Extract<CatalogueEntry, { kind: Kind }>;

/** A search reads no more of a query than this. */
const LONGEST_QUERY = 4000;
const typefacesSchema = z.array(
  z.strictObject({ fallback: z.array(z.string()), class: z.string(), families: z.record(z.string(), z.string()) }),
);

let entries: Promise<CatalogueEntry[]> | undefined;
let search: Promise<Search> | undefined;

export function catalogueFolder(): string {
  return packageFile('media', 'catalogue');
}

export async function entriesOf<Kind extends CatalogueKind>(kind?: Kind): Promise<EntryOf<Kind>[]> {
  return (await (entries ??= readCatalogue())).filter((entry): entry is EntryOf<Kind> => !kind || entry.kind === kind);
}

/** Best first. An empty query lists the entries in the catalogue's order. */
export async function searchCatalogue(
  query: string,
  { kind, limit }: { kind?: CatalogueKind; limit?: number } = {},
): Promise<CatalogueEntry[]> {
  const candidates = await entriesOf(kind);
  const wanted = query.trim().slice(0, LONGEST_QUERY).toLowerCase();
  if (wanted === '') return candidates.slice(0, limit);
  const byId = new Map(candidates.map((entry) => [entry.id, entry]));
  search ??= Promise.all([entriesOf(), read('themes', z.record(z.string(), z.string()))]).then((parts) =>
    searchOver(...parts),
  );
  const hits = (await search)(wanted);
  return [...new Set([wanted, ...hits])].flatMap((id) => byId.get(id) ?? []).slice(0, limit);
}

/** One line for a prompt or a list. */
export function describeEntry(entry: CatalogueEntry): string {
  if (entry.kind === 'guideline') return `${entry.id}: ${entry.rule}${entry.wcag ? ` (WCAG ${entry.wcag})` : ''}`;
  return `${entry.id}: ${gistOf(entry)} Suits: ${entry.suits} Avoid: ${entry.avoid}`;
}

function gistOf(entry: Exclude<CatalogueEntry, { kind: 'guideline' }>): string {
  switch (entry.kind) {
    case 'style':
      return entry.look;
    case 'palette':
      return `${entry.name}, ${entry.seed}, ${entry.harmony}, ${entry.neutral} greys.`;
    case 'fonts':
      return `${entry.name}. ${entry.look}`;
  }
}

async function read<T>(name: string, schema: z.ZodType<T>): Promise<T> {
  return schema.parse(parse(await readFile(path.join(catalogueFolder(), `${name}.yaml`), 'utf8')));
}

async function readCatalogue(): Promise<CatalogueEntry[]> {
  const [styles, palettes, pairings, classes, guidelines] = await Promise.all([
    read('styles', styleSchema.array()),
    read('palettes', paletteSchema.array()),
    read('fonts', pairingSchema.array()),
    read('typefaces', typefacesSchema),
    read('guidelines', guidelineSchema.array()),
  ]);
  const typeface = (family: string): Typeface => {
    for (const { fallback, families } of classes)
      if (families[family]) return { family, licence: families[family], stack: [...new Set([family, ...fallback])] };
    throw new Error(`The catalogue's typefaces.yaml lacks ${family}.`);
  };
  return [
    ...styles.map((style) => ({ kind: 'style' as const, ...style })),
    ...palettes.map((palette) => ({ kind: 'palette' as const, ...palette })),
    ...pairings.map((pairing) => ({
      kind: 'fonts' as const,
      ...pairing,
      heading: typeface(pairing.heading),
      body: typeface(pairing.body),
      mono: typeface(pairing.mono),
    })),
    ...guidelines.map((guideline) => ({ kind: 'guideline' as const, ...guideline })),
  ];
}
