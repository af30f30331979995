// Which language server a worktree gets for each kind of file.
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import which from 'which';
import * as z from 'zod';
import type { LanguageSite } from '../core/front-end';
import { hasPython, hasTypeScript, PYRIGHT } from '../core/languages';
import { folderOf, upwardsFrom } from '../core/source-tree';

export interface ServerLaunch {
  name: string;
  command: string[];
  initializationOptions?: object;
  /** typescript-language-server answers only through a command of its own. */
  asksTsserver?: boolean;
}

export interface ServerKind {
  /** The language's id for each file ending. */
  languages: Record<string, string>;
  /** Called when the first file needs it, by which time the worktree has its packages. */
  launch(file: string): ServerLaunch | undefined;
}

const settingSchema = z
  .array(z.object({ command: z.array(z.string()).min(1), languages: z.record(z.string(), z.string()) }))
  .catch([]);
const TYPESCRIPT = {
  '.ts': 'typescript',
  '.mts': 'typescript',
  '.cts': 'typescript',
  '.tsx': 'typescriptreact',
  '.js': 'javascript',
  '.mjs': 'javascript',
  '.cjs': 'javascript',
  '.jsx': 'javascriptreact',
};

export function configuredServers(): z.infer<typeof settingSchema> {
  return settingSchema.parse(vscode.workspace.getConfiguration('mpl').get('languageServers'));
}

/** The user's own servers come first, so that they can replace ours. */
export function serverKinds(site: LanguageSite, extensionPath: string): ServerKind[] {
  const pyright = hasPython(site.tree) && which.sync(PYRIGHT, { nothrow: true, path: site.env.PATH ?? site.env.Path });
  return [
    ...configuredServers().map(({ command, languages }) => ({
      languages,
      launch: () => ({ name: path.basename(command[0] ?? ''), command }),
    })),
    ...(hasTypeScript(site.tree)
      ? [{ languages: TYPESCRIPT, launch: (file: string) => typeScriptServer(site, extensionPath, file) }]
      : []),
    ...(pyright
      ? [
          {
            languages: { '.py': 'python', '.pyi': 'python' },
            launch: () => ({ name: 'pyright', command: [pyright, '--stdio'] }),
          },
        ]
      : []),
  ];
}

/** On the project's own TypeScript, or else the editor's. */
function typeScriptServer({ worktree }: LanguageSite, extensionPath: string, file: string): ServerLaunch | undefined {
  const homes = [
    ...upwardsFrom(folderOf(file)).map((folder) => path.join(worktree, folder)),
    path.join(vscode.env.appRoot, 'extensions'),
  ];
  const home = homes
    .map((folder) => path.join(folder, 'node_modules', 'typescript'))
    .find((folder) => existsSync(path.join(folder, 'package.json')));
  if (home === undefined) return undefined;
  const { version } = z
    .object({ version: z.string() })
    .parse(JSON.parse(readFileSync(path.join(home, 'package.json'), 'utf8')));
  if (parseInt(version) >= 7)
    return {
      name: `tsc --lsp (TypeScript ${version})`,
      command: [process.execPath, path.join(home, 'bin', 'tsc'), '--lsp', '--stdio'],
    };
  return {
    name: `typescript-language-server (TypeScript ${version})`,
    command: [
      process.execPath,
      path.join(extensionPath, 'dist', 'typescript-language-server', 'lib', 'cli.mjs'),
      '--stdio',
    ],
    initializationOptions: {
      disableAutomaticTypingAcquisition: true,
      tsserver: { path: path.join(home, 'lib', 'tsserver.js'), useSyntaxServer: 'never' },
    },
    asksTsserver: true,
  };
}
