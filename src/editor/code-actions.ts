import * as vscode from 'vscode';
import { excerpt, fenced, oneLine } from '../core/text';

const TODO = /(?:\/\/|#|\/\*|<!--|--|^\s*\*)\s*(?:TODO|FIXME|HACK|XXX)\b(?:\([^)]*\))?[:\s-]*(.*?)\s*(?:\*\/|-->)?$/;

/** Offers to queue a task from a diagnostic, a TODO comment or a selection. The user can change its words first. */
export function provideTaskActions(): vscode.Disposable {
  return vscode.languages.registerCodeActionsProvider(
    { scheme: 'file' },
    {
      provideCodeActions(document, range, { diagnostics, triggerKind }) {
        const folder = vscode.workspace.getWorkspaceFolder(document.uri);
        if (!folder) return [];
        const file = vscode.workspace.asRelativePath(document.uri, false);
        const action = (title: string, draft: string, about: vscode.Range, more = ''): vscode.CodeAction => {
          const code = fenced(
            excerpt(
              document.getText(about.isEmpty || about.isSingleLine ? document.lineAt(about.start).range : about),
              4000,
            ),
          );
          const context = `This is about ${file}:${about.start.line + 1}:\n${code}${more}`;
          const command = { title, command: 'mpl.addTask', arguments: [{ draft, context, folder: folder.uri.fsPath }] };
          return { title, command, kind: vscode.CodeActionKind.QuickFix };
        };
        const todo = TODO.exec(document.lineAt(range.start).text.slice(0, 1000))?.[1];
        return [
          ...diagnostics
            .slice(0, 1)
            .map((found) => action('Add an MPL Task to Fix This', `fix: ${oneLine(found.message, 200)}`, found.range)),
          ...(todo
            ? [action('Add an MPL Task from This TODO', todo, range, '\nRemove that comment once it is done.')]
            : []),
          // Every selection would otherwise light the bulb.
          ...(!range.isEmpty && triggerKind === vscode.CodeActionTriggerKind.Invoke
            ? [action('Add an MPL Task about the Selection', '', range)]
            : []),
        ];
      },
    },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
  );
}
