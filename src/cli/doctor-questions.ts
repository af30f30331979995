// A rehearsal's questions on a terminal, and the offer of one before a queue run.
import type { Controller, RunOptions } from '../controller/controller';
import type { Selection } from '../core/queue-run';
import { isFit, type Checkup } from '../core/doctor';
import { describePermissions } from '../core/guard';
import { count, printable } from '../core/text';
import { checkupText, conclusionOf } from '../protocol/doctor-view';
import { paintMark } from '../protocol/log-lines';
import { askYesOrNo, isPersonAtHand, paintFor, watchInTerminal } from './terminal';

/** Whoever starts a night's run may walk away at once. */
const PATIENCE_MS = 30_000;

type Reply = boolean | 'nobody' | 'interrupted';

/** Resolves to whether to go on with the run. With nobody at the terminal, or with `--yes`, it asks nothing. */
export async function offerRehearsal(controller: Controller, selection: Selection, run: RunOptions): Promise<boolean> {
  if (!isPersonAtHand()) return true;
  const { declineRehearsal, tasksToRehearse } = await import('../controller/doctor/night');
  const tasks = await tasksToRehearse(controller, selection);
  if (tasks.length === 0) return true;
  const about = `A rehearsal takes about a minute, and finds now what would stop ${count(tasks.length, 'task')} later.`;
  if (run.frontEnd.person === 'unattended') {
    process.stderr.write(`${about} Start one with: mpl doctor --rehearse\n`);
    return true;
  }
  const wanted = await ask(
    `${about}\nWith no answer in ${PATIENCE_MS / 1000} s, the queue starts.`,
    'Rehearse first?',
    PATIENCE_MS,
  );
  if (wanted === false) await declineRehearsal(controller, tasks);
  if (wanted !== true) return wanted !== 'interrupted';

  const { rehearse } = await import('../controller/doctor/rehearsal');
  const checkup = await rehearse(controller, selection, { ...run, ...watchInTerminal() });
  const paint = paintFor(process.stderr);
  const { mark, label } = conclusionOf(checkup, true);
  process.stderr.write(`\n${checkupText(checkup, paint)}\n\n${paintMark(paint, mark, label)}\n`);
  if ((await askAboutRefusals(controller, checkup, 4 * PATIENCE_MS)) === 'interrupted') return false;
  return isFit(checkup) || (await ask('', 'Run the queue all the same?', 4 * PATIENCE_MS)) === true;
}

export async function askAboutRefusals(controller: Controller, first: Checkup, patienceMs?: number): Promise<Reply> {
  const { allowRefusal } = await import('../controller/doctor/refusals');
  let checkup = first;
  for (const { command } of first.refusals) {
    const always = checkup.refusals.find((other) => other.command === command)?.always ?? [];
    if (always.length === 0) continue;
    const about = `${command}\nAllowing it remembers ${describePermissions(always)} for this project.`;
    const reply = await ask(about, 'Always allow it?', patienceMs);
    if (reply === true) checkup = await allowRefusal(controller, checkup, command);
    else process.stderr.write(`To allow it later: ${printable(allowLine(command))}\n`);
    if (typeof reply === 'string') return reply;
  }
  return true;
}

/** In single quotes, within which neither a POSIX shell nor PowerShell runs anything. */
export function allowLine(command: string): string {
  const quoted = process.platform === 'win32' ? command.replace(/['‘-‛]/g, '$&$&') : command.replaceAll("'", "'\\''");
  return `mpl permissions --allow '${quoted}'`;
}

async function ask(about: string, question: string, patienceMs?: number): Promise<Reply> {
  const late = patienceMs === undefined ? undefined : AbortSignal.timeout(patienceMs);
  return (await askYesOrNo(about, question, late)) ?? (late?.aborted ? 'nobody' : 'interrupted');
}
