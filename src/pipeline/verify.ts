// The gates alone, on anybody's change. No model takes part, and no task is stored.
import type { LiveEvent } from '../core/front-end';
import type { Work } from '../core/journal';
import { PROJECT_FILES } from '../core/project-files';
import type { Verification, VerifyRequest } from '../core/verification';
import { findCommit, forkPoint, mainBranch, resolveCommit } from '../git/bases';
import { describeWork } from '../git/changes';
import { commitTree, emptyCommit } from '../git/checkpoints';
import type { Repository } from '../git/repository';
import { workingTree } from '../git/trees';
import { trim } from '../store/cache';
import type { Layout } from '../store/layout';
import { loadProject } from '../workspace/project';
import { currentProjectFiles, projectFilesIn } from '../workspace/project-files';
import { sourceTreeAt } from '../workspace/source-tree';
import { Checker } from './checker';

export interface VerifyOptions extends VerifyRequest {
  signal: AbortSignal;
  show: (event: LiveEvent) => void;
}

export async function verify(
  repository: Repository,
  layout: Layout,
  { ref, base, fresh = false, signal, show }: VerifyOptions,
): Promise<Verification> {
  const { work, baseName } = await findChange(repository, { ref, base });
  const [committed, current] = await Promise.all([
    sourceTreeAt(repository, work.base).then(projectFilesIn),
    currentProjectFiles(repository.root),
  ]);

  const differing = (Object.keys(PROJECT_FILES) as (keyof typeof PROJECT_FILES)[]).filter(
    (name) => committed[name] !== current[name],
  );
  const notes = [
    ...(work.files.length === 0
      ? [`Nothing differs from ${baseName}, so this is how that stands. To check its last commit, use the base HEAD~1.`]
      : []),
    ...differing.map((name) => `Your ${PROJECT_FILES[name]} differs from the base's. The base's was used.`),
  ];
  const evidenceFolder = layout.cache('evidence');
  await trim(evidenceFolder);
  const checker = new Checker({
    project: await loadProject(repository, layout, repository.folder, committed),
    evidenceFolder,
    fresh,
    signal,
    show,
  });
  try {
    return { ref: ref ?? null, baseName, work, gates: (await checker.check(work)).gates, notes, evidenceFolder };
  } finally {
    await checker.close();
  }
}

/** A ref or the working tree, from where it left its base. */
export async function findChange(
  repository: Repository,
  { ref, base }: VerifyRequest,
): Promise<{ work: Work; baseName: string }> {
  const [head, tree] = await Promise.all(
    ref === undefined ? [findCommit(repository, 'HEAD'), workingTree(repository)] : [resolveCommit(repository, ref)],
  );
  const baseName = head === undefined ? 'an empty repository' : (base ?? (await mainBranch(repository)));
  const fork = head === undefined ? await emptyCommit(repository) : await forkPoint(repository, head, baseName);
  const tip =
    tree === undefined ? (head ?? fork) : await commitTree(repository, tree, [head ?? fork], 'The working tree');
  return { baseName, work: await describeWork(repository, fork, tip) };
}
