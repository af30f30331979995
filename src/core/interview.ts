// What an interview settles, and the arithmetic of when it has asked enough.
import * as z from 'zod';
import { hatSchema } from './hats';

const exchangeSchema = z.object({
  question: z.string(),
  answer: z.string(),
  /** Set where nobody was there, and the recommended answer was taken. */
  isAssumed: z.boolean(),
});
export type Exchange = z.infer<typeof exchangeSchema>;

export const understandingSchema = z.object({
  hat: hatSchema,
  pass: z.number(),
  /** How many of the interview's topics have had their round. */
  topics: z.number(),
  exchanges: z.array(exchangeSchema),
  requirements: z.array(z.string()),
  /** The task's own, in the format of pivot-points.md. */
  pivotPoints: z.string(),
  ambiguity: z.number().nullable(),
});
export type Understanding = z.infer<typeof understandingSchema>;

export const TOPICS = ['value', 'dealBreakers', 'priorities', 'violations'] as const;

const rating = z.number().min(0).max(1);
export const claritySchema = z.object({
  completeness: rating,
  edgeCases: rating,
  technicalDecisions: rating,
  testability: rating,
  pivotPointFit: rating,
});
export type Clarity = z.infer<typeof claritySchema>;

const WEIGHTS: Clarity = {
  completeness: 0.3,
  edgeCases: 0.2,
  technicalDecisions: 0.2,
  testability: 0.15,
  pivotPointFit: 0.15,
};
const PARTS = claritySchema.keyof().options;

export function ambiguityOf(clarity: Clarity): number {
  return Math.round((1 - PARTS.reduce((sum, part) => sum + WEIGHTS[part] * clarity[part], 0)) * 1000) / 1000;
}

export function weakestPart(clarity: Clarity): keyof Clarity {
  return PARTS.reduce((weakest, part) => (clarity[part] < clarity[weakest] ? part : weakest));
}

/** `scores` has one from before the first round, and one after each. */
export function hasStalled(scores: number[]): boolean {
  const last = scores.slice(-4);
  return last.length === 4 && Math.max(...last) - Math.min(...last) < 0.03;
}

export function transcript(exchanges: Exchange[]): string[] {
  return exchanges.map(
    ({ question, answer, isAssumed }) => `Q: ${question}\nA${isAssumed ? ' (assumed)' : ''}: ${answer}`,
  );
}

/** The sections of Pivot Points that an interview wrote. */
export function splitPivotPoints(markdown: string): string[] {
  return markdown.split(/\n+(?=## PP-)/).filter(Boolean);
}
