import { decisionsFor, type Decision } from '../core/decisions';
import type { Finding } from '../core/gates';
import type { Question } from '../core/guard';
import type { TaskState } from '../core/state';
import { branchOf, HATS, type ChangedFile, type RunnerReport, type Status } from '../core/task';
import { count, shortCommit } from '../core/text';
import { formatTokens } from './format';
import { gateViews, type GateView } from './gate-view';
import { standingOf, type Standing } from './marks';
import { phaseTree, type PhaseNode } from './phases';

/** One task as every front end shows it. */
export interface TaskView extends Standing {
  id: string;
  title: string;
  prompt: string;
  status: Status;
  /** Where the task stands and why, in a sentence or a few. */
  notice: string;
  facts: { name: string; value: string }[];
  decisions: Decision[];
  question: Question | null;
  phases: PhaseNode[];
  gates: GateView[];
  flags: Finding[];
  files: ChangedFile[];
  report: RunnerReport | null;
  /** What a reviewer should know that is neither a failure nor a flag. */
  notes: string[];
}

export function taskView(state: TaskState): TaskView {
  const { spec, work, question } = state;
  return {
    ...standingOf(state),
    id: spec.id,
    title: spec.title,
    prompt: spec.prompt,
    status: state.status,
    notice: noticeOf(state),
    facts: [
      { name: 'Hat', value: HATS[spec.hat].label },
      { name: 'Branch', value: `${work ? branchOf(spec.id) : 'none yet'} → ${spec.target}` },
      { name: 'Fix loops', value: `${state.fixLoops} of ${HATS[spec.hat].fixLoops}` },
      {
        name: 'Tokens',
        value: formatTokens(state.tokens) + (state.costUsd > 0 ? ` ($${state.costUsd.toFixed(2)})` : ''),
      },
    ],
    decisions: question ? ['cancel'] : decisionsFor(state),
    question,
    phases: phaseTree(state),
    gates: state.gateReport ? gateViews(state.gateReport.gates) : [],
    flags: state.flags,
    files: work?.files ?? [],
    report: state.report,
    notes: [
      ...(state.leftOutUncommitted ? ['Your uncommitted changes were not part of this task.'] : []),
      ...state.refusals.map(({ action, reason }) => `Refused to ${action}: ${reason}`),
    ],
  };
}

function noticeOf({ stop, spec, work, question, approval, status }: TaskState): string {
  if (question) return 'The runner needs your answer.';
  if (!stop) {
    if (status === 'queued') return 'It has not started.';
    return approval ? `Landing on ${spec.target}.` : 'Working in a separate worktree. Your checkout is not touched.';
  }
  const kept = work && work.files.length > 0 ? `The work is kept on ${branchOf(spec.id)}.` : 'Nothing was changed.';
  switch (stop.status) {
    case 'review':
      return stop.flags.length > 0
        ? `No check failed, but there ${stop.flags.length === 1 ? 'is' : 'are'} ${count(stop.flags.length, 'flag')} for you to judge.`
        : "MPL ran the project's checks on a clean checkout of this change, and none failed.";
    case 'failed':
    case 'waiting':
      return stop.message;
    case 'approved':
      return `Landed on ${spec.target} as ${shortCommit(stop.commit)}.`;
    case 'rejected':
      return `Rejected: "${stop.reason}" ${kept}`;
    case 'discarded':
    case 'cancelled':
      return kept;
  }
}
