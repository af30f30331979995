// One entry of the catalogue, as a list, a terminal and a page show it.
import { FONT_ROLES, MODES, type CatalogueEntry, type Design } from '../core/design';
import { markup } from './design-html';
import { page, specimen, type Webview } from './design-preview';
import { colorSheet, typeSheet } from './design-specimen';

const FIRST_SHEETS = { palette: colorSheet, fonts: typeSheet, style: undefined, guideline: undefined };

/** What to choose it by. */
export function summaryOf(entry: CatalogueEntry): string {
  return entry.kind === 'guideline' ? entry.rule : entry.suits;
}

export function factsOf(entry: CatalogueEntry): [label: string, text: string][] {
  return Object.entries(labelled(entry));
}

/** The entry's facts and, where there is an example, that in light and in dark. */
export function entryPage(entry: CatalogueEntry, example: Design | undefined, webview?: Webview): string {
  const columns =
    example &&
    MODES.map(
      (mode) =>
        markup`<section class="column always-${mode}"><h2 class="mode">${mode}</h2>${specimen(example, 0, FIRST_SHEETS[entry.kind])}</section>`,
    );
  const body = markup`<main class="entry">
    <header><h1>${entry.name}</h1><p>${entry.kind} · ${entry.id}</p></header>
    <dl class="facts">${factsOf(entry).map(([label, text]) => markup`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
    <div class="columns">${columns}</div>
  </main>`;
  return page(entry.name, example ? [example] : [], body, webview);
}

function labelled(entry: CatalogueEntry): Record<string, string> {
  if (entry.kind === 'guideline')
    return { Rule: entry.rule, Why: entry.why, Topic: entry.topic, ...(entry.wcag && { 'WCAG 2.2': entry.wcag }) };
  const choice = { Suits: entry.suits, Avoid: entry.avoid };
  switch (entry.kind) {
    case 'style': {
      const { radiusPx, borderPx, depth, density, ratio } = entry.shape;
      const values = `${radiusPx}px corners, ${borderPx}px borders, ${depth} depth, ${density} spacing, type scale ${ratio}`;
      return { Look: entry.look, ...choice, Rules: entry.rules, Values: values, 'Goes with': entry.with.join(', ') };
    }
    case 'palette':
      return { ...choice, 'Made from': `${entry.seed}, ${entry.harmony} harmony, ${entry.neutral} greys` };
    case 'fonts': {
      const [Headings = '', Body = '', Code = ''] = FONT_ROLES.map((role) => {
        const { family, licence, stack } = entry[role];
        const weight = role === 'heading' ? ` ${entry.headingWeight}` : '';
        return `${family}${weight} (${licence}), then ${stack.slice(1).join(', ')}`;
      });
      return { Look: entry.look, ...choice, Headings, Body, Code };
    }
  }
}
