// One function a command. Each takes the command's words and options, and resolves to the exit code.
import { text as readAll } from 'node:stream/consumers';
import { Controller } from '../controller/controller';
import { MplError } from '../core/errors';
import { verdictOf } from '../core/gates';
import type { TaskState } from '../core/state';
import { isClosed } from '../core/task';
import { printable } from '../core/text';
import { verificationMarkdown } from '../protocol/markdown';
import { taskJson } from '../protocol/task-json';
import { taskView } from '../protocol/task-view';
import { verificationJson, verificationView } from '../protocol/verification-view';
import { EXIT, exitCodeOf } from './exit-codes';
import { askToAllow, askWhy, isPersonAtHand, paintFor, runInTerminal, watchInTerminal } from './terminal';
import { briefText, listText, taskText, verificationText } from './text';

interface Options {
  json?: boolean;
  yes?: boolean;
  all?: boolean;
  diff?: boolean;
  message?: string;
  allow?: boolean;
  refuse?: boolean;
  base?: string;
  markdown?: boolean;
  fresh?: boolean;
}

const paint = paintFor(process.stdout);

export async function run(words: string[], options: Options): Promise<number> {
  const controller = await open();
  const task = words.join(' ') === '-' ? await readAll(process.stdin) : words.join(' ');
  return report(controller, await controller.start(task, runInTerminal(options.yes)), options);
}

export async function verify([ref]: string[], options: Options): Promise<number> {
  const { base, fresh, markdown } = options;
  const verification = await (await open()).verify({ ref, base, fresh, ...watchInTerminal() });
  const view = verificationView(verification);
  // In a GitHub Actions job, a summary's links must be whole addresses.
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: sha } = process.env;
  const linkBase =
    server && repository ? `${server}/${repository}/blob/${ref === undefined ? sha : verification.work.tip}/` : '';
  print(options, verificationJson(verification), () =>
    markdown ? verificationMarkdown(view, linkBase) : verificationText(view, paint, verification.evidenceFolder),
  );
  return { verified: EXIT.done, flagged: EXIT.needsPerson, failed: EXIT.failed }[verdictOf(verification.gates)];
}

export async function list(_: string[], options: Options): Promise<number> {
  const all = await (await open()).list();
  const tasks = options.all ? all : all.filter(({ status }) => !isClosed(status));
  const none =
    all.length === 0
      ? 'No tasks yet. Start one with: mpl run "<task>"'
      : 'No open tasks. See the closed ones with: mpl list --all';
  return print(options, tasks, () => listText(tasks, paint) || none);
}

export async function show([id = '']: string[], options: Options): Promise<number> {
  const controller = await open();
  const state = await controller.show(id);
  if (!options.diff) return print(options, taskJson(state), () => fullText(controller, state));
  const diff = await controller.readPatch(state);
  // In a pipe the patch must stay exact, so that it applies.
  return print(options, { ...taskJson(state), diff }, () => (process.stdout.isTTY ? printable(diff) : diff));
}

export async function approve(given: string[], options: Options): Promise<number> {
  const controller = await open();
  // A mistyped id is found before anything lands.
  const ids = await Promise.all(given.map(async (id) => (await controller.show(id)).spec.id));
  const running = runInTerminal(options.yes);
  const states: TaskState[] = [];
  for (const id of ids)
    if (!running.signal?.aborted) states.push(await controller.approve(id, running, options.message));
  const json = states.map(taskJson);
  print(options, given.length === 1 ? json[0] : json, () =>
    states.map((state) => outcomeText(controller, state)).join('\n\n'),
  );
  // One that went back to review has not landed, however green it is.
  const codes = states.map(
    (state) => exitCodeOf(state) || (state.status === 'approved' ? EXIT.done : EXIT.needsPerson),
  );
  return codes.find((code) => code !== EXIT.done) ?? EXIT.done;
}

export async function reject([id = '']: string[], options: Options): Promise<number> {
  const controller = await open();
  await controller.show(id);
  const reason = options.message ?? (isPersonAtHand() ? await askWhy() : undefined);
  if (reason === undefined) throw new MplError('usage', 'A rejection needs a reason.', 'Give it with -m "why".');
  return confirm(await controller.reject(id, reason), options);
}

export async function discard([id = '']: string[], options: Options): Promise<number> {
  return confirm(await (await open()).discard(id), options);
}

export async function cancel([id = '']: string[], options: Options): Promise<number> {
  return confirm(await (await open()).cancel(id), options);
}

export async function resume([given]: string[], options: Options): Promise<number> {
  const controller = await open();
  const id =
    given ?? (await controller.list()).findLast(({ status }) => status === 'waiting' || status === 'queued')?.id;
  if (id === undefined)
    throw new MplError('usage', 'No task is waiting.', 'To try a failed or cancelled one again, give its id.');
  return report(controller, await controller.resume(id, runInTerminal(options.yes)), options);
}

export async function answer([id = '']: string[], options: Options): Promise<number> {
  const controller = await open();
  const { question } = await controller.show(id);
  if (!question)
    throw new MplError('usage', `Task ${id} has no open question.`, `See where it stands with "mpl show ${id}".`);
  const allow = options.allow ?? (options.refuse ? false : isPersonAtHand() ? await askToAllow(question) : undefined);
  if (allow === undefined)
    throw new MplError('usage', `The runner asks to:\n${question.action}`, 'Answer with --allow or --refuse.');
  return report(controller, await controller.answer(id, question.action, allow, runInTerminal(false)), options);
}

function open(): Promise<Controller> {
  return Controller.open(process.cwd());
}

function report(controller: Controller, state: TaskState, options: Options): number {
  process.stderr.write('\n');
  print(options, taskJson(state), () => outcomeText(controller, state));
  return exitCodeOf(state);
}

function confirm(state: TaskState, options: Options): number {
  return print(options, taskJson(state), () => briefText(taskView(state), paint));
}

function outcomeText(controller: Controller, state: TaskState): string {
  return isClosed(state.status) ? briefText(taskView(state), paint) : fullText(controller, state);
}

function fullText({ layout }: Controller, state: TaskState): string {
  return taskText(taskView(state), paint, layout.evidence(state.spec.id));
}

function print({ json }: Options, value: unknown, text: () => string): number {
  process.stdout.write(`${json ? JSON.stringify(value, null, 2) : text()}\n`);
  return EXIT.done;
}
