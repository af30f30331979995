// Proves a proposed check with Hard 3's own code: it fails on the rejected change, and passes on the target branch.
import { MplError } from '../core/errors';
import { describeFinding, type Finding } from '../core/gates';
import type { Work } from '../core/journal';
import { count, shortCommit } from '../core/text';
import { readEdits, type Edit } from '../gates/change';
import { runHard3 } from '../gates/hard3';
import type { Inquiry } from '../gates/inquiry';
import { matcher, needsJudgement, parsePivotPoints, type PivotPoint } from '../gates/pivot-points';
import { readBlobs } from '../git/blobs';
import { listFiles, type Repository } from '../git/repository';
import { sourceTreeAt } from '../workspace/source-tree';

const MAX_FILES = 20_000;
const BATCH = 200;
const SHOWN = 5;

export type Proof = { breaches: string[]; proof: string } | { disproof: string };

export interface Claim {
  /** One Pivot Point, in the format of pivot-points.md. */
  markdown: string;
  rejected: Work;
  target: { branch: string; commit: string };
}

export async function prove(
  repository: Repository,
  { markdown, rejected, target }: Claim,
  signal: AbortSignal,
): Promise<Proof> {
  try {
    const [point, ...others] = await parsePivotPoints(markdown);
    if (!point || others.length > 0 || needsJudgement(point) || point.commands.length > 0)
      return { disproof: 'It has no import, pattern or protected path to check.' };
    const breaches = await breachesOf(repository, point, await readEdits(repository, rejected), rejected);
    if (breaches.length === 0) return { disproof: 'It finds nothing wrong with the rejected change.' };

    const blobs = await listFiles(repository, target.commit);
    const isProtected = matcher(point.protectedPaths);
    const shielded = point.protectedPaths.length > 0 ? [...blobs.keys()].filter((file) => isProtected(file)).length : 0;
    if (shielded > blobs.size / 2)
      return { disproof: 'It protects most of the project, which no task could then change.' };

    // Protected files are bound to be on the branch: only a change can break that rule.
    const rule = { ...point, protectedPaths: [] };
    const isBound = matcher(point.paths);
    const files = needsJudgement(rule) ? [] : [...blobs].filter(([file]) => isBound(file));
    if (files.length > MAX_FILES) return { disproof: `It binds over ${MAX_FILES} files, too many to prove it on.` };
    for (let first = 0; first < files.length; first += BATCH) {
      signal.throwIfAborted();
      const edits = await asAdded(repository, files.slice(first, first + BATCH));
      const found = await breachesOf(repository, rule, edits, { base: target.commit, tip: target.commit });
      if (found.length > 0) return { disproof: `${target.branch} breaks it already:\n${found.join('\n')}` };
    }
    const looked = needsJudgement(rule)
      ? `it protects ${count(shielded, 'file')}`
      : `${count(files.length, 'file')} checked`;
    return {
      breaches,
      proof: `Passes on ${target.branch} at ${shortCommit(target.commit)}: ${looked}.`,
    };
  } catch (error) {
    // A pattern that is broken, or too slow.
    if (error instanceof MplError) return { disproof: error.message };
    throw error;
  }
}

async function breachesOf(
  repository: Repository,
  point: PivotPoint,
  edits: Edit[],
  { base, tip }: Pick<Work, 'base' | 'tip'>,
): Promise<string[]> {
  const trees = { base: await sourceTreeAt(repository, base), change: await sourceTreeAt(repository, tip) };
  // With no command to run, Hard 3 reads nothing else of an inquiry.
  const { failures } = await runHard3({ edits, trees } as Inquiry, [point], []);
  const brief = (finding: Finding): Finding => ({
    ...finding,
    message: finding.message.replace(`This breaks "${point.name}": `, ''),
  });
  return failures.slice(0, SHOWN).map(brief).map(describeFinding);
}

/** Hard 3 looks only at what a change adds, so a branch is put to it as if all its lines were new. */
async function asAdded(repository: Repository, files: [path: string, id: string][]): Promise<Edit[]> {
  const texts = await readBlobs(
    repository,
    files.map(([, id]) => id),
  );
  return files.map(([path, id]) => {
    const newText = texts.get(id);
    const added = (newText?.split('\n') ?? []).map((text, index) => ({ text, line: index + 1 }));
    const sides = { before: undefined, oldText: undefined, after: { mode: '100644', id }, newText };
    return { path, ...sides, hunks: () => [{ line: 1, removed: [], added }] };
  });
}
