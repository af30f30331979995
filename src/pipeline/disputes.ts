// A runner cannot edit an acceptance test. It may dispute one, and the reviewer rules.
import type { Finding } from '../core/gates';
import type { Turn } from '../core/journal';
import type { AcceptanceTest } from '../core/phase-results';
import type { Phase } from '../core/plan';
import { isOwnMistake } from '../gates/acceptance';
import { arbiter } from '../roles/reviewer';
import { quoteFailures } from '../roles/runner';
import { consulting } from './consultant';
import { brief } from './dossier';
import type { Workshop } from './run';

const MAX_DISPUTES = 3;

export interface Ruling {
  test: AcceptanceTest;
  testIsRight: boolean;
  why: string;
}

export interface Hearing {
  path: (string | number)[];
  turn: Turn;
  tests: AcceptanceTest[];
  /** The phase whose contract a test answers to. */
  phaseOf: (test: AcceptanceTest) => Phase | undefined;
  /** The phase in which the dispute arose, if it arose in one. */
  during?: string;
}

export async function ruleOnDisputes(
  workshop: Workshop,
  { path, turn, tests, phaseOf, during }: Hearing,
): Promise<Ruling[]> {
  const { work, report } = turn;
  const rulings: Ruling[] = [];
  for (const [index, { file, reason }] of (report?.disputes ?? []).slice(0, MAX_DISPUTES).entries()) {
    const test = tests.find((other) => `/${other.file}`.endsWith(`/${file}`) || file.endsWith(`/${other.file}`));
    if (!test) continue;
    const ruling = await consulting(workshop, { role: arbiter, phase: during, commit: work.tip }, (session) =>
      session.ask({
        path: [...path, 'dispute', index],
        inputs: [work.tree, file, reason],
        label: 'Disputed test',
        isOptional: true,
        brief: () =>
          brief(workshop, 'reviewer-dispute/task', { work, phase: phaseOf(test) }, { file: test.file, reason }),
        outcomeOf: ({ testIsRight }) => (testIsRight ? 'the test stands' : 'the test is wrong'),
      }),
    );
    rulings.push({ test, ...(ruling ?? { testIsRight: true, why: 'No ruling was given.' }) });
  }
  return rulings;
}

export function describeRulings(rulings: Ruling[], testIsRight: boolean): string[] {
  return rulings.filter((ruling) => ruling.testIsRight === testIsRight).map(({ test, why }) => `${test.file}: ${why}`);
}

/** Failures that no change to the code could mend: a slip inside a test, or its breaking the linter's rules. */
export function errorsInTests(failures: Finding[], files: string[]): string[] {
  const isTesters = ({ file = '', about, message, detail }: Finding): boolean =>
    files.includes(file) &&
    (detail === undefined
      ? // A compiler's complaint may be about the runner's signature.
        about === undefined &&
        !/^(TS(?!2304|6133|7006)\d+|This breaks|The acceptance test)|\[(attr-defined|call-arg|arg-type|import[\w-]*)\]$/.test(
          message,
        )
      : isOwnMistake(file, detail));
  return quoteFailures(failures.filter(isTesters));
}
