// How package managers start other programs: their own launchers, installed tools, and named scripts.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { upwardsFrom } from '../../core/source-tree';
import { isInside } from '../../system/files';
import { mentions, phrasesOf, readArguments, subcommandPlaces } from '../arguments';
import { START, table, type Call, type Effect } from '../effects';
import { isThere, orNothing } from '../paths';
import { TOOLS } from './tools';

/** The subcommands after which a program comes. `fetches` are those that download one that is not installed. */
const LAUNCHERS = table<{ runs?: string; fetches?: string }>({
  'npx bunx pnpx uvx': { fetches: '' },
  npm: { fetches: 'exec|x' },
  'pnpm yarn': { runs: 'exec', fetches: 'dlx' },
  bun: { fetches: 'x' },
  uv: { runs: 'run', fetches: 'tool run' },
  pipx: { fetches: 'run' },
  'poetry pipenv pdm hatch rye pixi conda mamba micromamba': { runs: 'run' },
  'bundle bundler composer stack cabal lerna opam': { runs: 'exec' },
});
/** Arguments, one a line, after which the rest is a command. For yarn, that may be one of its own. */
const PASSES_ON = table({
  yarn: /^(workspace\n.*\n|workspaces\nforeach\n(-.*\n)*|(?=node\n))/,
  rustup: /^run\n(-.*\n)*.*\n/,
  'mise tox': /^(exec|x)\n(.*\n)*?--\n/,
});
const FOLDERS = '-C --dir --cwd --directory';
const VALUED = `${FOLDERS} -p --package -c --call -w --workspace --prefix --filter -F --with --with-editable --with-requirements
  --from --python --project --extra --group --only-group --no-group --env-file --index --spec -n --name -e --scope`;
const PROGRAM_FOLDERS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts', 'vendor/bin'];
const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()) });

/** Undefined if the command starts no other program by name. */
export function launched(call: Call): Effect[] | undefined {
  const { program, args } = call;
  const [passing] = PASSES_ON.get(program)?.exec(args.map((arg) => `${arg}\n`).join('')) ?? [];
  if (passing !== undefined) {
    const rest = args.slice(passing.split('\n').length - 1);
    const words = program === 'yarn' && passing !== '' ? [program, ...rest] : rest;
    return [START, ...mentions(args.slice(0, args.length - rest.length)), { kind: 'run', words, isProjects: true }];
  }
  const { runs, fetches } = LAUNCHERS.get(program) ?? {};
  for (const place of fetches === '' ? [0] : subcommandPlaces(args)) {
    const isAt = (verbs: string | undefined): string | undefined =>
      verbs
        ?.split('|')
        .find((verb) => verb === '' || args.slice(place, place + verb.split(' ').length).join(' ') === verb);
    const verb = isAt(runs) ?? isAt(fetches) ?? (runsToolByName(call, args[place] ?? '') ? '' : undefined);
    if (verb === undefined) continue;
    const rest = args.slice(verb === '' ? place : place + verb.split(' ').length);
    const { operands, values, has } = readArguments(rest, VALUED, true);
    const own = [...args.slice(0, place), ...rest.slice(0, rest.length - operands.length)];
    const [name, ...others] = operands[1] === '--' ? operands.toSpliced(1, 1) : operands;
    const isProjects = isAt(fetches) === undefined || has('--no-install --offline');
    const lines = /^(npx|npm|pnpm)$/.test(program) ? values('-c --call') : [];
    const folder = readArguments(own, VALUED).values(FOLDERS).at(-1);
    const inner = name === undefined ? [] : [[programIn(name, isAt(fetches) !== undefined), ...others]];
    return [
      START,
      ...mentions(own),
      ...lines.map((text): Effect => ({ kind: 'script', shell: 'bash', text })),
      ...inner.map((words): Effect =>
        /\s/.test(words[0] ?? '')
          ? { kind: 'script', shell: 'bash', text: words.join(' ') }
          : { kind: 'run', words, folder, isProjects },
      ),
    ];
  }
  return undefined;
}

export function isInstalled(call: Call): boolean {
  return foldersAbove(call).some((folder) =>
    PROGRAM_FOLDERS.some((programs) => call.program !== '' && isThere(path.join(folder, programs, call.program))),
  );
}

/** The scripts of package.json that the command would run. */
export function scriptsOf(call: Call): Effect[] {
  if (!/^(npm|pnpm|yarn|bun)$/.test(call.program)) return [];
  const scripts = scriptsAt(call);
  return phrasesOf(call.args)
    .map((phrase) => /^(?:run |run-script )?(\S*)/.exec(phrase)?.[1] ?? '')
    .flatMap((name) =>
      [`pre${name}`, name, `post${name}`].flatMap((hook): Effect[] => {
        const text = scripts.has(name) ? scripts.get(hook) : undefined;
        return text === undefined ? [] : [{ kind: 'named-script', name, text }];
      }),
    );
}

/** As in `yarn eslint .`, where the project has no script of that name. */
function runsToolByName(call: Call, name: string): boolean {
  const isTool = (): boolean => (TOOLS.has(name) && name !== 'build') || isInstalled({ ...call, program: name });
  return /^(pnpm|yarn|bun)$/.test(call.program) && /^[\w-]+$/.test(name) && isTool() && !scriptsAt(call).has(name);
}

/** `@scope/tool@2` is `tool`, and `script.py` a file. */
function programIn(name: string, isPackage: boolean): string {
  if (isPackage) return name.replace(/^@[\w.-]+\/(?=[\w.-]+(@|$))/, '').replace(/^([\w.-]+)(@|==)[\w.^~-]+$/, '$1');
  return /^[^/]+\.py$/.test(name) ? `./${name}` : name;
}

function scriptsAt(call: Call): Map<string, string> {
  const file = foldersAbove(call)
    .map((folder) => path.join(folder, 'package.json'))
    .find(isThere);
  const manifest =
    file === undefined ? undefined : orNothing(() => manifestSchema.parse(JSON.parse(readFileSync(file, 'utf8'))));
  return new Map(Object.entries(manifest?.scripts ?? {}));
}

function foldersAbove({ cwd, worktree }: Call): string[] {
  const inTree = path.relative(worktree, cwd).replaceAll(path.sep, '/');
  return isInside(worktree, cwd) ? upwardsFrom(inTree).map((folder) => path.join(worktree, folder)) : [];
}
