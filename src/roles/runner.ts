import type { Role } from '../claude/session';
import { describeCheck, describeFinding, failuresOf, type Check, type Gates } from '../core/gates';
import { runnerReportSchema, type RunnerReport, type TaskSpec } from '../core/task';
import type { Guidance } from './project-guidance';
import { renderPrompt } from './templates';

/** What a runner is told when its session starts. */
export interface Briefing {
  task: TaskSpec;
  cwd: string;
  checks: Check[];
  guidance: Guidance[];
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
  const checks = briefing.checks.map(({ command }) => command.join(' ').replace('npx --no -- ', 'npx '));
  const changedFiles = briefing.changedFiles.slice(0, 100).map((file) => up + file);
  const conflicts = briefing.conflicts.map((file) => up + file);
  return `MPL role=runner task=${briefing.task.id}\n\n${await renderPrompt('runner/task', { ...briefing, checks, changedFiles, conflicts })}`;
}

export function sendBackFailures(gates: Gates, fixLoop: number, fixLoops: number): Promise<string> {
  const { checks, findings } = failuresOf(gates);
  return renderPrompt('runner/failures', {
    fixLoop,
    fixLoops,
    checks: checks.map((check) => ({ ending: describeCheck(check), output: check.excerpt })),
    findings: findings.map(describeFinding),
  });
}

export function askForReport(): Promise<string> {
  return renderPrompt('runner/report');
}
