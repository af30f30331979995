import { MplError } from '../core/errors';
import { git, tryGit } from './git';
import type { Repository } from './repository';

export async function findCommit({ root }: Repository, ref: string): Promise<string | undefined> {
  const found = await tryGit(root, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]);
  return found.ok ? found.stdout : undefined;
}

/** Takes a branch that only the remote has, too, as in a CI job's clone. */
export async function resolveCommit(repository: Repository, ref: string): Promise<string> {
  const commit = (await findCommit(repository, ref)) ?? (await findCommit(repository, `origin/${ref}`));
  if (commit !== undefined) return commit;
  throw new MplError('usage', `There is no branch, tag or commit "${ref}".`, 'Check its spelling, or fetch it first.');
}

export async function mainBranch(repository: Repository): Promise<string> {
  const remote = await tryGit(repository.root, ['symbolic-ref', '--quiet', '--short', 'refs/remotes/origin/HEAD']);
  const names = [...(remote.ok ? [remote.stdout.replace(/^origin\//, '')] : []), 'main', 'master', 'trunk'];
  for (const name of names.flatMap((local) => [local, `origin/${local}`]))
    if (await findCommit(repository, name)) return name;
  const [only, ...others] = await listBranches(repository);
  if (only !== undefined && others.length === 0) return only;
  throw new MplError(
    'usage',
    'MPL cannot tell which is the main branch.',
    'Name the base, as with "mpl verify --base develop".',
  );
}

/** Local and remote branches, the latest first. */
export async function listBranches({ root }: Repository): Promise<string[]> {
  const refs = await git(root, [
    'for-each-ref',
    '--sort=-committerdate',
    '--format=%(if)%(symref)%(then)%(else)%(refname:short)%(end)',
    'refs/heads',
    'refs/remotes',
  ]);
  return refs.split('\n').filter(Boolean);
}

/** Where a commit left a base. */
export async function forkPoint(repository: Repository, commit: string, base: string): Promise<string> {
  const found = await tryGit(repository.root, ['merge-base', commit, await resolveCommit(repository, base)]);
  if (found.ok) return found.stdout;
  throw new MplError(
    'usage',
    `The change shares no history with ${base}.`,
    'If this is a shallow clone, run "git fetch --unshallow". Otherwise name another base.',
  );
}
