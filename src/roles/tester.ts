import * as z from 'zod';
import type { Role } from '../claude/role';

const report = z.object({
  tests: z.array(z.object({ file: z.string(), title: z.string().min(1), criterion: z.int().min(1) })).max(60),
});
export type TesterReport = z.infer<typeof report>;

/** It has no shell, through which git would show it the runner's code. MPL runs its tests for it. */
export const tester: Role<TesterReport> = {
  name: 'tester',
  job: 'tester',
  model: 'sonnet',
  tools: ['Read', 'Edit', 'Write', 'Grep', 'Glob'],
  report,
};
