import type { Site } from './run';
import { TOOLCHAINS } from './toolchains';

/** What a session's own commands need in order to run the project's checks on the worktree, and quickly. */
export async function sessionEnvironment(site: Site, openedFolder: string): Promise<NodeJS.ProcessEnv> {
  const parts = await Promise.all(
    TOOLCHAINS.map(async (toolchain) => toolchain.sessionEnvironment?.(site, openedFolder)),
  );
  return parts.reduce<NodeJS.ProcessEnv>((all, part) => ({ ...all, ...part }), {});
}
