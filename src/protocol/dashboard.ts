import * as z from 'zod';
import { DECISIONS } from '../core/decisions';
import { learningActionSchema } from '../core/memory';
import type { LearningView } from './learning-view';
import type { Standing } from './marks';
import type { MorningReport } from './morning-report';
import type { RunbookSection } from './runbook';
import type { TaskView } from './task-view';
import type { VerificationView } from './verification-view';

/** All that the dashboard shows. The host sends it whole on each change. */
export interface DashboardModel {
  page: 'dashboard';
  tasks: (Standing & { id: string; title: string })[];
  selected: { task: TaskView; runbook: RunbookSection[] } | null;
  /** Why there is nothing to show, if something is wrong. */
  problem: string | null;
}

export interface VerificationModel {
  page: 'verification';
  view: VerificationView;
}

export interface LearningModel {
  page: 'learning';
  /** Null where it cannot be read, and the notice says why. */
  view: LearningView | null;
  /** What came of the last thing that the user did. */
  notice: { text: string; isError: boolean } | null;
}

export interface ReportModel {
  page: 'report';
  /** Null where the queue has not run. */
  report: MorningReport | null;
  problem: string | null;
}

const id = z.string();

/** What the dashboard may ask for. */
export const intentSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('start') }),
  z.object({ type: z.literal('verify'), fresh: z.boolean() }),
  z.object({ type: z.literal('copy-markdown') }),
  z.object({ type: z.literal('select'), id }),
  z.object({ type: z.literal('decide'), id, decision: z.enum(DECISIONS) }),
  z.object({ type: z.literal('answer'), id, action: z.string(), allow: z.boolean(), always: z.boolean().optional() }),
  z.object({ type: z.enum(['open-changes', 'open-plan', 'reply', 'change-hat', 'promote', 'try']), id }),
  z.object({ type: z.literal('open-file'), id, file: z.string(), line: z.number().optional() }),
  z.object({ type: z.literal('open-evidence'), id, evidence: z.string() }),
  z.object({ type: z.literal('open-runbook'), id }),
  z.object({ type: z.enum(['open-tasks', 'open-report', 'open-learning']) }),
  z.object({ type: z.literal('night'), command: z.enum(['runQueue', 'resumeQueue', 'stopQueue', 'review']) }),
  z.object({ type: z.literal('learn'), action: learningActionSchema }),
  z.object({ type: z.enum(['distil', 'export-learning', 'open-learnings', 'clear-notice']) }),
]);
export type Intent = z.infer<typeof intentSchema>;
