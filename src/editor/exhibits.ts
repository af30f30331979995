// Shows what a planning question is about, and puts that question in the way that suits it.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Person } from '../core/front-end';
import { KEEP_DRAFT, type Exhibit, type FileChange } from '../core/planning';
import { chooseDesign } from './design-preview';

const SCHEME = 'mpl-proposed';
const TITLE = 'Proposed change to the docs';

export class Exhibits implements vscode.Disposable {
  private current: Exhibit | undefined;
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.texts.get(uri.query),
  });

  constructor(private readonly root: string) {}

  async present(exhibit: Exhibit): Promise<void> {
    this.current = exhibit;
    // The terminal would take a third of the room.
    if (exhibit.kind !== 'draft') await vscode.commands.executeCommand('workbench.action.closePanel');
    if (exhibit.kind === 'changes') await this.showChanges(exhibit.changes);
  }

  around(person: Person): Person {
    return {
      ...person,
      answer: async (task, poll, signal) => {
        const exhibit = this.current;
        this.current = undefined;
        // A quick pick would cover the draft, which has its own button.
        if (exhibit?.kind === 'draft') return [KEEP_DRAFT.label];
        const chosen = exhibit?.kind === 'designs' ? await chooseDesign(exhibit.designs, signal) : undefined;
        const label = poll.questions[0]?.options[chosen ?? -1]?.label;
        if (label !== undefined) return [label];
        return signal.aborted ? undefined : person.answer(task, poll, signal).finally(closeChanges);
      },
    };
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async showChanges(changes: FileChange[]): Promise<void> {
    const uriOf = (file: string, text: string): vscode.Uri => {
      const query = crypto.randomUUID();
      this.texts.set(query, text.replace(/^\ufeff/, ''));
      return vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query });
    };
    const sides = changes.map(({ file, before, after }) => [
      vscode.Uri.file(path.join(this.root, file)),
      before === undefined ? undefined : uriOf(file, before),
      uriOf(file, after),
    ]);
    await vscode.commands.executeCommand('vscode.changes', TITLE, sides);
  }
}

async function closeChanges(): Promise<void> {
  const { all } = vscode.window.tabGroups;
  await vscode.window.tabGroups.close(all.flatMap(({ tabs }) => tabs).filter(({ label }) => label.startsWith(TITLE)));
}
