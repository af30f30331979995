import { GATE_NAMES, type CheckResult, type Finding, type GateName, type Gates } from '../core/gates';
import { formatDuration } from './format';
import { GATE_STANDINGS, type Mark, type Standing } from './marks';

export interface CheckView {
  mark: Mark;
  command: string;
  detail: string;
  evidence: string;
  /** The end of the output, for a check that did not pass. */
  output: string | null;
}

export interface GateView extends Standing {
  name: string;
  checks: CheckView[];
  failures: Finding[];
}

const TITLES: Record<GateName, string> = {
  hard1: 'Build and types',
  hard2: 'Tests',
  hard3: 'Constraints',
  advisory: 'Advisory',
};

/** The two gates that run checks are always shown, and the others when they have something to say. */
export function gateViews(gates: Gates): GateView[] {
  return GATE_NAMES.filter((name) => name === 'hard1' || name === 'hard2' || gates[name].status !== 'not-run').map(
    (name) => ({
      ...GATE_STANDINGS[gates[name].status],
      name: TITLES[name],
      checks: gates[name].checks.map(checkView),
      failures: gates[name].failures,
    }),
  );
}

export function checkView({ command, outcome, exitCode, durationMs, evidence, excerpt }: CheckResult): CheckView {
  const ending = outcome === 'timed-out' ? 'timed out' : `exit ${exitCode ?? 'by signal'}`;
  return {
    mark: outcome === 'passed' ? 'good' : 'bad',
    command: command.join(' '),
    detail: `${ending} · ${formatDuration(durationMs)}`,
    evidence,
    output: outcome === 'passed' ? null : excerpt,
  };
}
