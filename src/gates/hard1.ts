// Hard 1: the build, the type check and the linter show no error that the base did not have.
import {
  describeCommand,
  describeEnding,
  judgeGate,
  noFindings,
  type Check,
  type CheckResult,
  type Finding,
  type Findings,
  type Gate,
} from '../core/gates';
import { succeeded } from '../core/results';
import { count } from '../core/text';
import { limitAfter, neverEnds } from './baseline';
import { addedLines, type Edit } from './change';
import { outputOf, recording, type Inquiry } from './inquiry';
import type { Run } from './lab';
import { pairProblems } from './old-problems';

export interface Hard1 {
  gate: Gate;
  /** False if running the tests would be a waste, as after a broken build. */
  isWorthTesting: boolean;
}

export async function runHard1(inquiry: Inquiry, flags: Finding[]): Promise<Hard1> {
  const { baseline, change, suspects, edits } = inquiry;
  const checks: CheckResult[] = [];
  const lab = recording(inquiry.lab, checks);
  const found: Findings = { ...noFindings(), failures: conflictMarkers(edits), flags: [...flags] };
  let oldErrors = 0;
  let isWorthTesting = found.failures.length === 0;
  for (const [check, [onBase]] of baseline) {
    if (check.kind === 'test' || inquiry.dropped.includes(check) || !isWorthTesting) continue;
    // An incremental compiler may fail the gate early, and only a run from nothing passes it.
    const quick = suspects.delete(check)
      ? compareRuns(check, onBase, await lab.run(change, check, { ...limitAfter(onBase), only: [] }), edits)
      : undefined;
    const result = quick?.failures.length
      ? quick
      : compareRuns(check, onBase, await lab.run(change, check, limitAfter(onBase)), edits);
    found.failures = found.failures.concat(
      result.failures.filter((failure) => !found.failures.some((other) => isSame(failure, other))),
    );
    found.flags.push(...result.flags);
    oldErrors += result.oldErrors;
    if (result.failures.length > 0 && check.kind === 'types') suspects.set(check, []);
    if (result.failures.length > 0 && (check.kind === 'build' || result === quick)) isWorthTesting = false;
  }
  const summary = [
    found.failures.length > 0 && count(found.failures.length, 'new error'),
    oldErrors > 0 && count(oldErrors, 'old error'),
  ]
    .filter(Boolean)
    .join(', ');
  return { gate: judgeGate(checks.length > 0, { ...found, summary, checks }), isWorthTesting };
}

export function compareRuns(check: Check, onBase: Run, run: Run, edits: Edit[]): Findings & { oldErrors: number } {
  const nothing = { ...noFindings(), oldErrors: 0 };
  if (succeeded(run)) return nothing;
  if (run.timedOut && onBase.timedOut) throw neverEnds(run);
  const { added, pairs } = pairProblems(onBase.problems, run.problems, edits);
  // A base that broke off before it listed any error may have had all of these.
  const isComparable = succeeded(onBase) || onBase.problems.length > 0;
  if (added.length > 0 && isComparable && !run.timedOut)
    return { ...nothing, oldErrors: pairs.length, failures: added };
  if (pairs.length > 0 && !run.timedOut) return { ...nothing, oldErrors: pairs.length };
  if (succeeded(onBase) || run.timedOut)
    return { ...nothing, failures: [{ message: `${describeEnding(check, run)}.`, ...outputOf(run) }] };
  const message = `${describeCommand(check)} fails on the base too, and MPL cannot tell its errors apart. Is this the same failure?`;
  return { ...nothing, flags: [{ message, ...outputOf(run) }] };
}

function conflictMarkers(edits: Edit[]): Finding[] {
  const isMarker = /^(<{7} HEAD|>{7} \w+ \(The task\))$/m;
  return edits.flatMap((edit) => {
    const marker = isMarker.test(edit.newText ?? '') && addedLines(edit).find(({ text }) => isMarker.test(text));
    return marker ? [{ file: edit.path, line: marker.line, message: 'A conflict marker is left here.' }] : [];
  });
}

function isSame(one: Finding, other: Finding): boolean {
  return one.file === other.file && one.line === other.line && one.message === other.message;
}
