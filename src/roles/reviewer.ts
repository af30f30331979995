import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';
import { REVIEW_KINDS } from '../core/verification';

const place = { file: z.string(), line: z.int().min(1) };
const review = z.object({
  findings: z
    .array(
      z.object({
        kind: z.enum(REVIEW_KINDS),
        severity: z.enum(['failure', 'note']),
        ...place,
        message: z.string().min(1),
      }),
    )
    .max(30),
  pivotPoints: z
    .array(
      z.object({
        id: z.string(),
        holds: z.boolean(),
        why: z.string(),
        file: place.file.optional(),
        line: place.line.optional(),
      }),
    )
    .default([]),
  criteria: z
    .array(
      z.object({
        number: z.int().min(1),
        met: z.boolean(),
        evidence: z.string(),
        file: place.file.optional(),
        line: place.line.optional(),
      }),
    )
    .default([]),
  unchecked: z.array(z.string().min(1)).max(10).default([]),
});
export type ReviewReport = z.infer<typeof review>;

export const reviewer: Role<ReviewReport> = {
  name: 'reviewer',
  job: 'reviewer',
  model: 'sonnet',
  tools: [...READING_TOOLS, 'Bash'],
  report: review,
};

const ruling = z.object({ testIsRight: z.boolean(), why: z.string().min(1) });

export const arbiter: Role<z.infer<typeof ruling>> = {
  name: 'reviewer',
  job: 'reviewer-dispute',
  model: 'sonnet',
  tools: READING_TOOLS,
  report: ruling,
};
