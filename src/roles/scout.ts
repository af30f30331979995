import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';

const report = z.object({ files: z.array(z.string()).max(200), changesContract: z.boolean() });

export const scout: Role<z.infer<typeof report>> = {
  name: 'scout',
  job: 'scout',
  model: 'haiku',
  tools: READING_TOOLS,
  report,
};
