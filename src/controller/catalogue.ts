// The design catalogue for the front ends. It needs no project.
import type { CatalogueEntry, Design, Direction } from '../core/design';
import { resolveDirection } from '../design/directions';

export { searchCatalogue } from '../design/catalogue';

const PLAIN = { style: 'quiet-workspace', palette: 'graphite', fonts: 'inter-alone' };
const SAMPLE: Omit<Direction['sample'], 'product'> = {
  headline: 'Everything for this week',
  action: 'New project',
  field: 'Project name',
  things: 'projects',
  examples: ['Spring catalogue', 'Office move', 'Annual report'],
};

/** A design that shows an entry at work: a style with its own companions, anything else among plain ones. */
export async function exampleOf(entry: CatalogueEntry): Promise<Design | undefined> {
  if (entry.kind === 'guideline') return undefined;
  const companions = entry.kind === 'style' && { palette: entry.with[0], fonts: entry.with[1] };
  const sample = { ...SAMPLE, product: entry.kind === 'fonts' ? entry.heading.family : entry.name };
  return resolveDirection({
    name: entry.name,
    why: entry.suits,
    ...PLAIN,
    ...companions,
    [entry.kind]: entry.id,
    sample,
  });
}
