import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';

const facts = z.array(z.string().max(400)).max(12);
const report = z.object({ structure: facts, conventions: facts, reuse: facts, risks: facts });
export type Analysis = z.infer<typeof report>;

export const analyzer: Role<Analysis> = {
  name: 'analyzer',
  job: 'analyzer',
  model: 'haiku',
  tools: READING_TOOLS,
  report,
};
