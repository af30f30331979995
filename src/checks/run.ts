import path from 'node:path';
import type { CheckResult } from '../core/gates';
import { excerpt } from '../core/text';
import { projectEnvironment } from '../system/environment';
import { exists } from '../system/files';
import { runProcess } from '../system/processes';

const TIMEOUT_MS = 30 * 60_000;
const EXCERPT_CHARACTERS = 6000;

export type Command = Pick<CheckResult, 'kind' | 'command' | 'folder'>;

export interface CommandRun {
  result: Omit<CheckResult, 'evidence'>;
  output: string;
}

/** Runs one of the project's commands in a worktree. Only exit code 0 within the time is a pass. */
export async function runCommand(check: Command, worktree: string, signal: AbortSignal): Promise<CommandRun> {
  const cwd = path.join(worktree, check.folder);
  const { exitCode, timedOut, output, durationMs } = (await exists(cwd))
    ? await runProcess(check.command, { cwd, env: projectEnvironment(), timeoutMs: TIMEOUT_MS, signal })
    : { exitCode: 1, timedOut: false, output: `The folder ${check.folder} no longer exists.`, durationMs: 0 };
  const outcome = timedOut ? 'timed-out' : exitCode === 0 ? 'passed' : 'failed';
  return {
    result: { ...check, outcome, exitCode, durationMs, excerpt: excerpt(output.trim(), EXCERPT_CHARACTERS) },
    output,
  };
}
