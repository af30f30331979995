// Claude Code's sandbox, which keeps a command from writing outside the worktree whatever its code does.
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import type { SandboxSettings } from '@anthropic-ai/claude-agent-sdk/core';
import { oneLine } from '../core/text';
import { projectEnvironment } from '../system/environment';
import { runProcess } from '../system/processes';
import { findOwnProgram } from '../system/programs';

export interface Confines {
  worktree: string;
  /** Claude Code would let a worktree's commands write here, where the user's refs and MPL's records are. */
  gitFolder: string;
}

/** Compilers and test runners write here as they work. */
const CACHES =
  '.cache Library/Caches .npm .cargo/registry .cargo/git .cargo/.package-cache go/pkg .m2/repository .gradle .nuget/packages';
const TRIALS: Partial<Record<NodeJS.Platform, { needs: string[]; args: string[] }>> = {
  linux: {
    needs: ['bwrap', 'socat'],
    args: '--ro-bind / / --dev /dev --unshare-user --unshare-net --unshare-pid --proc /proc true'.split(' '),
  },
  darwin: { needs: ['sandbox-exec'], args: ['-p', '(version 1)(allow default)', '/usr/bin/true'] },
};

let trial: Promise<string | undefined> | undefined;

/** Undefined where there is no sandbox, which only the first caller is told. */
export async function sandboxFor(
  { worktree, gitFolder }: Confines,
  tell: (text: string) => void,
): Promise<SandboxSettings | undefined> {
  const isFirst = trial === undefined;
  const obstacle = await (trial ??= findSandboxObstacle());
  if (obstacle !== undefined) {
    if (isFirst) tell(`Commands run with the guard alone, without Claude Code's sandbox: ${obstacle}.`);
    return undefined;
  }
  return {
    enabled: true,
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: false,
    allowUnsandboxedCommands: true,
    // The guard rules on the network. A list of hosts here would shut out each project's own registry.
    network: { allowedDomains: ['*'], allowLocalBinding: true },
    filesystem: {
      allowWrite: [worktree, ...CACHES.split(' ').map((folder) => path.join(homedir(), folder))],
      denyWrite: [gitFolder],
    },
  };
}

/** Why there is no sandbox, if there is none. Containers and some distributions have the programs and forbid what they do, so it is tried. */
export async function findSandboxObstacle(): Promise<string | undefined> {
  if (process.env.MPL_SANDBOX === 'off') return 'MPL_SANDBOX is off';
  const { needs, args } = TRIALS[process.platform] ?? {};
  if (!needs || !args) return 'MPL does not use it on this system';
  const [program, ...others] = needs.map((name) => findOwnProgram(name));
  if (program === undefined || others.includes(undefined)) return `it needs ${needs.join(' and ')}`;
  const { exitCode, output } = await runProcess([program, ...args], {
    cwd: tmpdir(),
    env: projectEnvironment(),
    timeoutMs: 10_000,
    signal: new AbortController().signal,
  });
  return exitCode === 0 ? undefined : `it cannot start here (${oneLine(output, 200)})`;
}
