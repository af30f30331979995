import path from 'node:path';
import type { Role } from '../claude/session';
import { describeCommand, describeFinding, failuresOf, type Check, type Gates } from '../core/gates';
import { runnerReportSchema, type RunnerReport, type TaskSpec } from '../core/task';
import type { Guidance } from './project-guidance';
import { renderPrompt } from './templates';

const FAILURES_IN_FULL = 6;

/** What a runner is told when its session starts. */
export interface Briefing {
  task: TaskSpec;
  cwd: string;
  checks: Check[];
  guidance: Guidance[];
  pivotPoints: string;
  recentSubjects: string[];
  /** Files that an earlier session on this task changed. */
  changedFiles: string[];
  conflicts: string[];
}

export async function runnerRole(): Promise<Role<RunnerReport>> {
  return {
    model: 'sonnet',
    tools: ['Read', 'Edit', 'Write', 'Bash', 'Grep', 'Glob'],
    systemPrompt: await renderPrompt('runner/system'),
    report: runnerReportSchema,
  };
}

export async function briefRunner(briefing: Briefing): Promise<string> {
  const up = '../'.repeat(briefing.task.folder.split('/').filter(Boolean).length);
  const checks = briefing.checks
    .filter(({ kind }) => kind !== 'setup')
    .slice(0, 30)
    .map((check) =>
      describeCommand({ ...check, folder: path.posix.relative(`/${briefing.task.folder}`, `/${check.folder}`) }),
    );
  const changedFiles = briefing.changedFiles.slice(0, 100).map((file) => up + file);
  const conflicts = briefing.conflicts.map((file) => up + file);
  return `MPL role=runner task=${briefing.task.id}\n\n${await renderPrompt('runner/task', { ...briefing, checks, changedFiles, conflicts })}`;
}

export function sendBackFailures(gates: Gates, fixLoop: number, fixLoops: number): Promise<string> {
  // Many failures often have one cause, so only the first few are given in full.
  const failures = failuresOf(gates).map((failure, index) =>
    [describeFinding(failure), index < FAILURES_IN_FULL && (failure.detail ?? failure.after)]
      .filter(Boolean)
      .join('\n'),
  );
  return renderPrompt('runner/failures', { fixLoop, fixLoops, failures });
}

export function tellOfErrors(errors: string[], more: number): Promise<string> {
  return renderPrompt('runner/errors', { errors, more });
}

export function askForReport(): Promise<string> {
  return renderPrompt('runner/report');
}
