import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';
import { claritySchema, type Clarity } from '../core/interview';
import { pollQuestionSchema } from '../core/poll';
import { oneLine } from '../core/text';

const list = z.array(z.string()).default([]);
// It has no commands: one that a model wrote would run with nobody's permission.
const pivotPointSchema = z.object({
  title: z.string().min(1),
  principle: z.string(),
  violation: z.string(),
  status: z.enum(['CONFIRMED', 'PROVISIONAL']),
  paths: list,
  forbidImports: list,
  forbidPatterns: list,
  protect: list,
});
const report = z.object({
  questions: z.array(pollQuestionSchema).max(2),
  requirements: z.array(z.string().min(1)).max(30),
  pivotPoints: z.array(pivotPointSchema).max(8),
  infeasible: z.string().default(''),
});
export type InterviewReport = z.infer<typeof report>;

export const interviewer: Role<InterviewReport> = {
  name: 'interviewer',
  job: 'interviewer',
  model: 'opus',
  tools: READING_TOOLS,
  report,
};

export const scorer: Role<Clarity> = {
  name: 'interviewer',
  job: 'scorer',
  model: 'haiku',
  tools: [],
  report: claritySchema,
};

/** In the format of pivot-points.md, numbered from `first`. */
export function writePivotPoints(points: InterviewReport['pivotPoints'], first: number): string {
  const sections = points.map((point, index) => {
    const fields = [
      ['Principle', point.principle],
      ['Judgment criteria', point.violation],
      ['Priority', String(index + 1)],
      ['Status', point.status],
      ['Paths', point.paths.join(', ')],
      ['Forbid import', point.forbidImports.join(', ')],
      ...point.forbidPatterns.map((pattern) => ['Forbid pattern', pattern && `\`\` ${pattern} \`\``]),
      ['Protect', point.protect.join(', ')],
    ];
    const lines = fields.flatMap(([key, value]) => (value ? [`- ${key}: ${oneLine(value, 600)}`] : []));
    return [`## PP-${first + index}: ${oneLine(point.title, 120)}`, ...lines].join('\n');
  });
  return sections.join('\n\n');
}
