import * as vscode from 'vscode';
import type { Projects } from './projects';

/** Puts the question about a plan at the top of its file, where it covers nothing. */
export function providePlanLenses(projects: Projects): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(
    { scheme: 'file', pattern: '**/.mpl/tasks/*/decomposition.yaml' },
    {
      onDidChangeCodeLenses: projects.onDidChange,
      async provideCodeLenses({ uri }) {
        const task = await projects.find(uri.path.split('/').at(-2) ?? '');
        if (!task || !(await task.controller.show(task.id)).poll?.isAboutPlan) return [];
        const lens = (title: string, command: string, more?: object): vscode.CodeLens =>
          new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [{ id: task.id, ...more }] });
        return [
          lens('$(play)\u00a0Run the Plan', 'mpl.answer', { answers: ['1'] }),
          lens('Ask for Changes…', 'mpl.answer'),
          lens('Cancel the Task', 'mpl.cancel'),
        ];
      },
    },
  );
}
