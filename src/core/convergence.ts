// Whether fix loops are getting anywhere.
import { GATE_NAMES, type Finding, type Gates } from './gates';
import type { Settings } from './settings';

/** What fails after a round, by the gate that found it. */
export type Failing = Record<string, string[]>;

export type Trend = { is: 'progressing' | 'stagnating' } | { is: 'regressing'; best: number };

/** A gate that was not reached has cleared nothing, so it keeps what it had. */
export function failingAfter(gates: Gates, fromReview: Finding[], before: Failing = {}): Failing {
  const idOf = ({ about, file, message }: Finding): string => about ?? `${file} ${message}`;
  const byGate = GATE_NAMES.map((name) => {
    const { status, failures } = gates[name];
    return [name, status === 'not-run' ? (before[name] ?? []) : failures.map(idOf)] as const;
  });
  return { ...Object.fromEntries(byGate), review: fromReview.map(idOf) };
}

/** For each round, the share that passes of all that has failed at any point. */
export function passRates(rounds: Failing[]): number[] {
  const sets = rounds.map(idsOf);
  const all = new Set(sets.flatMap((set) => [...set])).size;
  return sets.map(({ size }) => (all === 0 ? 1 : 1 - size / all));
}

/** `rounds` starts with the result before the first fix loop. */
export function trendOf(rounds: Failing[], settings: Settings['convergence']): Trend {
  const { stagnation_window: span, min_improvement: gain, regression_threshold: fall } = settings;
  const rates = passRates(rounds);
  const recent = rates.slice(-span);
  const [now = 1, first = 1] = [recent.at(-1), recent[0]];
  if (Math.max(...recent) - now > fall + 1e-9) return { is: 'regressing', best: rates.lastIndexOf(Math.max(...rates)) };
  if (rounds.length <= span) return { is: 'progressing' };
  const last = idsOf(rounds.at(-1) ?? {});
  const hasCleared = [...idsOf(rounds.at(-span) ?? {})].some((id) => !last.has(id));
  return { is: now - first < gain && !hasCleared ? 'stagnating' : 'progressing' };
}

function idsOf(round: Failing): Set<string> {
  return new Set(Object.values(round).flat());
}
