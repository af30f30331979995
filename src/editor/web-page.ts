import * as vscode from 'vscode';
import { intentSchema, type Intent } from '../protocol/dashboard';

/** A reviewer goes back and forth between a page and the diff, and loading it again takes a second. */
export function createPanel(viewType: string, title: string): vscode.WebviewPanel {
  return vscode.window.createWebviewPanel(viewType, title, vscode.ViewColumn.Active, { retainContextWhenHidden: true });
}

/** Loads MPL's page into a panel. The page holds no state of its own: it draws a model and sends intents. */
export function loadPage(
  panel: vscode.WebviewPanel,
  extensionUri: vscode.Uri,
  onIntent: (intent: Intent) => unknown,
): void {
  const { webview } = panel;
  const assets = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  const source = webview.cspSource;
  panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.onDidReceiveMessage((message) => onIntent(intentSchema.parse(message)));
  webview.html = `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${source}; style-src ${source}; font-src ${source}">
        <title>MPL</title>
        <link rel="stylesheet" href="${asset('main.css')}">
      </head>
      <body><script src="${asset('main.js')}"></script></body>
    </html>`;
}
