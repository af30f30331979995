import { failuresOf, flagsOf, verdictOf, type Finding } from '../core/gates';
import type { ChangedFile } from '../core/task';
import { count, shortCommit } from '../core/text';
import type { Verification } from '../core/verification';
import { gateViews, type GateView } from './gate-view';
import { VERDICT_STANDINGS, type Standing } from './marks';

/** A change with its evidence, whether it is a task's or anybody's. */
export interface ChangeView {
  gates: GateView[];
  flags: Finding[];
  files: ChangedFile[];
  /** What a reviewer should know that is neither a failure nor a flag. */
  notes: string[];
}

export interface VerificationView extends ChangeView, Standing {
  title: string;
  notice: string;
  tree: string;
}

export function verificationView(
  { ref, baseName, work, gates, notes }: Verification,
  isStale = false,
): VerificationView {
  const verdict = verdictOf(gates);
  const view = {
    title: `${ref ?? 'The working tree'} against ${baseName}${baseName.startsWith(shortCommit(work.base)) ? '' : ` (${shortCommit(work.base)})`}`,
    tree: work.tree,
    gates: gateViews(gates),
    flags: flagsOf(gates),
    files: work.files,
    notes,
  };
  if (isStale)
    return {
      ...view,
      mark: 'skipped',
      label: 'Stale',
      notice: `The files have changed since this was ${verdict}. Verify them again.`,
    };
  return {
    ...view,
    ...VERDICT_STANDINGS[verdict],
    notice:
      verdict === 'failed' ? `The change brings ${count(failuresOf(gates).length, 'failure')}.` : reviewNotice(view),
  };
}

/** What to say of a change in which nothing failed. */
export function reviewNotice({ flags, gates }: Pick<ChangeView, 'flags' | 'gates'>): string {
  if (flags.length > 0)
    return `Nothing newly fails, but there ${flags.length === 1 ? 'is' : 'are'} ${count(flags.length, 'flag')} for you to judge.`;
  return gates.some(({ checks }) => checks.length > 0)
    ? "MPL ran the project's checks on a clean checkout of this change, and nothing newly fails."
    : 'No code changed, and there was no check to run.';
}

export function verificationJson({ ref, work, gates, notes, evidenceFolder }: Verification): object {
  return {
    verdict: verdictOf(gates),
    gates,
    flags: flagsOf(gates),
    notes,
    ref,
    base: work.base,
    tree: work.tree,
    files: work.files,
    evidenceFolder,
  };
}
