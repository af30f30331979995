import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../core/errors';
import type { LanguageService, LanguageSite } from '../core/front-end';
import type { WorktreeClient } from './language-client';
import { serverKinds, type ServerKind } from './language-servers';
import { showProblems } from './problems';

let log: vscode.LogOutputChannel | undefined;

/** Each server starts when a file first needs it. One that cannot start is logged, and the task goes on without. */
export function openLanguageService(site: LanguageSite, extensionPath: string): LanguageService {
  const kinds = serverKinds(site, extensionPath);
  const running = new Map<ServerKind, Promise<{ name: string; client: WorktreeClient } | undefined>>();
  const used = new Set<string>();
  const problems = vscode.languages.createDiagnosticCollection('mpl');
  let isClosed = false;
  const kindOf = (file: string): ServerKind | undefined =>
    kinds.find(({ languages }) => path.extname(file) in languages);

  async function start(kind: ServerKind, file: string): Promise<{ name: string; client: WorktreeClient } | undefined> {
    log ??= vscode.window.createOutputChannel('MPL Language Servers', { log: true });
    try {
      const launch = kind.launch(file);
      if (!launch) return undefined;
      const client = new (await import('./language-client')).WorktreeClient(launch, site, kind.languages, log);
      await client.start();
      return { name: launch.name, client };
    } catch (error) {
      return void log.error(messageOf(error));
    }
  }

  return {
    covers: (file) => !isClosed && kindOf(file) !== undefined,
    async diagnose(files, texts = new Map()) {
      const answers = kinds.map(async (kind) => {
        const own = files.filter((file) => kindOf(file) === kind);
        if (own[0] === undefined || isClosed) return [];
        if (!running.has(kind)) running.set(kind, start(kind, own[0]));
        const server = await running.get(kind);
        if (!server) return [];
        const found = await server.client.diagnose(own, texts).catch((error: unknown) => {
          log?.error(`${server.name}: ${messageOf(error)}`);
          throw error;
        });
        used.add(server.name);
        return found;
      });
      return (await Promise.all(answers)).flat();
    },
    publish: (found) => isClosed || showProblems(problems, site.worktree, found),
    used: () => [...used],
    close() {
      isClosed = true;
      problems.dispose();
      // A server that never finishes starting must not keep the task from ending.
      for (const starting of running.values()) void starting.then((server) => server?.client.stop());
      return Promise.resolve();
    },
  };
}
