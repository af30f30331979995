import { isDeepStrictEqual } from 'node:util';
import { MplError } from '../core/errors';
import { journalEntrySchema, type JournalEvent, type Legacy } from '../core/journal';
import { applyEntry, foldJournal } from '../core/fold';
import { newTask, summarize, type Ledger, type TaskState } from '../core/state';
import { isClosed, type TaskSpec, type TaskSummary } from '../core/task';
import { oneAtATime } from '../core/turns';
import { tryClaim, type Claim } from '../system/claims';
import { readBatched, writeJournal } from './batches';
import { logFeedback } from './feedback';
import type { Layout } from './layout';
import { asDamaged, readEntries, readQueue, saveSummary, stampOf } from './queue';
import { appendRecord, readRecords } from './records';
import { Views } from './views';

/** Only the task's holder may `restore` a journal. */
export async function readTask(layout: Layout, id: string, { restore = false } = {}): Promise<TaskState> {
  const file = layout.journal(id);
  const state = foldJournal(await readRecords(file, journalEntrySchema));
  if (state) return state;
  // A power cut can take a journal that was written in a batch and never added to. The batch has all that it held.
  const batched = (await readBatched(layout)).get(id);
  const first = batched && foldJournal(batched.entries);
  const listed = first && (await readQueue(layout)).find((task) => task.id === id);
  if (first && isDeepStrictEqual(summarize(first), listed)) {
    if (restore) writeJournal(layout, batched);
    return first;
  }
  throw new MplError(
    'environment',
    `The journal of task ${id} is missing from ${file}.`,
    `Any work that it did is on the branch mpl/${id}.`,
  );
}

/** The queue for deciding what a task builds on. A kill can come between a journal's record and its summary. */
export async function readCheckedQueue(layout: Layout): Promise<TaskSummary[]> {
  const tasks: TaskSummary[] = [];
  for (const { task, stamp } of await readEntries(layout)) {
    const isBehind = task.status !== 'queued' && !isClosed(task.status) && stamp !== (await stampOf(layout, task.id));
    tasks.push(isBehind ? await readTask(layout, task.id).then(summarize, () => asDamaged(task)) : task);
  }
  return tasks;
}

/** The right to write one task's journal. One process at a time has it. */
export class Journal implements Ledger {
  private readonly inTurn = oneAtATime();
  private readonly views = new Views();
  /** Whether the journal has grown since the queue was told of it. */
  private isAhead = false;

  private constructor(
    private readonly layout: Layout,
    private readonly claim: Claim,
    private current: TaskState,
  ) {}

  static async create(layout: Layout, spec: TaskSpec, legacy?: Legacy): Promise<Journal> {
    const claim = await tryClaim(layout.taskClaim(spec.id));
    if (!claim) throw new Error(`The new task id ${spec.id} is taken.`);
    const journal = new Journal(layout, claim, newTask(spec, new Date().toISOString(), legacy));
    await journal.append({ type: 'created', spec, legacy });
    return journal;
  }

  /** Undefined while another process, or another run in this one, holds the task. */
  static async open(layout: Layout, id: string): Promise<Journal | undefined> {
    const claim = await tryClaim(layout.taskClaim(id));
    if (!claim) return undefined;
    try {
      return new Journal(layout, claim, await readTask(layout, id, { restore: true }));
    } catch (error) {
      await claim.release();
      throw error;
    }
  }

  get state(): TaskState {
    return this.current;
  }

  /** Resolves once the event is on disk. Events are written in the order of the calls. */
  append(event: JournalEvent): Promise<void> {
    return this.inTurn(() => this.write(event));
  }

  async close(): Promise<void> {
    const settle = (): Promise<unknown> =>
      Promise.all([this.views.settled(), this.isAhead && saveSummary(this.layout, summarize(this.current))]);
    await this.inTurn(settle).finally(() => this.claim.release());
  }

  private async write(event: JournalEvent): Promise<void> {
    const entry = { at: new Date().toISOString(), ...event };
    const before = summarize(this.current);
    await appendRecord(this.layout.journal(before.id), entry);
    const feedback = logFeedback(this.layout, this.current, entry);
    this.current = applyEntry(this.current, entry);
    const after = summarize(this.current);
    this.isAhead = event.type !== 'created' && isDeepStrictEqual(before, after);
    await Promise.all([feedback, this.isAhead || saveSummary(this.layout, after)]);
    if (event.type !== 'spent') this.views.update(this.layout, this.current);
    // Whoever learns that a task rests, or asks, may open its files at once.
    if (event.type === 'stopped' || event.type === 'polled') await this.views.settled();
  }
}
