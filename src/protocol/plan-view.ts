// What a planned task adds to a review.
import type { CriterionResult, Finding } from '../core/gates';
import type { Spending } from '../core/journal';
import type { TaskState } from '../core/state';
import { formatDuration, formatTokens } from './format';
import type { Mark } from './marks';

export interface CriterionView {
  mark: Mark;
  text: string;
  detail: string;
  evidence?: Finding;
  /** Each test, with how it did before and after. */
  tests: { file: string; line?: number; title: string; results: string }[];
}

export interface ProfileRow {
  name: string;
  tokens: string;
  cost: string;
  time: string;
}

const BEFORE = { failed: 'failed before', absent: 'did not exist before', passed: 'passed before' };
const AFTER = { passed: 'passes now', failed: 'fails now', 'not-run': 'not run since' };

/** The task's own criteria are listed from the start, before anything has judged them. */
export function criteriaViews({ spec, gateReport }: TaskState): CriterionView[] {
  const judged = gateReport?.criteria ?? [];
  const unjudged = spec.acceptance.filter((text) => !judged.some((result) => result.text === text));
  return [
    ...unjudged.map((text): CriterionView => ({ mark: 'pending', text, detail: '', tests: [] })),
    ...judged.map(criterionView),
  ];
}

function criterionView({ kind, text, status, severity, tests, evidence }: CriterionResult): CriterionView {
  const marks: Record<CriterionResult['status'], Mark> = {
    met: 'good',
    unmet: 'bad',
    open: severity === 'HIGH' ? 'warning' : 'pending',
    replaced: 'skipped',
    'not-run': 'skipped',
  };
  const details = {
    met: { A: 'checked', S: 'tested', H: 'you confirmed it', R: "the reviewer's word" }[kind],
    unmet: 'not met',
    replaced: 'overridden by a later phase',
    open: `for you to judge, ${severity}`,
    'not-run': kind === 'S' && tests.length === 0 ? 'no test' : 'not run',
  };
  return {
    mark: marks[status],
    text,
    detail: details[status],
    evidence,
    tests: tests.map(({ file, line, title, before, after }) => ({
      file,
      line,
      title,
      results: `${BEFORE[before]}, ${AFTER[after]}`,
    })),
  };
}

export function planNotes({ understanding, phases, plan }: TaskState): string[] {
  const planned = phases.filter(({ id }) => plan?.plan.phases.some((phase) => phase.id === id));
  return [
    ...(understanding?.exchanges ?? []).flatMap(({ question, answer, isAssumed }) =>
      isAssumed ? [`PROVISIONAL, since nobody was asked: ${question} ${answer}`] : [],
    ),
    ...planned.flatMap(({ name, strayFiles }) =>
      strayFiles.length > 0 ? [`The phase "${name}" also changed ${strayFiles.join(', ')}, outside its files.`] : [],
    ),
  ];
}

export function profileRows(profile: Spending[]): ProfileRow[] {
  return profile.map(({ role, phase, tokens, costUsd, durationMs }) => ({
    name: phase === undefined ? role : `${phase}: ${role}`,
    tokens: formatTokens(tokens),
    cost: `$${costUsd.toFixed(2)}`,
    time: formatDuration(durationMs),
  }));
}
