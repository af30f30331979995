import * as z from 'zod';
import type { Role } from '../claude/role';
import { READING_TOOLS } from '../claude/tool-calls';
import { directionSchema } from '../core/design';
import { DOC_NAMES } from '../core/foundation';
import { DESIGN_DIMENSIONS } from '../core/planning';
import { pollQuestionSchema } from '../core/poll';

const words = z.string().trim().min(1);
const talk = z.object({ questions: z.array(pollQuestionSchema).max(3).default([]), summary: z.string().default('') });
export type Talk = z.infer<typeof talk>;

const sectionSchema = z.object({ doc: z.enum(DOC_NAMES), heading: words.max(80), text: z.string().max(12_000) });
export type ProposedSection = z.infer<typeof sectionSchema>;
const documents = z.array(sectionSchema).max(40).default([]);

const commandSchema = z.object({
  command: words.max(300),
  purpose: words.max(120),
  keepsRunning: z.boolean().default(false),
});
export type ProposedCommand = z.infer<typeof commandSchema>;

const taskSchema = z.object({
  id: words.max(40),
  goal: words.max(120),
  title: words.max(72),
  prompt: words.max(6000),
  acceptance: z.array(words.max(500)).min(1).max(6),
  evidence: z.array(words.max(300)).min(1).max(2),
  after: z.array(words).default([]),
});

const scoreSchema = z.object({ score: z.int().min(0).max(10), gap: z.string().max(400) });
const dimensions = z.enum(Object.keys(DESIGN_DIMENSIONS) as (keyof typeof DESIGN_DIMENSIONS)[]);

function plannerFor<Report>(job: string, report: z.ZodType<Report>): Role<Report> {
  return { name: 'planner', job, model: 'opus', tools: READING_TOOLS, report };
}

export const docWriter = plannerFor(
  'planner',
  talk.extend({ documents, commands: z.array(commandSchema).max(12).default([]), hasUi: z.boolean().optional() }),
);
export const designer = plannerFor(
  'planner-design',
  talk.extend({ directions: z.array(directionSchema).max(3).default([]) }),
);
export const designCritic = plannerFor(
  'planner-design-review',
  talk.extend({ scores: z.record(dimensions, scoreSchema), documents }),
);
export const taskWriter = plannerFor(
  'planner-tasks',
  talk.extend({ milestone: z.string().max(120).default(''), tasks: z.array(taskSchema).max(30).default([]) }),
);
