// What a task's state says in each of MPLP's five families of samples.
import * as z from 'zod';
import { transcript } from '../core/interview';
import { filesOf, phaseSchema } from '../core/plan';
import { failuresIn, fixesIn, hasEscalated, hatsOf, wentSmoothly } from '../core/setbacks';
import { describeFinding } from '../core/gates';
import { summarize, type StepState, type TaskState } from '../core/state';
import { withoutFeedback } from '../core/task';
import { count } from '../core/text';
import { hashOf } from '../system/files';
import { idOf, type Sample } from './mplp';
import { isJudged } from './outcomes';
import { givenTo } from './recall';

const LISTED = 30;

/** Makes foreign text fit to store: no secrets, and one bounded line. */
export type Clean = (text: string, limit?: number) => string;

export interface Draft extends Pick<Sample, 'output'> {
  /** Tells it from the task's other samples, now and on a later capture. */
  name: string;
  family: Sample['sample_family'];
  input: object;
  state?: object;
}

export function draftSamples(state: TaskState, clean: Clean): Draft[] {
  return [interviews, changes, phases, coordination, outcome, decision].flatMap((family) => family(state, clean));
}

export function outcomeOf({ status, verdict }: TaskState): 'success' | 'failure' | 'cancelled' {
  return verdict === 'failed' ? 'failure' : verdict !== null || status === 'approved' ? 'success' : 'cancelled';
}

function interviews(state: TaskState, clean: Clean): Draft[] {
  const { understanding, spec, status, plan, steps } = state;
  if (!understanding || !steps.some(({ key }) => key.includes('/interview/'))) return [];
  const { exchanges, requirements, ambiguity, pivotPoints, pass } = understanding;
  const quality =
    status === 'rejected' ? 'bad' : status !== 'approved' ? 'unknown' : wentSmoothly(state) ? 'good' : 'acceptable';
  const input = {
    intent_id: idOf(state, 'context'),
    raw_request_summary: clean(spec.prompt, 2000),
    constraints_summary: clean(pivotPoints, 2000),
    dialog_turns_count: exchanges.length,
    dialog: listed(transcript(exchanges), clean),
  };
  const output = {
    status: 'resolved',
    final_intent_summary: clean(requirements.join(' ') || spec.prompt, 4000),
    plan_id: idOf(state, 'plan'),
    plan_step_count: plan?.plan.phases.length ?? 1,
    resolution_quality_label: quality,
    ambiguity,
  };
  return [{ name: `interview ${pass}`, family: 'intent_resolution', input, output }];
}

/** A recycle, a higher hat, and a plan that a person changed. */
function changes(state: TaskState, clean: Clean): Draft[] {
  const { spec, work, inherited, routing, steps, plan } = state;
  const outlines = steps.filter(({ key, record }) => key.includes('/outline/') && record?.kind === 'session');
  const drafted = z
    .object({ report: z.object({ phases: z.array(phaseSchema) }) })
    .safeParse(outlines.at(-1)?.record?.result).data;
  const isEdited = drafted && plan && hashOf(drafted.report.phases) !== hashOf(plan.plan.phases);
  const found = [
    spec.recycledFrom && ['recycle', 'correction', clean(spec.prompt.slice(withoutFeedback(spec.prompt).length), 2000)],
    hasEscalated(state) && ['escalation', 'expansion', `A circuit break moved it up: ${hatsOf(state).join(', ')}.`],
    outlines.some(({ key }) => !key.includes('/outline/0/')) && [
      'revision',
      'refinement',
      'A person had the plan revised.',
    ],
    isEdited && ['edit', 'refinement', 'A person edited the plan.'],
  ];
  const files = work?.files.map(({ path }) => path) ?? [];
  const folders = new Set(files.map((file) => file.split('/').slice(0, -1).join('/'))).size;
  const risk = routing?.parts.risk ?? 0;
  return found.flatMap((change): Draft[] => {
    if (!Array.isArray(change)) return [];
    const [name = '', type, summary] = change;
    return [
      {
        name,
        family: 'delta_impact',
        input: {
          delta_id: idOf(state, name),
          intent_id: idOf(state, 'context'),
          delta_type: type,
          change_summary: summary,
          recycled_from_task: spec.recycledFrom,
        },
        state: {
          affected_artifact_count: inherited?.files.length ?? routing?.scope.length ?? 0,
          risk_level: risk > 0.9 ? 'critical' : risk >= 0.8 ? 'high' : risk >= 0.4 ? 'medium' : 'low',
        },
        output: {
          status: outcomeOf(state),
          actual_impact_summary: `The change has ${count(files.length, 'file')} in ${count(folders, 'folder')}.`,
          impact_scope: files.length <= 1 ? 'local' : folders <= 2 ? 'module' : folders <= 10 ? 'system' : 'global',
        },
      },
    ];
  });
}

function phases({ phases: results, steps, plan, seeds }: TaskState, clean: Clean): Draft[] {
  const planned = [...(plan?.plan.phases ?? []), ...seeds.flatMap(({ parts }) => parts)];
  return results.map(({ id, name, status, built, files, tried }) => {
    const own = steps.filter(({ phase }) => phase === id);
    const phase = planned.find((other) => other.id === id);
    return {
      name: `phase ${id} ${own.at(-1)?.pass}`,
      family: 'pipeline_outcome',
      input: {
        scope: 'phase',
        phase: clean(id),
        name: clean(name),
        contract: clean(phase?.contract ?? '', 1000),
        files: listed(phase ? filesOf(phase) : [], clean),
      },
      output: {
        status: status === 'passed' ? 'success' : 'failure',
        summary: clean(built, 1000),
        files: listed(files, clean),
        fixes: fixesIn(own).length,
        failed_attempts: listed(tried, clean),
      },
    };
  });
}

function coordination({ phases: results, steps, pass }: TaskState, clean: Clean): Draft[] {
  const spans = results.flatMap(({ id, status }) => {
    const own = steps.filter((step) => step.phase === id && step.pass === pass);
    const turns = own.filter(({ kind }) => kind === 'todo');
    return turns[0] ? [{ id, status, own, from: turns[0].startedAt, to: own.at(-1)?.finishedAt ?? '' }] : [];
  });
  const parallel = spans.filter((one) =>
    spans.some((other) => other !== one && other.from < one.to && one.from < other.to),
  );
  const isConflict = ({ record }: StepState): boolean =>
    record?.kind === 'join' && record.result.outcome === 'conflict';
  const input = { phases: parallel.map(({ id, from, to }) => ({ phase: clean(id), started_at: from, ended_at: to })) };
  const output = {
    status: parallel.every(({ status }) => status === 'passed') ? 'success' : 'failure',
    conflicts: parallel.flatMap(({ own }) => own.filter(isConflict)).length,
  };
  return parallel.length > 0 ? [{ name: `parallel ${pass}`, family: 'multi_agent_coordination', input, output }] : [];
}

function outcome(state: TaskState, clean: Clean): Draft[] {
  const { spec, steps, verdict, work, report, tokens, costUsd } = state;
  // Landing may begin a pass that builds nothing.
  const pass = steps.findLast(({ kind }) => kind === 'triage' || kind === 'runner' || kind === 'todo')?.pass;
  return [
    {
      name: `task ${pass}`,
      family: 'pipeline_outcome',
      input: { scope: 'task', request: clean(spec.prompt, 2000), acceptance: listed(spec.acceptance, clean) },
      state: { advice: [...givenTo(state)] },
      output: {
        status: outcomeOf(state),
        verdict,
        gates: summarize(state).gates,
        summary: clean(report?.summary ?? '', 1000),
        files: listed(work?.files.map(({ path }) => path) ?? [], clean),
        fix_loops: fixesIn(steps).length,
        failures: listed(steps.flatMap(failuresIn).map(describeFinding), clean),
        tokens,
        cost_usd: costUsd,
      },
    },
  ];
}

function decision({ status, stop, verdict, flags, comments }: TaskState, clean: Clean): Draft[] {
  const output = {
    status,
    reason: stop?.status === 'rejected' ? clean(stop.reason, 2000) : '',
    comments: listed(
      comments.map(({ file, line, text }) => `${file}:${line}: ${text}`),
      clean,
    ),
  };
  const input = { verdict, flags: listed(flags.map(describeFinding), clean) };
  return isJudged(status) ? [{ name: 'decision', family: 'confirm_decision', input, output }] : [];
}

function listed(texts: string[], clean: Clean): string[] {
  return [...new Set(texts)].slice(0, LISTED).map((text) => clean(text));
}
