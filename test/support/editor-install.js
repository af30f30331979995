// Installs the real editor that the tests and `npm start` use.
import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import envPaths from 'env-paths';
import { execa } from 'execa';
import which from 'which';

const CODE_SERVER_VERSION = '4.114.0';
const DISPLAY_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'];

export const CACHE = envPaths('mpl-dev', { suffix: '' }).cache;
export const desktopOptions = { version: '1.114.0', cachePath: path.join(CACHE, 'vscode') };

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

export function displayVariables() {
  return Object.fromEntries(
    DISPLAY_VARIABLES.filter((name) => process.env[name]).map((name) => [name, process.env[name]]),
  );
}

export async function installEditor() {
  try {
    await (hasDisplay()
      ? downloadAndUnzipVSCode(desktopOptions)
      : Promise.all([installCodeServer(), installChromium()]));
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
}

/** Resolves to the folder that holds code-server. */
export async function installCodeServer() {
  const folder = path.join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  const stamp = path.join(folder, '.installed');
  if (existsSync(stamp)) return folder;
  const conda = await findProgram('micromamba', 'mamba', 'conda');
  if (!conda) {
    throw new Error(
      'Without a display the editor is code-server from conda-forge, and installing it needs micromamba, mamba or conda.\n' +
        'Install micromamba (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html), then run this again.',
    );
  }
  console.log('Installing code-server…');
  await execa(conda, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    folder,
    '--override-channels',
    '--channel',
    'conda-forge',
    `code-server=${CODE_SERVER_VERSION}`,
  ]);
  writeFileSync(stamp, '');
  return folder;
}

/** Resolves to the browser's program. */
export async function installChromium() {
  const found = await findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (found) return found;
  if (process.getuid?.() !== 0 || !(await findProgram('apt-get'))) {
    throw new Error("The editor's tests need Chromium on the PATH. On Debian, run: sudo apt-get install chromium");
  }
  console.log('Installing Chromium…');
  await execa('apt-get', ['update']);
  await execa('apt-get', ['install', '--yes', '--no-install-recommends', 'chromium', 'fonts-dejavu-core'], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
  return which('chromium');
}

async function findProgram(...names) {
  return (await Promise.all(names.map((name) => which(name, { nothrow: true })))).find(Boolean);
}
