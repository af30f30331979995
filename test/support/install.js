// Installs the real editor that the tests and `npm start` use, and other programs that are not on npm.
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
export function installCodeServer() {
  return installFromConda(`code-server-${CODE_SERVER_VERSION}`, [`code-server=${CODE_SERVER_VERSION}`]);
}

/** Resolves to the browser's program. */
export async function installChromium() {
  const found = await findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!found) await installFromDebian(['chromium', 'fonts-dejavu-core']);
  return found ?? which('chromium');
}

/** Resolves to the folder that holds the packages. */
export async function installFromConda(name, packages) {
  const folder = path.join(CACHE, name);
  const stamp = path.join(folder, '.installed');
  if (existsSync(stamp)) return folder;
  const conda = await findProgram('micromamba', 'mamba', 'conda');
  if (!conda) {
    throw new Error(
      `This needs ${packages.join(', ')} from conda-forge, and installing that needs micromamba, mamba or conda.\n` +
        'Install micromamba (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html), then run this again.',
    );
  }
  console.log(`Installing ${packages.join(', ')}…`);
  await execa(conda, [
    'create',
    '--yes',
    '--quiet',
    '--prefix',
    folder,
    '--override-channels',
    '--channel',
    'conda-forge',
    ...packages,
  ]);
  writeFileSync(stamp, '');
  return folder;
}

export async function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !(await findProgram('apt-get'))) {
    throw new Error(
      `This needs system packages that it cannot install. On Debian, run: sudo apt-get install ${packages.join(' ')}`,
    );
  }
  console.log(`Installing ${packages.join(', ')}…`);
  await execa('apt-get', ['update']);
  await execa('apt-get', ['install', '--yes', '--no-install-recommends', ...packages], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
}

async function findProgram(...names) {
  return (await Promise.all(names.map((name) => which(name, { nothrow: true })))).find(Boolean);
}
