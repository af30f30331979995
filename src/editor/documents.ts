// Read-only documents: a file as a task found or left it, and a check's evidence.
import * as vscode from 'vscode';
import type { Projects } from './projects';

export const SCHEME = 'mpl';

export interface DocumentAddress {
  /** The repository's `.git` folder. */
  project: string;
  /** The task's, or empty. */
  id: string;
  side: 'before' | 'after' | 'evidence';
  /** The commit that holds the file. Empty for evidence. */
  commit: string;
  /** Whether the review's lenses go on this side: the new one, or the old one of a deleted file. */
  reviewed: boolean;
  file: string;
}

/** Both sides of a file have the same path, or the editor would show the file as renamed. */
export function documentUri({ file, ...rest }: DocumentAddress): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: `/${file}`, query: JSON.stringify(rest) });
}

export function addressOf(uri: vscode.Uri | undefined): DocumentAddress | undefined {
  return uri?.scheme === SCHEME
    ? { ...(JSON.parse(uri.query) as DocumentAddress), file: uri.path.slice(1) }
    : undefined;
}

export function provideDocuments(projects: Projects): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent(uri) {
      const address = addressOf(uri);
      const controller = address && (await projects.controllerAt(address.project));
      if (!controller) return undefined;
      if (address.side === 'evidence') return controller.readEvidence(address.id, address.file);
      const text = (await controller.readFile(address.commit, address.file)) ?? '';
      return text.includes('\0') ? `A binary file, as it is ${address.side} the change.` : text;
    },
  });
}
