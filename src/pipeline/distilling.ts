// The Compound role's work: lessons from a task that had something to teach, and a check from a rejection.
import type { Role } from '../claude/role';
import type { FrontEnd } from '../core/front-end';
import { drop, keep, type Memory, type Update } from '../core/memory';
import { folderOf } from '../core/source-tree';
import type { TaskState } from '../core/state';
import { excerpt, oneLine } from '../core/text';
import { branchTip, listFiles } from '../git/repository';
import { accountOf, type Account } from '../learning/account';
import type { Learner } from '../learning/learner';
import { mergeLessons, relevantLessons } from '../learning/lessons';
import { addToDay } from '../learning/outcomes';
import { checkWriter, compound } from '../roles/compound';
import { writePivotPoints } from '../roles/interviewer';
import type { Prompts } from '../roles/prompts';
import { readTask } from '../store/journal';
import type { Project } from '../workspace/project';
import { prove } from './proving';
import { callRole } from './without-tools';

const LESSONS_A_TASK = 3;
const PROPOSALS = 2;
const MAX_CHECKS = 100;

export interface Study {
  learner: Learner;
  project: Project;
  prompts: Prompts;
  frontEnd: FrontEnd;
  signal: AbortSignal;
  say: (text: string) => void;
}

type Pending = Memory['pending'][number];
type Ask = <Report>(role: Role<Report>, values: object) => Promise<Report | null>;
/** The patch is empty where the task's branch was deleted, and its commits with it. */
type Case = Account & { patch: string };
type Finding = (memory: Memory, at: string) => Update[];

/** Makes one pending call. It stays pending if the call cannot be made or gets no valid answer, and counts as tried. */
export async function distil(study: Study, { id, task, job }: Pending): Promise<Update[]> {
  const { learner, project, prompts } = study;
  // Learning may have been turned off or erased since the calls were listed.
  if (!(await learner.isOn()) || !(await learner.peek()).pending.some((item) => item.id === id)) return [];
  await learner.change(({ pending }) => {
    for (const item of pending) item.tries += Number(item.id === id);
    return [];
  });
  const state = await readTask(project.layout, task).catch(() => undefined);
  let [costUsd, isAnswered] = [0, true];
  const ask: Ask = async (role, values) => {
    const text = await prompts.render(`${role.job}/task`, values);
    const caller = {
      ...study,
      onAccount: (account: string) =>
        study.say(
          `${job === 'lessons' ? 'Learning from' : 'Looking for a check in the rejection of'} task ${task}, billed to ${account}.`,
        ),
      onSpent: (spent: { costUsd: number }) => Promise.resolve(void (costUsd += spent.costUsd)),
    };
    const report = await callRole(caller, role, `MPL role=${role.name} task=${task}\n\n${text}`);
    isAnswered = report !== null;
    return report;
  };
  const secrets = state && (await learner.redactorOf(state));
  // The change is cut only after this, since half of a key is no longer known for one.
  const account = secrets && { ...accountOf(state, secrets.redact), patch: secrets.redact(secrets.patch) };
  const found = account && (await (job === 'lessons' ? findLessons : findCheck)(study, ask, state, account));
  if (!(await learner.isOn())) return [];
  return learner.change((memory, at) => {
    if (!memory.pending.some((item) => item.id === id)) return [];
    if (costUsd > 0) addToDay(memory, at, { costUsd });
    if (!isAnswered) return [];
    drop(memory.pending, id);
    return found?.(memory, at) ?? [];
  });
}

async function findLessons(study: Study, ask: Ask, state: TaskState, account: Case): Promise<Finding> {
  const { learner } = study;
  const active = (await learner.peek()).lessons.filter(({ status }) => status === 'active');
  const known = relevantLessons(
    active,
    Object.values({ ...account, patch: '' })
      .flat()
      .join('\n'),
  ).slice(0, 8);
  const report = await ask(compound, {
    ...account,
    patch: excerpt(account.patch, 6000),
    known: known.map(({ id, text }) => `${id}: ${text}`),
  });
  const redact = await learner.redactorFor(report);
  const lessons = (report?.lessons ?? [])
    .map((lesson) => ({ ...lesson, text: oneLine(redact(lesson.text), 500) }))
    .filter(({ text }) => /\p{L}/u.test(text))
    .slice(0, LESSONS_A_TASK);
  const topic = oneLine([oneLine(account.task, 100), ...account.files.slice(0, 5)].join(' '), 300);
  return (memory, at) => mergeLessons(memory, lessons, { task: state.spec.id, topic, at });
}

async function findCheck(study: Study, ask: Ask, state: TaskState, account: Case): Promise<Finding | undefined> {
  const { spec, work } = state;
  const { learner, project, signal, say } = study;
  const { repository } = project;
  const commit = await branchTip(repository, spec.target);
  if (!work || commit === undefined || account.rejection === '') return undefined;
  const patch = excerpt(account.patch, 20_000);
  if (patch === '') return undefined;
  const folders = [...new Set([...(await listFiles(repository, commit)).keys()].map(folderOf))].filter(Boolean);
  const values = {
    ...account,
    patch,
    folders: folders.sort((one, other) => one.split('/').length - other.split('/').length).slice(0, 100),
    pivotPoints: excerpt(project.files.pivotPoints.trim(), 4000),
  };
  let earlier = { proposal: '', disproof: '' };
  for (let round = 0; round < PROPOSALS; round++) {
    const point = (await ask(checkWriter, { ...values, ...earlier }))?.proposedCheck;
    if (!point) return undefined;
    const redact = await learner.redactorFor(point);
    const markdown = redact(writePivotPoints([{ ...point, violation: '', status: 'CONFIRMED' }], 1)).replace(
      /^- Priority: 1\n/m,
      '',
    );
    const result = await prove(
      repository,
      { markdown, rejected: work, target: { branch: spec.target, commit } },
      signal,
    );
    if ('disproof' in result) {
      earlier = { proposal: redact(JSON.stringify(point)), disproof: redact(result.disproof) };
      continue;
    }
    const id = `check-${spec.id}`;
    const title = oneLine(redact(point.title), 120);
    const check = {
      id,
      task: spec.id,
      title,
      reason: oneLine(account.rejection, 400),
      pivotPoint: markdown,
      proof: result.proof,
    };
    say(`A check is proposed: "${title}". Accept it on the Learning page, or with "mpl learning accept ${id}".`);
    return (memory, at) => {
      keep(memory.checks, { ...check, at, breaches: result.breaches.map(redact), status: 'proposed' }, MAX_CHECKS);
      return [];
    };
  }
  say(`No check is proposed for task ${spec.id}. ${oneLine(earlier.disproof, 200)}`);
  return undefined;
}
