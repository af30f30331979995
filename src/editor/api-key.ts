import * as vscode from 'vscode';

const SECRET = 'anthropicApiKey';

export async function readApiKey(secrets: vscode.SecretStorage): Promise<string | undefined> {
  return secrets.get(SECRET);
}

export async function setApiKey(secrets: vscode.SecretStorage): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: 'MPL: Set API Key',
    prompt:
      'An Anthropic API key, which is billed for scoring. Sessions still use Claude Code. Leave it empty to remove the key.',
    password: true,
    ignoreFocusOut: true,
  });
  const key = typed?.trim();
  if (key === undefined) return;
  await (key === '' ? secrets.delete(SECRET) : secrets.store(SECRET, key));
  vscode.window.setStatusBarMessage(key === '' ? 'The API key is removed' : 'The API key is stored', 4000);
}
