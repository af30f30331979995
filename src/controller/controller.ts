import { randomInt } from 'node:crypto';
import { MplError } from '../core/errors';
import type { FrontEnd } from '../core/front-end';
import type { Stop } from '../core/journal';
import type { TaskState } from '../core/state';
import { branchOf, readTaskText, type TaskSummary } from '../core/task';
import type { Verification } from '../core/verification';
import { listBranches } from '../git/bases';
import { patchOf } from '../git/changes';
import { branchTip, currentBranch, openRepository, readCommitted, type Repository } from '../git/repository';
import type { VerifyOptions } from '../pipeline/verify';
import { Journal } from '../store/journal';
import { Layout } from '../store/layout';
import { restoreViews } from '../store/views';
import { exists, readText } from '../system/files';
import { askHolder, decide, holding } from './decisions';
import { currentState, listTasks, resolveId } from './tasks';
import { Watch } from './watch';

export interface RunOptions {
  frontEnd: FrontEnd;
  /** Aborted when the front end is going away. The task then waits to be resumed. */
  signal?: AbortSignal;
  /** Called once the task is on disk and about to run. */
  onStart?: (state: TaskState) => void;
}

/** All that a front end can do with one project. A method that runs a task resolves when the task comes to rest. */
export class Controller {
  private constructor(
    readonly repository: Repository,
    readonly layout: Layout,
  ) {}

  static async open(folder: string): Promise<Controller> {
    const repository = await openRepository(folder);
    return new Controller(repository, new Layout(repository.root, repository.commonFolder));
  }

  list(): Promise<TaskSummary[]> {
    return listTasks(this.layout);
  }

  async show(id: string): Promise<TaskState> {
    const state = await currentState(this.layout, await resolveId(this.layout, id));
    await restoreViews(this.layout, state);
    const tip = state.status === 'review' ? await branchTip(this.repository, branchOf(state.spec.id)) : undefined;
    return tip === undefined || tip === state.work?.tip ? state : { ...state, isStale: true };
  }

  readEvidence(id: string, name: string): Promise<string | undefined> {
    return readText(this.layout.evidenceFile(id, name));
  }

  readFile(commit: string, file: string): Promise<string | undefined> {
    return readCommitted(this.repository, commit, file);
  }

  async readPatch({ work }: TaskState): Promise<string> {
    return work ? patchOf(this.repository, work) : '';
  }

  watch(onChange: () => void): Watch {
    return new Watch(this.layout, onChange);
  }

  async verify(options: VerifyOptions): Promise<Verification> {
    return (await import('../pipeline/verify')).verify(this.repository, this.layout, options);
  }

  /** Whether the files that were verified have changed since. */
  async isStale({ ref, work }: Verification): Promise<boolean> {
    return (await import('../git/trees')).hasMoved(this.repository, ref, work.tree);
  }

  branches(): Promise<string[]> {
    return listBranches(this.repository);
  }

  /** The branch that a new task would land on. */
  targetBranch(): Promise<string> {
    return currentBranch(this.repository);
  }

  async start(text: string, options: RunOptions): Promise<TaskState> {
    const wording = readTaskText(text);
    const target = await this.targetBranch();
    const spec = { ...wording, id: await this.newId(), hat: 'light' as const, target, folder: this.repository.folder };
    const journal = await Journal.create(this.layout, spec);
    return holding(this.layout, journal, () => this.run(journal, options));
  }

  async resume(id: string, options: RunOptions): Promise<TaskState> {
    return decide(this, await resolveId(this.layout, id), 'resume', (journal) => this.run(journal, options));
  }

  async approve(id: string, options: RunOptions, subject?: string): Promise<TaskState> {
    return decide(this, await resolveId(this.layout, id), 'approve', async (journal) => {
      await journal.append({ type: 'approval', subject: subject?.trim() || (journal.state.approval?.subject ?? null) });
      await this.run(journal, options);
    });
  }

  async reject(id: string, reason: string): Promise<TaskState> {
    if (reason.trim() === '')
      throw new MplError('usage', 'A rejection needs a reason.', 'Say what is wrong, or discard the task instead.');
    return this.close(id, 'reject', { status: 'rejected', reason: reason.trim() });
  }

  discard(id: string): Promise<TaskState> {
    return this.close(id, 'discard', { status: 'discarded' });
  }

  async cancel(id: string): Promise<TaskState> {
    await askHolder(this.layout, await resolveId(this.layout, id), { type: 'cancel' }, () => false);
    return this.close(id, 'cancel', { status: 'cancelled' });
  }

  /** Answers a task's open question. If no process is waiting for the answer, the task goes on in this one. */
  async answer(given: string, action: string, allow: boolean, options: RunOptions): Promise<TaskState> {
    const id = await resolveId(this.layout, given);
    const isAnswered = (state: TaskState): boolean => state.question?.action !== action;
    await askHolder(this.layout, id, { type: 'answer', action, allow }, isAnswered);
    const state = await this.show(id);
    if (isAnswered(state)) return state;
    return decide(this, id, 'resume', async (journal) => {
      await journal.append({ type: 'answered', action, allow });
      await this.run(journal, options);
    });
  }

  private async close(id: string, decision: 'reject' | 'discard' | 'cancel', stop: Stop): Promise<TaskState> {
    return decide(this, await resolveId(this.layout, id), decision, (journal) =>
      journal.append({ type: 'stopped', stop }),
    );
  }

  private async run(journal: Journal, { frontEnd, signal, onStart }: RunOptions): Promise<void> {
    onStart?.(journal.state);
    // Commands that only read never load the pipeline.
    const { supervise } = await import('./supervise');
    await supervise({ repository: this.repository, layout: this.layout, journal, frontEnd, signal });
  }

  private async newId(): Promise<string> {
    // It starts with a letter and has no vowels, so it is never a number or a word.
    const pick = (characters: string): string => characters.charAt(randomInt(characters.length));
    const id =
      pick('bcdfghjkmnpqrstvwxz') + Array.from({ length: 5 }, () => pick('bcdfghjkmnpqrstvwxz23456789')).join('');
    return (await exists(this.layout.task(id))) ? this.newId() : id;
  }
}
