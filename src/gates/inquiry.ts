import type { Check, CheckResult, Finding } from '../core/gates';
import type { Work } from '../core/journal';
import type { TestCase } from '../core/results';
import type { SourceTree } from '../core/source-tree';
import { excerpt } from '../core/text';
import type { Repository } from '../git/repository';
import type { Baseline } from './baseline';
import type { Edit } from './change';
import type { RoleOf } from './file-roles';
import type { Lab, Run, Subject } from './lab';

/** What failed last time, by check: its tests, or none for a type check. A fix loop looks at these first. */
export type Suspects = Map<Check, TestCase[]>;

/** What the gates know of one change. */
export interface Inquiry {
  repository: Repository;
  work: Work;
  edits: Edit[];
  roleOf: RoleOf;
  trees: { base: SourceTree; change: SourceTree };
  base: Subject;
  change: Subject;
  /** From the base, never from the change. */
  checks: Check[];
  /** Those of them that the change no longer has. */
  dropped: Check[];
  baseline: Baseline;
  lab: Lab;
  suspects: Suspects;
  /** The task's words, if there is a task. */
  prompt: string;
}

/** A lab that also notes each run, as one gate's evidence. */
export function recording(lab: Lab, results: CheckResult[]): Lab {
  return {
    async run(...request) {
      const run = await lab.run(...request);
      results.push(run.result);
      return run;
    },
  };
}

export function outputOf({ output }: Run): Pick<Finding, 'detail'> {
  return { detail: excerpt(output.trim(), 4000) || undefined };
}
