import * as z from 'zod';

/** From the cheapest to the strongest. */
export const MODELS = ['haiku', 'sonnet', 'opus'] as const;
export const modelSchema = z.enum(MODELS);
export type Model = z.infer<typeof modelSchema>;
