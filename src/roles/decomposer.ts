import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';
import { MAX_PHASES, phaseSchema, todosSchema } from '../core/plan';

const shared = { name: 'decomposer', model: 'opus', tools: READING_TOOLS } as const;

const outline = z.object({
  title: z.string(),
  phases: z.array(phaseSchema.omit({ todos: true })).max(MAX_PHASES),
  reInterview: z.string().default(''),
});

export const decomposer: Role<z.infer<typeof outline>> = { ...shared, job: 'decomposer', report: outline };

const seed = z.object({ todos: todosSchema });

/** The second pass, made just before a phase runs. */
export const seeder: Role<z.infer<typeof seed>> = { ...shared, job: 'decomposer-seed', report: seed };
