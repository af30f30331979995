import * as vscode from 'vscode';

interface GitApi {
  repositories: { rootUri: vscode.Uri }[];
  onDidOpenRepository: vscode.Event<{ rootUri: vscode.Uri }>;
}

const POOLED = /\/worktrees\/[\w-]+-[0-9a-f]{8}\/(work|plain|gate)-\d+$/;

/** The editor opens every worktree of a repository, and would count a session's edits among the user's changes. */
export async function hidePooledWorktrees({ subscriptions }: vscode.ExtensionContext): Promise<void> {
  const git = await vscode.extensions
    .getExtension<{ enabled: boolean; getAPI(version: 1): GitApi }>('vscode.git')
    ?.activate();
  if (!git?.enabled) return;
  const api = git.getAPI(1);
  const hide = ({ rootUri }: { rootUri: vscode.Uri }): void => {
    const isOpenedByUser = vscode.workspace.getWorkspaceFolder(rootUri) !== undefined;
    if (POOLED.test(rootUri.path) && !isOpenedByUser) void vscode.commands.executeCommand('git.close', rootUri);
  };
  subscriptions.push(api.onDidOpenRepository(hide));
  api.repositories.forEach(hide);
}
