import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';
import { phaseSchema, todosSchema } from '../core/plan';
import { specificationSchema, type Specification } from '../core/specification';

const shared = { name: 'specifier', model: 'sonnet', tools: READING_TOOLS } as const;

export const specifier: Role<Specification> = { ...shared, job: 'specifier', report: specificationSchema };

const onePhase = z.object({
  title: z.string(),
  errorSpec: specificationSchema.shape.errorSpec,
  phase: phaseSchema
    .omit({ priority: true, depends_on: true, requires: true, covers: true, locks: true })
    .extend({ todos: todosSchema }),
});

/** The Standard hat's whole plan. */
export const phaseSpecifier: Role<z.infer<typeof onePhase>> = { ...shared, job: 'specifier-phase', report: onePhase };
