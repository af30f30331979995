// The gates, in reading order. They call no model.
import { planChecks } from '../checks/plan';
import { MplError } from '../core/errors';
import { describeCommand, describeEnding, judgeGate, type Check, type Finding, type Gates } from '../core/gates';
import type { ProjectFiles } from '../core/project-files';
import { takeBaseline, type Baseline } from './baseline';
import { readEdits } from './change';
import { assignRoles } from './file-roles';
import { runHard1 } from './hard1';
import { runHard2 } from './hard2';
import { runHard3 } from './hard3';
import { outputOf, type Inquiry } from './inquiry';
import { SetupFailure } from './lab';
import { parsePivotPoints } from './pivot-points';
import { readChange } from './reading';

export interface GateInput extends Omit<Inquiry, 'edits' | 'roleOf' | 'dropped' | 'baseline'> {
  files: ProjectFiles;
  /** The project's and the task's own, in the format of pivot-points.md. */
  pivotPoints: string;
  openedFolder: string;
}

export async function runGates(input: GateInput): Promise<Gates> {
  const { repository, work, trees, lab, base, checks } = input;
  const [edits, points, onChange] = await Promise.all([
    readEdits(repository, work),
    parsePivotPoints(input.pivotPoints),
    checksOnChange(input),
  ]);
  const baseline = await takeBaseline(lab, base, checks);
  const reportedTests = new Set(
    [...baseline.values()].flatMap(([run]) => run.tests?.flatMap(({ file }) => file ?? []) ?? []),
  );
  const dropped = checks.filter((check) => !onChange.some((other) => isSameJob(check, other)));
  const inquiry: Inquiry = {
    ...input,
    edits,
    baseline,
    dropped,
    roleOf: await assignRoles(trees.base, checks, reportedTests),
  };
  const reading = await readChange(inquiry);
  const plan = flagPlan(checks, onChange, dropped);
  reading.hard2.flags.push(...plan.hard2);

  const notRun = judgeGate(false);
  try {
    const { gate: hard1, isWorthTesting } = await runHard1(inquiry, [...reading.hard1, ...plan.hard1]);
    const hard2 = isWorthTesting ? await runHard2(inquiry, reading.hard2) : notRun;
    const hard3 = await runHard3(inquiry, points, reading.hard3);
    return withBaseRuns({ hard1, hard2, hard3, advisory: notRun }, baseline);
  } catch (error) {
    if (!(error instanceof SetupFailure)) throw error;
    const { result } = error.run;
    const failure = {
      message: `The change cannot be set up, as the base can: ${describeEnding(result, error.run)}.`,
      ...outputOf(error.run),
    };
    return {
      hard1: judgeGate(true, { checks: [result], failures: [failure] }),
      hard2: notRun,
      hard3: notRun,
      advisory: notRun,
    };
  }
}

/** Only to see which checks the change takes away or brings. None of them is run for being here. */
async function checksOnChange({ trees, openedFolder, files, checks }: GateInput): Promise<Check[]> {
  try {
    return await planChecks(trees.change, openedFolder, files);
  } catch (error) {
    // The change has broken a manifest, and running the base's checks will say so.
    if (error instanceof MplError) return checks;
    throw error;
  }
}

function flagPlan(checks: Check[], onChange: Check[], dropped: Check[]): Record<'hard1' | 'hard2', Finding[]> {
  const isFirst = (check: Check): boolean =>
    checks.length === 0 ||
    (check.kind === 'test' && !checks.some((other) => other.kind === 'test' && other.folder === check.folder));
  const flags = [
    ...dropped.map((check) => ({
      check,
      message: `The change takes away ${describeCommand(check)}. Is something as strict in its place?`,
    })),
    ...onChange.filter(isFirst).map((check) => ({
      check,
      message: `The change brings its own check, ${describeCommand(check)}, which MPL has not run. Is it a real one?`,
    })),
  ];
  const about = (tests: boolean): Finding[] =>
    flags.filter(({ check }) => (check.kind === 'test') === tests).map(({ message }) => ({ message }));
  return { hard1: about(false), hard2: about(true) };
}

function isSameJob(one: Check, other: Check): boolean {
  // A project that moves to another package manager keeps its scripts.
  const job = ({ kind, folder, command }: Check): string => [kind, folder, ...command.slice(1)].join(' ');
  return job(one) === job(other);
}

/** The base's runs are evidence too, wherever they were not simply green. */
function withBaseRuns(gates: Gates, baseline: Baseline): Gates {
  for (const [{ kind }, runs] of baseline) {
    const gate = gates[kind === 'test' ? 'hard2' : 'hard1'];
    if (gate.checks.length > 0 && runs[0].result.outcome !== 'passed')
      gate.checks = [...gate.checks, ...runs.map(({ result }) => result)];
  }
  return gates;
}
