import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..', '..');
export const CLI = path.join(ROOT, 'dist', 'cli.js');
export const EXAMPLE = path.join(ROOT, 'test', 'example');
export const CLAUDE = path.join(ROOT, 'node_modules', '@anthropic-ai', 'claude-code', 'bin', 'claude.exe');

const CLAUDE_NAME = /^claude(\.\w+)?$/i;
/** What programs need in order to start on Windows, and to trust a package registry. None of it is a secret. */
const PASSED_ON = ['SystemRoot', 'ComSpec', 'PATHEXT', 'TEMP', 'TMP', 'NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE'];

/** An environment built from nothing, in which the only Claude Code is the dev dependency and the only API is ours. */
export function scratchEnvironment(folder, modelUrl) {
  const home = path.join(folder, 'home');
  mkdirSync(home, { recursive: true });
  writeFileSync(
    path.join(home, '.gitconfig'),
    '[user]\nname = Test User\nemail = user@example.com\n[init]\ndefaultBranch = main\n',
  );
  return {
    ...Object.fromEntries(PASSED_ON.filter((name) => process.env[name]).map((name) => [name, process.env[name]])),
    PATH: pathWithoutClaude(folder),
    HOME: home,
    USERPROFILE: home,
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    npm_config_update_notifier: 'false',
    // Otherwise the editor takes its environment from a login shell, with that shell's PATH.
    VSCODE_CLI: '1',
    // A queue run asks the system to stay awake. Here there is no system to ask.
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${path.join(folder, 'no-bus')}`,
    MPL_HOME: path.join(folder, 'mpl home'),
    MPL_CLAUDE_PATH: CLAUDE,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    ANTHROPIC_API_KEY: 'not-a-real-key',
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
}

/** A folder that holds a `claude` may hold node too, so links to the rest of it stand in for it. */
function pathWithoutClaude(scratch) {
  const folders = [...new Set(process.env.PATH.split(path.delimiter))].filter(
    (folder) => existsSync(folder) && !folder.includes('node_modules'),
  );
  return folders
    .map((folder, index) => {
      const names = readdirSync(folder);
      if (!names.some((name) => CLAUDE_NAME.test(name))) return folder;
      const standIn = path.join(scratch, `path-${index}`);
      mkdirSync(standIn);
      if (process.platform === 'win32') return standIn;
      for (const name of names)
        if (!CLAUDE_NAME.test(name)) symlinkSync(path.resolve(folder, name), path.join(standIn, name));
      return standIn;
    })
    .join(path.delimiter);
}
