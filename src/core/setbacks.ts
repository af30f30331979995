// What went wrong on a task's way, read from its steps.
import { describeFinding, failuresOf, type Finding } from './gates';
import type { Hat } from './hats';
import type { RoleName } from './journal';
import type { StepState, TaskState } from './state';
import { oneLine } from './text';

/** Something that a role must not do again. */
export interface NegativeConstraint {
  role: RoleName;
  cause: 'invalid' | 'repeated';
  /** The same whenever the same thing goes wrong. */
  about: string;
  text: string;
}

export function failuresIn({ record }: StepState): Finding[] {
  switch (record?.kind) {
    case 'gates':
      return failuresOf(record.result.gates);
    case 'judgement':
      return record.result.review.failures;
    case 'check':
      return record.result.failures;
    case 'join':
      return record.result.outcome === 'failed' ? record.result.failures : [];
    default:
      return [];
  }
}

/** Each return of work to a runner, from the gates, the review or a phase's checks, over all passes. */
export function fixesIn(steps: StepState[]): StepState[] {
  return steps.filter(({ kind, key }) => (kind === 'runner' || kind === 'todo') && /\/fix-[1-9]\d*\/\w+$/.test(key));
}

/** The hats that it has worn, in order. */
export function hatsOf({ steps }: TaskState): Hat[] {
  return steps.flatMap(({ record }) => (record?.kind === 'triage' ? [record.result.hat] : []));
}

export function hasEscalated({ steps }: TaskState): boolean {
  return steps.some(({ record }) => record?.kind === 'triage' && record.result.overruledBy === 'a circuit break');
}

/** Whether the work needed no fix, no second attempt and no higher hat. */
export function wentSmoothly(state: TaskState): boolean {
  const { steps, phases, verdict } = state;
  const wasBlocked = steps.some(
    ({ record }) => record?.kind === 'runner' && record.result.report?.outcome === 'blocked',
  );
  return (
    verdict !== 'failed' &&
    !wasBlocked &&
    fixesIn(steps).length === 0 &&
    phases.every(({ tried }) => tried.length === 0) &&
    !hasEscalated(state)
  );
}

export function negativeConstraintsOf({ steps, invalidReports }: TaskState): NegativeConstraint[] {
  const invalid = invalidReports.map(({ role, problem }): NegativeConstraint => ({
    role,
    cause: 'invalid',
    about: problem,
    text: `Do not give a report like one that was refused: ${problem}`,
  }));
  return [
    ...new Map([...invalid, ...repeatedFailures(steps)].map((one) => [`${one.role} ${one.about}`, one])).values(),
  ];
}

/** Failures that outlived a fix, each with the fixes that did not mend it. With `among`, only those that are there. */
export function repeatedFailures(steps: StepState[], among?: Finding[]): NegativeConstraint[] {
  const idOf = ({ about, file, message }: Finding): string => about ?? `${file} ${message}`;
  const lastTurns = new Map<string | undefined, { key: string; summary: string }>();
  const failures = new Map<string, { finding: Finding; turns: Map<string, string> }>();
  for (const step of steps) {
    const { record, phase, key } = step;
    if (record?.kind === 'runner' || record?.kind === 'todo')
      lastTurns.set(phase, { key, summary: record.result.report?.summary ?? '' });
    const turn = lastTurns.get(phase) ?? { key: '', summary: '' };
    for (const finding of failuresIn(step)) {
      const turns = failures.get(idOf(finding))?.turns ?? new Map<string, string>();
      failures.set(idOf(finding), { finding, turns: turns.set(turn.key, turn.summary) });
    }
  }
  const wanted = among && new Set(among.map(idOf));
  return [...failures]
    .filter(([about, { turns }]) => turns.size > 1 && (wanted?.has(about) ?? true))
    .slice(0, 3)
    .map(([about, { finding, turns }]) => {
      const fixes = [...new Set([...turns.values()].slice(1))].filter(Boolean).slice(-2);
      const tried = fixes.map(
        (summary) => `\nDo not count on this fix, which left it failing: ${oneLine(summary, 240)}`,
      );
      const text = `This failed ${turns.size} times: ${oneLine(describeFinding(finding), 300)}${tried.join('')}`;
      return { role: 'runner', cause: 'repeated', about, text };
    });
}
