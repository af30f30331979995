// Which hat a task gets.
import * as z from 'zod';
import { HAT_NAMES, hatSchema, rankOf, type Hat } from './hats';
import type { Settings } from './settings';

const partsSchema = z.object({
  pivotPoints: z.number(),
  files: z.number(),
  changesContract: z.boolean(),
  risk: z.number(),
});
export type ProximityParts = z.infer<typeof partsSchema>;

export const routingSchema = z.object({
  hat: hatSchema,
  /** Set where something other than the score decided. */
  overruledBy: z.string().nullable(),
  score: z.number(),
  parts: partsSchema,
  density: z.number(),
  /** What the task is likely to touch, with files that are still to be made. */
  scope: z.array(z.string()),
  fixLoops: z.number(),
});
export type Routing = z.infer<typeof routingSchema>;

export const LOWEST_RISK = 0.1;
const RISKS: [risk: number, words: RegExp][] = [
  [0.95, /\b(overhaul(s|ed|ing)?|re-?writ(e|es|ing|ten))\b/i],
  [0.8, /\b(refactor\w*|migrat(e|es|ed|ing|ions?)|architectur\w+|redesign\w*)\b/i],
  [0.5, /\b(features?|implement(s|ing)?|creat(e|es|ing))\b/i],
  [0.3, /\b(add(s|ing)?|updat(e|es|ing)|fields?)\b/i],
  [LOWEST_RISK, /\b((bug|hot)?fix(es|ing)?|bugs?|typos?|renam(e|es|ing)|configs?)\b/i],
];
const DENSITY_SIGNS = [
  /\b(must|never|always|only|without|shall|should not|do not|don't|cannot|keep|unchanged)\b/gi,
  /[\w-]{2,}\.[a-z]{1,5}\b/g,
  /\d ?(%|ms\b|s\b|[kmg]b\b|px\b|seconds|minutes)|\b(at (most|least)|under|within|exactly) \d|\b(returns|throws|exits with)\b/gi,
  /\b(rather than|instead of|prefer\w*|even if|more important|at the cost of|trade-?offs?)\b/gi,
];

export function riskOf(prompt: string): number {
  return RISKS.find(([, words]) => words.test(prompt))?.[0] ?? 0.4;
}

/** How many constraints, named files, measurable criteria and trade-offs a task states. */
export function densityOf(prompt: string): number {
  return DENSITY_SIGNS.reduce((sum, sign) => sum + (prompt.slice(0, 20_000).match(sign)?.length ?? 0), 0);
}

export function proximityOf(
  { pivotPoints, files, changesContract, risk }: ProximityParts,
  weights: Settings['hat'],
): number {
  const { pp_weight, scope_weight, contract_weight, risk_weight } = weights;
  const rest = scope_weight * Math.min(files / 10, 1) + contract_weight * Number(changesContract) + risk_weight * risk;
  // The second form lets a project with no Pivot Points reach the Full hat.
  const score = Math.max(
    pp_weight * Math.min(pivotPoints / 3, 1) + rest,
    rest / (scope_weight + contract_weight + risk_weight || 1),
  );
  return Math.round(score * 1000) / 1000;
}

export function hatFor(score: number, { risk, files }: ProximityParts): Hat {
  return score > 0.65 || (risk >= 0.8 && files >= 5) ? 'full' : score < 0.3 ? 'light' : 'standard';
}

export function hatByKeyword(prompt: string): Hat | undefined {
  const word = /^(?:mpl\s+)?(bugfix|small)\b(?!-)/i.exec(prompt)?.[1]?.toLowerCase();
  return word === undefined ? undefined : word === 'bugfix' ? 'light' : 'standard';
}

/** A like task's hat is followed upward always, and downward by one at most. */
export function followPrecedent(scored: Hat, precedent: Hat): Hat {
  return HAT_NAMES[Math.max(rankOf(precedent), rankOf(scored) - 1)] ?? scored;
}

/** Jaccard similarity over words in any script. */
export function similarity(one: string, other: string): number {
  const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
  const wordsOf = (text: string): Set<string> =>
    new Set(
      [...segmenter.segment(text.slice(0, 4000).toLowerCase())].flatMap(({ segment, isWordLike }) =>
        isWordLike ? [segment] : [],
      ),
    );
  const [first, second] = [wordsOf(one), wordsOf(other)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared / (first.size + second.size - shared || 1);
}
