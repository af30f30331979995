import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { execa, execaSync } from 'execa';
import { CLI, EXAMPLE, scratchEnvironment } from './environment.js';
import { startModel } from './model.js';
import { DEFAULT_CAST, TASK } from './turns.js';

const open = new Set();

/**
 * A scratch repository with its own home and scripted model. It holds the example project, changed by `files`,
 * unless `example` is false. Its path has a space and an ampersand in it. It is closed after the test, unless `lasting`.
 */
export async function createWorld({
  example = true,
  files = {},
  commit = true,
  lasting = false,
  name = 'my project & co',
} = {}) {
  const folder = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'mpl-')));
  const project = path.join(folder, name);
  const model = await startModel(async (request) => {
    const turn = await (castFor(request) ?? world.script)(request);
    return typeof turn === 'function' ? turn(request) : turn;
  });
  const casting = { ...DEFAULT_CAST };
  const castFor = ({ job, phase }) => {
    const part = casting[`${job} ${phase}`] ?? casting[job];
    if (!Array.isArray(part)) return part;
    return ({ session, turn }) => (Array.isArray(part[0]) ? part[Math.min(session, part.length - 1)] : part)[turn];
  };
  const env = scratchEnvironment(folder, model.url);
  const inProject = { cwd: project, env, extendEnv: false };
  const world = {
    folder,
    project,
    env,
    requests: model.requests,
    script: () => undefined,
    /**
     * Scripts sessions by their job, or by job and phase as in "tester parse". A part is the turns of each such
     * session, a list of those for one session after another, or a function of the request.
     */
    cast: (parts) => void Object.assign(casting, parts),
    sessionsOf: (job, phase) =>
      model.requests.filter(
        (request) => request.job === job && (!phase || request.phase === phase) && request.turn === 0,
      ),
    /** Gives the turns of each runner from now on, where the cast has no part for it. */
    play(...sessions) {
      const first = new Set(
        model.requests.flatMap(({ job, phase, session }) => (job === 'runner' && !phase ? [session] : [])),
      ).size;
      world.script = ({ session, turn }) => sessions[session - first]?.[turn];
    },
    git: (...args) => execaSync('git', args, inProject).stdout,
    read: (file) => readFileSync(path.resolve(project, file), 'utf8'),
    has: (file) => existsSync(path.resolve(project, file)),
    /** A file's value is its text, an object for JSON, null to delete it, or `[from, to, from, to…]` to edit it. */
    write(texts) {
      for (const [name, text] of Object.entries(texts)) {
        const file = path.resolve(project, name);
        mkdirSync(path.dirname(file), { recursive: true });
        if (Array.isArray(text)) world.write({ [name]: replaceAll(world.read(file), text) });
        else if (text === null) rmSync(file, { recursive: true });
        else
          writeFileSync(file, typeof text === 'string' ? text : JSON.stringify(text, null, 2), {
            mode: String(text).startsWith('#!') ? 0o755 : 0o644,
          });
      }
    },
    commit(texts, message = 'A commit of the user') {
      world.write(texts);
      world.git('add', '--all');
      world.git('commit', '--quiet', '--allow-empty', '--no-verify', '-m', message);
      return world.git('rev-parse', 'HEAD');
    },
    exec: (program, args, options) => execa(program, args, { ...inProject, reject: false, ...options }),
    spawn: (args, options) =>
      world.exec(process.execPath, [CLI, ...args], {
        stdin: options?.input === undefined ? 'ignore' : 'pipe',
        ...options,
      }),
    /** Runs a command with `--json`. Resolves to what it printed, with its `exitCode`. */
    async mpl(args, options) {
      const { stdout, stderr, exitCode } = await world.spawn([...args, '--json'], options);
      if (stdout === '') throw new Error(`mpl printed no JSON:\n${stderr}`);
      return Object.defineProperties(JSON.parse(stdout), { exitCode: { value: exitCode }, log: { value: stderr } });
    },
    run(turns, args = [], options) {
      world.play(turns);
      return world.mpl(['run', TASK, ...args], options);
    },
    close() {
      open.delete(world);
      model.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  if (!lasting) open.add(world);
  if (example) cpSync(EXAMPLE, project, { recursive: true });
  else mkdirSync(project);
  world.git('init', '--quiet');
  if (commit) world.commit(files, 'Add the sign-up form');
  else world.write(files);
  return world;
}

function replaceAll(text, [from, to, ...more]) {
  if (from === undefined) return text;
  if (!text.includes(from)) throw new Error(`There is no "${from}" to edit.`);
  return replaceAll(
    text.replace(from, () => to),
    more,
  );
}

export function closeWorlds() {
  for (const world of open) world.close();
}
