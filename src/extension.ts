import type * as vscode from 'vscode';
import { offerCommandLine } from './editor/command-path';
import { registerCommands } from './editor/commands';
import { Dashboard } from './editor/dashboard';
import { provideDocuments } from './editor/documents';
import { createPhaseTree } from './editor/phase-tree';
import { providePlanLenses } from './editor/plan-lenses';
import { Projects } from './editor/projects';
import { createQueueTree } from './editor/queue-tree';
import { provideReviewLenses, trackReviewOnScreen } from './editor/review';
import { Runs } from './editor/runs';
import { hidePooledWorktrees } from './editor/source-control';
import { createStatusBar } from './editor/status-bar';
import { SessionTerminals } from './editor/terminals';
import { Verifier } from './editor/verifier';

let runs: Runs | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const projects = new Projects();
  const terminals = new SessionTerminals();
  const dashboard = new Dashboard(context.extensionUri, projects);
  runs = new Runs(projects, terminals, context);
  const verifier = new Verifier(context.extensionUri);
  context.subscriptions.push(
    projects,
    terminals,
    dashboard,
    verifier,
    createQueueTree(projects),
    createPhaseTree(projects),
    createStatusBar(projects),
    provideDocuments(projects),
    provideReviewLenses(projects),
    providePlanLenses(projects),
    trackReviewOnScreen(projects),
    registerCommands({ projects, runs, terminals, dashboard, verifier, secrets: context.secrets }),
    offerCommandLine(context),
  );
  void hidePooledWorktrees(context);
}

export async function deactivate(): Promise<void> {
  await runs?.stop();
}
