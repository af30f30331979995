// Queue runs from outside: their report, stopping one, going on with one, and running one in the background.
import { spawn } from 'node:child_process';
import { mkdir, open } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { MplError } from '../core/errors';
import { readStopTime } from '../core/limits';
import type { Orders, QueueRun } from '../core/queue-run';
import type { TaskSummary } from '../core/task';
import { excerpt } from '../core/text';
import { morningReport, type MorningReport } from '../protocol/morning-report';
import type { Layout } from '../store/layout';
import { readQueue } from '../store/queue';
import { QueueRuns } from '../store/queue-runs';
import { isHeld } from '../system/claims';
import { packageFile, readText } from '../system/files';
import type { Records } from './decisions';
import { currentState } from './tasks';

export { clearUsageWait } from '../store/usage-limit';

const PATIENCE_MS = 30_000;
const LISTED_DEPENDENTS = 200;

export async function reportOn(layout: Layout, run: QueueRun & { isLive: boolean }): Promise<MorningReport> {
  const tasks = await readQueue(layout);
  const behind = tasks
    .filter(({ id, waitsOn }) => waitsOn === 'dependency' && !run.tasks.has(id))
    .slice(0, LISTED_DEPENDENTS);
  const ids = [...run.tasks.keys(), ...behind.map(({ id }) => id)];
  // A damaged journal shows in the queue, and must not hide the rest of the night.
  const states = await Promise.all(ids.map((id) => currentState(layout, id).catch(() => [])));
  return morningReport(run, states.flat(), tasks.filter(({ status }) => status === 'queued').length);
}

/** Of the latest run that had anything to do. A single task that was run since does not hide it. */
export async function latestReport({ layout }: Records): Promise<MorningReport | null> {
  const runs = (await new QueueRuns(layout).recent()).filter(
    ({ isLive, tasks, ending }) => isLive || tasks.size > 0 || ending?.why === 'fault',
  );
  const run = runs.find(({ terms }) => !terms.selection.isSingle) ?? runs[0];
  return run ? reportOn(layout, run) : null;
}

export async function liveRuns({ layout }: Records): Promise<QueueRun[]> {
  return (await new QueueRuns(layout).recent()).filter(({ isLive }) => isLive);
}

/** Those that some process has in hand. */
export async function heldTasks({ layout }: Records, tasks: TaskSummary[]): Promise<TaskSummary[]> {
  const held = await Promise.all(tasks.map(({ id }) => isHeld(layout.taskClaim(id))));
  return tasks.filter((_, index) => held[index]);
}

/** In whichever process they are. Resolves to how many there were, once they have ended. */
export async function stopQueueRuns(records: Records): Promise<number> {
  const runs = await liveRuns(records);
  await Promise.all(runs.map(({ id }) => new QueueRuns(records.layout).askToStop(id)));
  const haveEnded = async (): Promise<boolean> =>
    !(await liveRuns(records)).some(({ id }) => runs.some((run) => run.id === id));
  if (await comesTrue(haveEnded)) return runs.length;
  throw new MplError(
    'environment',
    'The process that runs the queue does not answer.',
    'If it is suspended, bring it back or end it.',
  );
}

/** How to go on with the latest run, if it did not finish. With `waiting`, only if the run would take that task up. */
export async function unfinishedRun(
  { layout }: Records,
  waiting?: TaskSummary,
): Promise<{ orders: Orders; isUnattended: boolean } | undefined> {
  const run = await new QueueRuns(layout).latestNight();
  if (!run || run.isLive || run.ending?.why === 'done') return undefined;
  if (waiting && !(run.tasks.has(waiting.id) && ['resume', 'claude', 'environment'].includes(waiting.waitsOn ?? '')))
    return undefined;
  const { selection, allowance, isUnattended } = run.terms;
  const until = run.terms.until !== null && Date.parse(run.terms.until) > Date.now() ? run.terms.until : undefined;
  const finished = (await readQueue(layout)).filter(
    ({ id, status }) => run.tasks.has(id) && status !== 'waiting' && status !== 'running',
  );
  const top = selection.top === undefined ? undefined : selection.top - finished.length;
  if (top !== undefined && top <= 0) return undefined;
  return {
    isUnattended,
    orders: { ...selection, top, until, maxTokens: allowance.tokens, maxCostUsd: allowance.costUsd },
  };
}

/** Starts an unattended run in a process that outlives this one. Resolves once it has begun. */
export async function runInBackground(
  records: Records,
  orders: Orders,
  claudePath?: string,
): Promise<{ pid: number | undefined; log: string }> {
  const { repository, layout } = records;
  const runs = new QueueRuns(layout);
  const { top, goal, milestone, maxTokens, maxCostUsd } = orders;
  const until = orders.until === undefined ? undefined : readStopTime(orders.until, new Date()).toISOString();
  const flags = Object.entries({ top, goal, milestone, until, 'max-tokens': maxTokens, 'max-cost': maxCostUsd });
  const args = [
    'autonext',
    '--yes',
    ...flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}=${value}`])),
  ];
  const since = new Date().toISOString();
  await mkdir(path.dirname(runs.backgroundLog), { recursive: true });
  const log = await open(runs.backgroundLog, (await liveRuns(records)).length > 0 ? 'a' : 'w');
  const child = spawn(process.execPath, [packageFile('dist', 'cli.js'), ...args], {
    cwd: path.join(repository.root, repository.folder),
    // In the editor, this process is the editor's own program.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...(claudePath && { MPL_CLAUDE_PATH: claudePath }) },
    stdio: ['ignore', log.fd, log.fd],
    detached: true,
    windowsHide: true,
  });
  let hasEnded = false;
  child
    .on('error', () => (hasEnded = true))
    .on('exit', () => (hasEnded = true))
    .unref();
  await log.close();
  const hasBegun = async (): Promise<boolean> => (await runs.recent()).some(({ lastAt }) => lastAt >= since);
  await comesTrue(async () => hasEnded || (await hasBegun()));
  if (await hasBegun()) return { pid: child.pid, log: runs.backgroundLog };
  const said = excerpt((await readText(runs.backgroundLog)) ?? '', 1000).trim();
  throw new MplError(
    'environment',
    `The queue did not start in the background:\n${said}`,
    'Mend that, then try again.',
  );
}

async function comesTrue(test: () => Promise<boolean>): Promise<boolean> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await delay(100))
    if (await test()) return true;
  return false;
}
