// One function a command. Each takes the command's words and options, and resolves to the exit code.
import { text as readAll } from 'node:stream/consumers';
import { Controller } from '../controller/controller';
import { MplError } from '../core/errors';
import { verdictOf } from '../core/gates';
import type { Hat } from '../core/hats';
import { PROJECT_FILES } from '../core/project-files';
import type { TaskState } from '../core/state';
import { isClosed } from '../core/task';
import { printable } from '../core/text';
import { withoutColor } from '../protocol/log-lines';
import { verificationMarkdown } from '../protocol/markdown';
import { nextCommands } from '../protocol/next-commands';
import { taskJson } from '../protocol/task-json';
import { taskView } from '../protocol/task-view';
import { verificationJson, verificationView } from '../protocol/verification-view';
import { EXIT, exitCodeOf } from './exit-codes';
import {
  askPoll,
  askToAllow,
  askWhy,
  askYesOrNo,
  isPersonAtHand,
  paintFor,
  runInTerminal,
  watchInTerminal,
} from './terminal';
import { briefText, listText, pollLines, taskText, verificationText } from './text';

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
  hat?: Hat;
  plan?: string;
  from?: string;
}

const paint = paintFor(process.stdout);

export async function run(words: string[], options: Options): Promise<number> {
  const controller = await open();
  const task = words.join(' ') === '-' ? await readAll(process.stdin) : words.join(' ');
  return report(
    controller,
    await controller.start({ text: task, hat: options.hat, planFile: options.plan }, inTerminal(controller, options)),
    options,
  );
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
  const running = inTerminal(controller, options);
  const states: TaskState[] = [];
  for (const id of ids)
    if (!running.signal.aborted) states.push(await controller.approve(id, running, options.message));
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
  return report(controller, await controller.resume(id, inTerminal(controller, options), options.hat), options);
}

export async function answer([id = '', ...given]: string[], options: Options): Promise<number> {
  const controller = await open();
  const state = await controller.show(id);
  const { question, poll } = state;
  if (poll) {
    const answers =
      given.length > 0
        ? given
        : isPersonAtHand()
          ? await askPoll(poll, controller.layout.plan(state.spec.id))
          : undefined;
    if (!answers)
      throw new MplError(
        'usage',
        `${pollLines(poll, withoutColor).join('\n')}\n`,
        `Answer with: ${nextCommands(taskView(state))[0]}`,
      );
    return report(controller, await controller.reply(id, poll, answers, inTerminal(controller, options)), options);
  }
  if (!question)
    throw new MplError('usage', `Task ${id} has no open question.`, `See where it stands with "mpl show ${id}".`);
  const allow = options.allow ?? (options.refuse ? false : isPersonAtHand() ? await askToAllow(question) : undefined);
  if (allow === undefined)
    throw new MplError('usage', `A session asks to:\n${question.action}`, 'Answer with --allow or --refuse.');
  return report(
    controller,
    await controller.allow(id, question.action, allow, inTerminal(controller, options)),
    options,
  );
}

export async function pivotPoints(topic: string[], options: Options): Promise<number> {
  const controller = await open();
  const { from, yes } = options;
  if (from === undefined && !yes && !isPersonAtHand())
    throw new MplError('usage', 'The interview needs a terminal.', 'Or take the recommended answers with --yes.');
  const found =
    from === undefined
      ? await controller.definePivotPoints({ topic: topic.join(' '), ...inTerminal(controller, options) })
      : (await controller.show(from)).understanding?.pivotPoints;
  const isWanted =
    found && (from !== undefined || yes || (await askYesOrNo(found, `Add these to ${PROJECT_FILES.pivotPoints}?`)));
  const added = isWanted ? await controller.addPivotPoints(found) : [];
  return print(options, { added }, () =>
    printable(
      added.length > 0 ? `Added to ${PROJECT_FILES.pivotPoints}:\n${added.join('\n')}` : 'No Pivot Point was added.',
    ),
  );
}

function inTerminal({ layout }: Controller, { yes }: Options): ReturnType<typeof runInTerminal> {
  return runInTerminal(yes, (id) => layout.plan(id));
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
  return taskText(taskView(state), paint, {
    evidence: layout.evidence(state.spec.id),
    plan: layout.plan(state.spec.id),
  });
}

function print({ json }: Options, value: unknown, text: () => string): number {
  process.stdout.write(`${json ? JSON.stringify(value, null, 2) : text()}\n`);
  return EXIT.done;
}
