import type * as z from 'zod';
import type { RoleName } from '../core/journal';
import type { Model } from '../core/models';
import type { ToolName } from './tool-calls';

/** One job of a role. Its tools, schema and system prompt are the same bytes every time, so that they cache. */
export interface Role<Report> {
  name: RoleName;
  /** The folder of `prompts/` that has its templates. */
  job: string;
  model: Model;
  tools: ToolName[];
  report: z.ZodType<Report>;
}
