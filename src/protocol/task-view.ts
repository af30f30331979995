import { decisionsFor, type Decision } from '../core/decisions';
import type { Question } from '../core/guard';
import type { TaskState } from '../core/state';
import { branchOf, HATS, type RunnerReport, type Status } from '../core/task';
import { shortCommit } from '../core/text';
import { formatTokens } from './format';
import { gateViews } from './gate-view';
import { standingOf, type Standing } from './marks';
import { phaseTree, type PhaseNode } from './phases';
import { reviewNotice, type ChangeView } from './verification-view';

/** One task as every front end shows it. */
export interface TaskView extends ChangeView, Standing {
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
  report: RunnerReport | null;
}

export function taskView(state: TaskState): TaskView {
  const { spec, work, question } = state;
  return {
    ...(state.isStale ? { mark: 'warning', label: 'Stale, to review' } : standingOf(state)),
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

function noticeOf({ stop, spec, work, question, approval, status, gateReport, isStale }: TaskState): string {
  if (question) return 'The runner needs your answer.';
  if (!stop) {
    if (status === 'queued') return 'It has not started.';
    return approval ? `Landing on ${spec.target}.` : 'Working in a separate worktree. Your checkout is not touched.';
  }
  const kept = work && work.files.length > 0 ? `The work is kept on ${branchOf(spec.id)}.` : 'Nothing was changed.';
  switch (stop.status) {
    case 'review':
      if (isStale)
        return `This evidence is stale: ${branchOf(spec.id)} has moved since it was checked. Approving checks it again first.`;
      return reviewNotice({ flags: stop.flags, gates: gateReport ? gateViews(gateReport.gates) : [] });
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
