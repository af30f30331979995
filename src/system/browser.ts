import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';

const ON_PATH = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser', 'microsoft-edge'];

/** The user's Chrome, Edge or Chromium: the one that CHROME_PATH names, else one where its installer puts it. */
export async function findBrowser(): Promise<string | undefined> {
  const { CHROME_PATH: named } = process.env;
  const found = await Promise.all((named ? [named] : usualPlaces()).map((place) => which(place, { nothrow: true })));
  return found.find((file) => file !== null);
}

function usualPlaces(): string[] {
  if (process.platform === 'darwin')
    return ['/', homedir()].flatMap((root) =>
      ['Google Chrome', 'Microsoft Edge', 'Chromium'].map((name) =>
        path.join(root, 'Applications', `${name}.app`, 'Contents', 'MacOS', name),
      ),
    );
  if (process.platform !== 'win32') return ON_PATH;
  return ['LOCALAPPDATA', 'PROGRAMFILES', 'PROGRAMFILES(X86)']
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((root) => [
      path.join(root, 'Google', 'Chrome', 'Application', 'chrome.exe'),
      path.join(root, 'Microsoft', 'Edge', 'Application', 'msedge.exe'),
    ]);
}
