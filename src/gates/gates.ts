import { judgeGate, type Check, type CheckResult, type Finding, type Gates } from '../core/gates';
import type { Work } from '../core/journal';
import { changedLines, filesMatching } from '../git/changes';
import type { Repository } from '../git/repository';
import { changesCode, flagEditedChecks } from './flags';

export interface GateInput {
  repository: Repository;
  work: Work;
  /** Found on the base, never on the change. */
  checks: Check[];
  /** The install that the change's own packages needed, if it failed. */
  failedSetup: CheckResult | undefined;
  /** Runs a check on a clean checkout of the change. */
  run(check: Check): Promise<CheckResult>;
}

const CONFLICT_MARKER = '^(<<<<<<<|>>>>>>>) ';

export async function runGates(input: GateInput): Promise<Gates> {
  const { repository, work, checks, failedSetup } = input;
  const [markers, flags] = await Promise.all([
    findConflictMarkers(repository, work),
    flagEditedChecks(repository, work),
  ]);
  const building = checks.filter(({ kind }) => kind !== 'test');
  const testing = checks.filter(({ kind }) => kind === 'test');
  if (testing.length === 0 && changesCode(work)) {
    flags.push({ message: 'Code changed, and MPL found no tests to run. Does the change work?' });
  }

  const hard1 = judgeGate(failedSetup ? [failedSetup] : await runUntilFailure(building, input), markers);
  const hard2 = judgeGate(hard1.status === 'failed' ? [] : await runUntilFailure(testing, input), [], flags);
  return { hard1, hard2, hard3: judgeGate([]), advisory: judgeGate([]) };
}

async function runUntilFailure(checks: Check[], input: GateInput): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    results.push(await input.run(check));
    if (results.at(-1)?.outcome !== 'passed') break;
  }
  return results;
}

async function findConflictMarkers(repository: Repository, work: Work): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const file of await filesMatching(repository, work, CONFLICT_MARKER)) {
    const lines = await changedLines(repository, work, file);
    const marker = lines.find(
      ({ side, text }) => side === 'added' && new RegExp(CONFLICT_MARKER).test(text) && /HEAD|\(The task\)/.test(text),
    );
    if (marker) findings.push({ file, line: marker.line, message: 'A conflict marker is left here.' });
  }
  return findings;
}
