import { verdictOf } from '../core/gates';
import type { StepRecord } from '../core/journal';
import type { StepState, TaskState } from '../core/state';
import { HATS } from '../core/task';
import { count, shortCommit } from '../core/text';
import { formatDuration } from './format';
import { gateViews } from './gate-view';
import { standingOf, VERDICT_STANDINGS, type Mark } from './marks';

export interface PhaseNode {
  id: string;
  label: string;
  mark: Mark;
  detail: string;
  evidence?: string;
  children?: PhaseNode[];
}

type Outcome = Pick<PhaseNode, 'mark' | 'detail' | 'children'>;

/** What has happened to a task, in order, and then what is still to come. */
export function phaseTree(state: TaskState): PhaseNode[] {
  const lastGates = state.steps.findLast((step) => step.kind === 'gates' && !repeatsTree(state, step));
  const nodes = state.steps.flatMap((step): PhaseNode[] => {
    const node = stepNode(state, step, step === state.steps.at(-1));
    if (step.kind === 'merge')
      return [{ id: `${step.key}/review`, label: 'Your review', mark: 'good', detail: 'approved' }, node];
    if (repeatsTree(state, step))
      return step.kind === 'gates' ? [] : [{ ...node, mark: 'warning', detail: 'no change' }];
    return [step === lastGates ? node : { ...node, children: undefined }];
  });
  return [...nodes, ...stillToCome(state).map((node) => ({ id: node.label, ...node }))];
}

/** Whether a step is part of a fix loop in which the runner left the files as they were. */
function repeatsTree({ steps }: TaskState, { pass, fixLoop }: StepState): boolean {
  const [before, after] = [fixLoop - 1, fixLoop].map((loop) => {
    const record = steps.find((step) => step.kind === 'runner' && step.pass === pass && step.fixLoop === loop)?.record;
    return record?.kind === 'runner' ? record.result.work.tree : undefined;
  });
  return after !== undefined && before === after;
}

function stepNode(state: TaskState, step: StepState, isLast: boolean): PhaseNode {
  const labels = {
    start: step.pass === 1 ? 'Prepare' : `Prepare pass ${step.pass}`,
    runner: step.fixLoop === 0 ? 'Implement' : `Fix ${step.fixLoop} of ${HATS[state.spec.hat].fixLoops}`,
    gates: 'Gates',
    merge: 'Commit',
  };
  const named = { id: step.key, label: labels[step.kind] };
  if (step.record && step.finishedAt) {
    const outcome = outcomeOf(state, step.key, step.record);
    const took = formatDuration(Date.parse(step.finishedAt) - Date.parse(step.startedAt));
    return {
      ...named,
      ...outcome,
      detail: step.kind === 'runner' || step.kind === 'gates' ? `${outcome.detail} · ${took}` : outcome.detail,
    };
  }
  if (isLast && state.status === 'running') return { ...named, mark: 'working', detail: 'running' };
  if (isLast && state.status === 'waiting')
    return { ...named, mark: 'waiting', detail: state.question ? 'needs your answer' : 'waiting' };
  return { ...named, mark: 'skipped', detail: 'stopped' };
}

function outcomeOf({ spec }: TaskState, key: string, { kind, result }: StepRecord): Outcome {
  switch (kind) {
    case 'start':
      return { mark: 'good', detail: `from ${spec.target} at ${shortCommit(result.work.base)}` };
    case 'runner':
      if (result.report?.outcome === 'blocked') return { mark: 'bad', detail: 'blocked' };
      return result.work.files.length === 0
        ? { mark: 'bad', detail: 'no change' }
        : { mark: 'good', detail: count(result.work.files.length, 'file') };
    case 'gates': {
      const verdict = verdictOf(result.gates);
      const children = gateViews(result.gates).flatMap((gate): PhaseNode[] => {
        const main = gate.checks.filter(({ isMain }) => isMain);
        const checks = main.map(({ command, mark, detail, evidence }) => ({
          id: `${key}/${evidence}`,
          label: command,
          mark,
          detail,
          evidence,
        }));
        return [
          {
            id: `${key}/${gate.name}`,
            label: gate.name,
            mark: gate.mark,
            detail: gate.summary || gate.label,
            ...(checks.length > 1 ? { children: checks } : { evidence: main[0]?.evidence }),
          },
        ];
      });
      return { mark: VERDICT_STANDINGS[verdict].mark, detail: verdict, children };
    }
    case 'merge':
      if (result.outcome === 'conflict')
        return { mark: 'warning', detail: `conflict in ${count(result.conflicts.length, 'file')}` };
      return {
        mark: 'good',
        detail: result.outcome === 'built' ? shortCommit(result.work.tip) : `already on ${spec.target}`,
      };
  }
}

function stillToCome(state: TaskState): Omit<PhaseNode, 'id'>[] {
  const { status, approval, spec } = state;
  const pending = (label: string): Omit<PhaseNode, 'id'> => ({ label, mark: 'pending', detail: '' });
  if (status === 'approved') return [{ label: 'Land', mark: 'landed', detail: `on ${spec.target}` }];
  if (approval) return [status === 'waiting' ? { label: 'Land', mark: 'waiting', detail: 'waiting' } : pending('Land')];
  if (status === 'review') return [{ label: 'Your review', mark: 'waiting', detail: 'ready for you' }, pending('Land')];
  if (status === 'rejected' || status === 'discarded')
    return [{ label: 'Your review', mark: standingOf(state).mark, detail: status }];
  if (status === 'failed' || status === 'cancelled') return [];
  const last = state.steps.at(-1)?.kind;
  return ['Implement', 'Gates', 'Your review', 'Land']
    .slice(last === 'gates' ? 2 : last === 'runner' ? 1 : 0)
    .map(pending);
}
