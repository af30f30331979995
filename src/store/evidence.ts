import path from 'node:path';
import { writeFile } from 'atomically';
import { describeCommand, type CheckResult } from '../core/gates';

const RAN_ON: Record<CheckResult['on'], string> = {
  change: 'the change',
  base: 'the base',
  before: "the tester's tests, before the change",
  'base-tests': "the change's source, with the base's tests and test settings",
};

/** Stores one run of a check as a file that a person can read. */
export function saveEvidence(folder: string, result: CheckResult, output: string): Promise<void> {
  const header = [
    `Command: ${describeCommand(result)}`,
    `Ran on:  ${RAN_ON[result.on]}${result.again ? `, again for ${result.again === 'all' ? 'all tests' : 'what failed'}` : ''}`,
    `Tree:    ${result.tree}`,
    `Result:  ${result.outcome}, exit code ${result.exitCode ?? 'none'}, ${result.durationMs} ms`,
  ];
  return writeFile(path.join(folder, result.evidence), `${header.join('\n')}\n\n${output}`);
}
