// When a task that Claude has failed tries again by itself.
import { setTimeout as delay } from 'node:timers/promises';
import { ClaudeFault } from '../core/errors';
import { clockTime } from '../core/limits';
import type { Layout } from '../store/layout';
import { readUsageWait, saveUsageWait } from '../store/usage-limit';

/** Claude Code has tried several times itself before MPL hears of a fault. */
export const RETRY_DELAYS_MS = [1000, 5000];
/** Where Claude names no time for the reset. About six hours in all, which is more than its shortest window. */
const GUESSES_MINUTES = [1, 2, 5, 10, 20, ...Array<number>(11).fill(30)];
/** A wait that ended longer ago than this was for an earlier limit. */
const SAME_LIMIT_MS = 10 * 60_000;
/** The two clocks may differ a little. */
const MARGIN_MS = 2000;

/** Has all work wait for the reset. Resolves to a fault that no wait will mend, once the guesses have run out.
 * A limit that comes after Claude has answered is a new one. */
export async function noteUsageLimit(
  layout: Layout,
  { problem, resetsAt = 0 }: ClaudeFault,
  wasAnswered: boolean,
): Promise<ClaudeFault | undefined> {
  const [earlier, now] = [await readUsageWait(layout), Date.now()];
  if (resetsAt > now) return void (await saveUsageWait(layout, { until: resetsAt + MARGIN_MS, guesses: 0 }));
  if (earlier && earlier.until > now) return undefined;
  const guesses = earlier && !wasAnswered && now - earlier.until < SAME_LIMIT_MS ? earlier.guesses : 0;
  const minutes = GUESSES_MINUTES[guesses];
  if (minutes === undefined)
    return new ClaudeFault('account', `${problem} It has not lifted in six hours.`, 'Resume the task when it has.');
  return void (await saveUsageWait(layout, { until: now + minutes * 60_000, guesses: guesses + 1 }));
}

/** What to say while work waits for the usage limit, if it has to. */
export async function describeUsageWait(layout: Layout): Promise<string | undefined> {
  const wait = await readUsageWait(layout);
  if (!wait || wait.until <= Date.now()) return undefined;
  const then = wait.guesses > 0 ? 'MPL tries again' : 'Work goes on by itself';
  return `Claude's usage limit was reached. ${then} at ${clockTime(wait.until)}. To try sooner, run "mpl resume --now".`;
}

/** It goes by the wall clock, which runs on through a sleep, and by the file, which another process may clear. */
export async function waitForReset(layout: Layout, signal: AbortSignal): Promise<void> {
  while (((await readUsageWait(layout))?.until ?? 0) > Date.now()) await delay(1000, undefined, { signal });
}
