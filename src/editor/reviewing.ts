import * as vscode from 'vscode';
import { describeFinding } from '../core/gates';
import type { TaskState } from '../core/state';
import { count, oneLine, printable } from '../core/text';
import { addressOf } from './documents';
import type { ListedTask, Projects } from './projects';
import { openChanges, openCommittedFile, ownerOf } from './review';

/** A person's way through the tasks that wait for review. */
export class Reviewing {
  /** Versions of tasks whose flags have all been on the screen. */
  private readonly shown = new Set<string>();

  constructor(private readonly projects: Projects) {}

  noteShown({ spec, work, flags }: TaskState): void {
    this.shown.add(`${spec.id} ${work?.tip} ${flags.length}`);
  }

  /** False if the task has no change to show. */
  async open(task: ListedTask, file?: string, line?: number): Promise<boolean> {
    const [state] = await Promise.all([task.controller.show(task.id), this.projects.focus(task.id)]);
    const { work, flags } = state;
    if (!work?.files.length) return false;
    await (file === undefined ? openChanges(ownerOf(task), work) : openCommittedFile(ownerOf(task), work, file, line));
    // A flag with no place in the change has no thread.
    const inView = file === undefined ? work.files.map(({ path }) => path) : [file];
    if (flags.every((flag) => inView.includes(flag.file ?? ''))) this.noteShown(state);
    return true;
  }

  /** The task after this one, going round. Without one, the first. */
  next(after: string | undefined, leaving: string[] = []): ListedTask | undefined {
    const all = this.projects.forReview();
    const place = all.findIndex(({ id }) => id === after);
    return [...all.slice(place + 1), ...all.slice(0, place + 1)].find(({ id }) => !leaving.includes(id));
  }

  /** If a decision was made from the diff, the next task's takes its place. */
  moveOnFrom(ids: string[]): () => Promise<void> {
    const onScreen = addressOf(vscode.window.activeTextEditor?.document.uri)?.id ?? '';
    const tab = ids.includes(onScreen) ? vscode.window.tabGroups.activeTabGroup.activeTab : undefined;
    const wanted = this.next(onScreen, ids)?.id;
    return async () => {
      const task = this.projects.forReview().find(({ id }) => id === wanted) ?? this.next(undefined, ids);
      if (!tab || !task) return;
      await vscode.window.tabGroups.close(tab).then(undefined, () => undefined);
      await this.open(task);
    };
  }

  /** Names what must land with the chosen tasks, and shows flags that have not been seen. Resolves to all that is approved. */
  async confirm(chosen: ListedTask[]): Promise<string[] | undefined> {
    const [first] = chosen;
    if (!first) return undefined;
    const ids = chosen.map(({ id }) => id);
    const below = [...new Set(chosen.flatMap((task) => this.projects.queueOf(task).unlandedUnder(task)))].filter(
      ({ id, status }) => !ids.includes(id) && status === 'review',
    );
    const states = await Promise.all([...below.map(({ id }) => id), ...ids].map((id) => first.controller.show(id)));
    const unseen = states.filter(
      ({ spec, work, flags, status }) =>
        status === 'review' && flags.length > 0 && !this.shown.has(`${spec.id} ${work?.tip} ${flags.length}`),
    );
    const flags = unseen.flatMap((state) => state.flags);
    const parts = [
      below.length > 0 &&
        `It stacks on ${below.map(({ title }) => `"${title}"`).join(' and ')}, which must land with it.`,
      flags.length > 0 &&
        `${count(flags.length, 'flag')} to judge:\n${flags
          .slice(0, 12)
          .map((flag) => `• ${oneLine(describeFinding(flag), 240)}`)
          .join('\n')}`,
    ].filter(Boolean);
    const button = states.length > 1 ? `Approve All ${states.length}` : 'Approve';
    const question = `${states.some(({ work }) => work) ? 'Land' : 'Approve'} ${states.length > 1 ? count(states.length, 'task') : `"${printable(oneLine(first.title, 60))}"`}?`;
    const isAgreed =
      parts.length === 0 ||
      (await vscode.window.showWarningMessage(
        question,
        { modal: true, detail: printable(parts.join('\n\n')) },
        button,
      ));
    return isAgreed ? states.map(({ spec }) => spec.id) : undefined;
  }
}
