// One project's memory, and the one way to change it.
import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { parseConfig } from '../checks/config';
import { emptyMemory, type Memory, type Update } from '../core/memory';
import type { Settings } from '../core/settings';
import type { TaskState } from '../core/state';
import { patchOf } from '../git/changes';
import type { Repository } from '../git/repository';
import { readTask } from '../store/journal';
import type { Layout } from '../store/layout';
import { describeDamage, MemoryFiles, readLines, writeLines } from '../store/memory';
import { readQueue } from '../store/queue';
import { listFolder } from '../system/files';
import { LearningsFile } from './learnings-file';
import { eventOf, taskRecordSchema } from './mplp';
import { isJudged, seenOf, takeOutcome } from './outcomes';
import { redactorFor, type Redact } from './secrets';
import { recordsOf } from './task-records';

const CAUGHT_UP_TASKS = 200;
const SEARCHED_CHARACTERS = 500_000;
const EXAMPLE_LINES = 400;
const EXAMPLE_CHARACTERS = 32_000;
/** Past so many in one change, as when a long file is first read, they are one event. */
const UPDATES_TOLD_APART = 20;

export interface Grounds {
  repository: Repository;
  layout: Layout;
  config: Pick<Settings, 'learning' | 'models'>;
  included: { redact: Redact };
}

export class Learner {
  readonly files: MemoryFiles;
  /** What was found damaged on the way. */
  readonly problems = new Set<string>();

  constructor(private readonly grounds: Grounds) {
    this.files = new MemoryFiles(grounds.layout);
  }

  async isOn(): Promise<boolean> {
    return this.grounds.config.learning.enabled && !(await this.files.isSwitchedOff());
  }

  /** As it was last saved. The caller must not change it. */
  async peek(): Promise<Memory> {
    const { value, damaged } = await this.files.peek();
    if (damaged.length > 0) this.problems.add(describeDamage(this.files.memory, damaged.length));
    return value;
  }

  redactorFor(source: unknown): Promise<Redact> {
    return redactorFor(source, this.grounds.included.redact);
  }

  /** `isAsked` is set where a person makes the change. */
  change(edit: (memory: Memory, at: string) => Update[] | Promise<Update[]>, isAsked = false): Promise<Update[]> {
    return this.files.locked(async () => {
      const at = new Date().toISOString();
      const [stored, learnings] = await Promise.all([this.files.read(), LearningsFile.open(this.files.learnings)]);
      const byHand = await learnings.takeIn(stored.value, (source) => this.redactorFor(source), at);
      const updates = await edit(stored.value, at);
      await learnings.writeOut(stored.value, isAsked);
      if (learnings.problem) this.problems.add(learnings.problem);
      await this.files.save(stored);
      const all = [
        ...(byHand.length > UPDATES_TOLD_APART ? [{ id: 'learnings.md', change: 'edited' }] : byHand),
        ...updates,
      ];
      await this.files.logUpdates(
        all.map(({ id, change, task }) =>
          eventOf('ModelUpdateApplied', randomUUID(), at, { subject: id, change, task_id: task }),
        ),
      );
      return updates;
    });
  }

  /** Takes in hand edits, and verdicts that were missed: a crash can come between a verdict and its capture. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    const { layout } = this.grounds;
    const [memory, learnings, tasks] = await Promise.all([
      this.peek(),
      LearningsFile.open(this.files.learnings),
      readQueue(layout),
    ]);
    if (learnings.problem) this.problems.add(learnings.problem);
    if (!learnings.isKnownTo(memory)) await this.change(() => []);
    const since = memory.starts[0]?.at ?? '';
    const known = new Set(memory.seen.flatMap(({ id, marks }) => (marks.includes('closed') ? [id] : [])));
    const missed = tasks
      .flatMap(({ id, status, branch, closedAt }) =>
        isJudged(status) && branch && closedAt && closedAt > since ? [{ id, closedAt }] : [],
      )
      .sort((one, other) => (one.closedAt < other.closedAt ? -1 : 1))
      .slice(-CAUGHT_UP_TASKS)
      .filter(({ id }) => !known.has(id));
    const passedOver: string[] = [];
    for (const { id } of missed) {
      signal?.throwIfAborted();
      const state = await readTask(layout, id).catch(() => undefined);
      if (!state || !(await this.capture(state))) passedOver.push(id);
    }
    if (passedOver.length > 0)
      await this.change((latest) => (passedOver.forEach((id) => seenOf(latest, id).marks.push('closed')), []));
  }

  /** Resolves to whether there was anything to learn. A task that waits has no outcome yet, and one that never ran has none. */
  async capture(state: TaskState): Promise<boolean> {
    const { spec, status, steps, work, files } = state;
    if (!parseConfig(files?.config ?? '').learning.enabled) return false;
    if (steps.length === 0 || status === 'waiting' || status === 'running' || status === 'queued') return false;
    const lines =
      work?.files.reduce((sum, file) => sum + (file.lines ? file.lines.added + file.lines.removed : Infinity), 0) ?? 0;
    const isExample = work && (status === 'approved' || status === 'rejected') && lines <= EXAMPLE_LINES;
    const { patch: whole, redact } = await this.redactorOf(
      isExample || status === 'rejected' ? state : { ...state, work: null },
    );
    const patch = isExample && whole.length <= EXAMPLE_CHARACTERS ? whole : '';
    await this.change(async (memory) => {
      const file = this.files.task(spec.id);
      const { value, damaged } = await readLines(file, taskRecordSchema);
      await writeLines(file, { value: recordsOf(state, patch, redact, value), damaged });
      return takeOutcome(memory, state, redact, this.grounds.config.models);
    });
    return true;
  }

  /** The lessons that a person wrote or edited stay. */
  async erase(): Promise<void> {
    const kept = emptyMemory();
    await this.change((memory) => {
      kept.lessons = memory.lessons = memory.lessons.filter(({ isYours }) => isYours);
      // These are hashes, by which another checkout's learnings.md is known to hold MPL's lines and not a person's.
      kept.files = memory.files;
      return [];
    }, true).catch(() => undefined);
    const { files } = this;
    await files.locked(async () => {
      // The time comes first, or catching up would learn it all again.
      await files.save({ value: { ...kept, starts: [{ id: 'erased', at: new Date().toISOString() }] }, damaged: [] });
      for (const name of await listFolder(files.folder))
        if (name !== path.basename(files.memory))
          await rm(path.join(files.folder, name), { recursive: true, force: true });
    });
  }

  /** Knows the secrets in a task's words and results, and in its change, which a person may quote. */
  async redactorOf(state: TaskState): Promise<{ patch: string; redact: Redact }> {
    const whole = state.work ? await patchOf(this.grounds.repository, state.work).catch(() => '') : '';
    const patch = whole.slice(0, SEARCHED_CHARACTERS);
    return { patch, redact: await this.redactorFor([{ ...state, files: null, briefings: null }, patch]) };
  }
}
