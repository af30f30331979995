import { describeCommand, GATE_NAMES, type CheckResult, type Finding, type GateName, type Gates } from '../core/gates';
import { formatDuration } from './format';
import { GATE_STANDINGS, type Mark, type Standing } from './marks';

export interface CheckView {
  mark: Mark;
  command: string;
  detail: string;
  evidence: string;
  /** False for a run on the base, or a second look. */
  isMain: boolean;
}

export interface GateView extends Standing {
  name: string;
  summary: string;
  /** The status, with the counts behind it. */
  detail: string;
  checks: CheckView[];
  failures: Finding[];
  notes: Finding[];
}

const TITLES: Record<GateName, string> = {
  hard1: 'Build, types and lint',
  hard2: 'Tests',
  hard3: 'Pivot Points',
  advisory: 'Advisory',
};
const PLACES: Record<CheckResult['on'], string> = {
  change: '',
  base: 'on the base',
  before: 'before the change',
  'base-tests': "with the base's tests",
};
const REPEATS = { failures: 'in part', all: 'again' };

/** The two gates that run checks are always shown, and the others when they have something to say. */
export function gateViews(gates: Gates): GateView[] {
  return GATE_NAMES.filter(
    (name) => name === 'hard1' || name === 'hard2' || gates[name].status !== 'not-run' || gates[name].notes.length > 0,
  ).map((name) => {
    const { status, summary, checks, failures, notes } = gates[name];
    const standing = GATE_STANDINGS[status];
    return {
      ...standing,
      name: TITLES[name],
      summary,
      detail: [standing.label, summary].filter(Boolean).join(': '),
      checks: checks.map((check) => checkView(check, status === 'failed')),
      failures,
      notes,
    };
  });
}

/** A command can exit with an error in a gate that passes, where the base has the same errors. */
export function checkView(result: CheckResult, isFault: boolean): CheckView {
  const { outcome, exitCode, durationMs, evidence, cached, on, again } = result;
  const ending = outcome === 'timed-out' ? 'timed out' : `exit ${exitCode ?? 'by signal'}`;
  return {
    mark: outcome === 'passed' ? 'good' : isFault && on !== 'base' && on !== 'before' ? 'bad' : 'skipped',
    command: describeRun(result, on, again),
    detail: `${ending} · ${cached ? 'cached' : formatDuration(durationMs)}`,
    evidence,
    isMain: on === 'change' && again === undefined,
  };
}

export function describeRun(
  check: Parameters<typeof describeCommand>[0],
  on: CheckResult['on'],
  again: CheckResult['again'],
): string {
  return [describeCommand(check), PLACES[on], again && REPEATS[again]].filter(Boolean).join(', ');
}
