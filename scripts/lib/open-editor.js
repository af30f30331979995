import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliArgsFromVSCodeExecutablePath } from '@vscode/test-electron';
import { execa } from 'execa';
import { startCodeServer } from '../../test/support/code-server.js';
import { CACHE, desktopOptions, displayVariables, hasDisplay } from '../../test/support/install.js';
import { createProfile, VSIX } from '../../test/support/editor-profile.js';

/** Opens a folder in an editor that has mpl.vsix installed. Resolves when the window is closed, or on Ctrl-C. */
export async function openEditor({ folder, env, profile = path.join(CACHE, 'profile'), settings }) {
  const interrupted = new Promise((resolve) =>
    ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, resolve)),
  );
  if (hasDisplay()) {
    const program = await downloadAndUnzipVSCode(desktopOptions);
    const args = createProfile(profile, settings);
    const [cli] = resolveCliArgsFromVSCodeExecutablePath(program, { reuseMachineInstall: true });
    await execa(cli, [...args, '--install-extension', VSIX, '--force']);
    const editor = execa(program, [...args, folder], {
      env: { ...env, ...displayVariables() },
      extendEnv: false,
      reject: false,
    });
    await Promise.race([editor, interrupted]);
    editor.kill();
    return;
  }
  const password = randomBytes(9).toString('base64url');
  const server = await startCodeServer({ profile, env, settings, password, vsix: true });
  console.log(
    `\nOpen      ${server.urlFor(folder)}\nPassword  ${password}\n\nIt listens on this machine only. Press Ctrl-C to stop it.`,
  );
  await interrupted;
  await server.stop();
}
