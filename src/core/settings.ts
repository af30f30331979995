// The loop's numbers in config.json. They have the names that the MPL plugin gives them.
import * as z from 'zod';
import { hatSchema } from './hats';

const weight = z.number().min(0).max(1);
/** People write five per cent as 0.05 and as 5, and a fall with a minus sign. */
const share = z
  .number()
  .min(-100)
  .max(100)
  .transform((value) => Math.abs(value) / (Math.abs(value) >= 1 ? 100 : 1));
const hat = z.string().trim().toLowerCase();
/** From the weakest to the strongest. */
const model = z.enum(['haiku', 'sonnet', 'opus']);

export const settingsSchema = z.object({
  max_fix_loops: z.int().min(0).optional(),
  convergence: z
    .object({
      stagnation_window: z.int().min(2).default(3),
      min_improvement: share.default(0.05),
      regression_threshold: share.default(0.1),
    })
    .prefault({}),
  parallelism: z.object({ max_phase_workers: z.int().min(1).max(8).default(3) }).prefault({}),
  ambiguity: z.object({ threshold: weight.or(share).default(0.2) }).prefault({}),
  hat: z
    .object({
      default_level: hat.pipe(z.enum([...hatSchema.options, 'auto'])).default('auto'),
      max_level: hat.pipe(hatSchema).default('full'),
      pp_weight: weight.default(0.4),
      scope_weight: weight.default(0.25),
      contract_weight: weight.default(0.2),
      risk_weight: weight.default(0.15),
    })
    .prefault({}),
  learning: z.object({ enabled: z.boolean().default(true) }).prefault({}),
  /** The limits within which reputation may move a role. */
  models: z
    .object({ weakest: model.default('haiku'), strongest: model.default('opus') })
    .refine(
      ({ weakest, strongest }) => model.options.indexOf(weakest) <= model.options.indexOf(strongest),
      '"weakest" must not be a stronger model than "strongest"',
    )
    .prefault({}),
});
export type Settings = z.infer<typeof settingsSchema>;
