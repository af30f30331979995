// Turns a goal or a paragraph into small tasks.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import type { Batch } from '../core/batch';
import { MplError } from '../core/errors';
import { DRAFTS_FOLDER, KEEP_DRAFT, NO_YIELD, PLANNING_STEPS, type Yield } from '../core/planning';
import type { Milestone } from '../core/roadmap';
import type { TaskSummary } from '../core/task';
import { count, oneLine } from '../core/text';
import { taskWriter } from '../roles/planner';
import { readText } from '../system/files';
import { rulingOn } from './commands';
import { Conversation } from './conversation';
import { dossierOf } from './dossier';
import { saveDraft } from './drafts';
import type { Studio } from './studio';
import { batchOf, readDraft, renderDraft, type TaskDraft } from './task-draft';

/** The queue, as the controller lends it. */
export interface Backlog {
  roadmap: Milestone[];
  tasks: TaskSummary[];
  /** The goal that all of the tasks are for, if the user named one. */
  goal: string | null;
  /** Each throws for a batch that cannot be queued. */
  check(batch: Batch): Promise<unknown>;
  add(batch: Batch): Promise<{ added: TaskSummary[] }>;
}

type Report = ReturnType<typeof taskWriter.report.parse>;

const QUEUE = {
  label: 'Queue them',
  description: 'With any edits that you have saved. Or say what should be different.',
};
const LISTED_TASKS = 60;
const queuedSchema = z.array(z.object({ id: z.string(), title: z.string() }));

export async function writeTasks(studio: Studio, backlog: Backlog): Promise<Yield> {
  const { root } = studio.repository;
  const { label } = PLANNING_STEPS['write-tasks'];
  const draftOf = ({ milestone, tasks }: Report): TaskDraft =>
    backlog.goal === null
      ? { milestone: milestone.trim() || undefined, tasks }
      : { tasks: tasks.map((task) => ({ ...task, goal: backlog.goal ?? undefined })) };
  const conversation = new Conversation(studio, taskWriter, {
    name: 'tasks',
    label,
    template: 'planner-tasks/task',
    values: async () => ({ ...(await dossierOf(studio)), ...describeBacklog(backlog) }),
    rounds: 1,
    problemsOf: (report) => problemsOf(studio, backlog, draftOf(report)),
  });
  for (let round = 0, remark = ''; ; round++) {
    const report = await conversation.settle(remark);
    const text = renderDraft(draftOf(report));
    const file = await studio.once(['draft', round], z.string(), () => saveDraft(root, 'tasks.yaml', text));
    const made = { ...NO_YIELD, summary: report.summary, assumed: conversation.assumed };
    const saved = (): Promise<string | undefined> => readText(path.join(root, file));
    const questions = [
      { text: `Queue the ${count(report.tasks.length, 'task')} in ${file}?`, options: [QUEUE, KEEP_DRAFT] },
    ];
    const exhibit = { kind: 'draft', file, titles: report.tasks.map(({ title }) => title) } as const;
    const [answer] =
      studio.attendance === 'absent'
        ? [KEEP_DRAFT.label]
        : (await studio.ask({ path: ['queue', round], title: label, questions }, exhibit)).answers;
    if (answer === KEEP_DRAFT.label) return { ...made, draft: file };
    // With the draft gone, the user has queued it by another way.
    if (answer === QUEUE.label)
      return {
        ...made,
        tasks: await studio.once(['queued'], queuedSchema, async () =>
          (await saved()) === undefined ? [] : queueDraft(path.join(root, file), backlog),
        ),
      };
    const edited = (await saved()) ?? text;
    if (edited === text) await rm(path.join(root, file), { force: true });
    remark = `The user read your tasks, and wants this different: ${answer}${edited === text ? '' : `\nKeep the edits that they have made:\n${edited}`}`;
  }
}

/** A draft of MPL's own is removed once its tasks are stored. */
export async function queueDraft(file: string, backlog: Pick<Backlog, 'add'>): Promise<TaskSummary[]> {
  const { added } = await backlog.add(await readDraft(file));
  if (added.length > 0 && file.split(path.sep).slice(-3, -1).join('/') === DRAFTS_FOLDER) await rm(file);
  return added;
}

function describeBacklog({ roadmap, tasks, goal }: Backlog): object {
  return {
    goal: roadmap.flatMap(({ goals }) => goals).find(({ id }) => id === goal)?.name ?? '',
    roadmap: roadmap
      .flatMap(({ name, goals }) => [`Milestone: ${name}`, ...goals.map((own) => `  Goal: ${own.name}`)])
      .slice(-LISTED_TASKS),
    queue: tasks
      .filter(({ status }) => status !== 'rejected' && status !== 'discarded')
      .slice(-LISTED_TASKS)
      .map(({ id, status, title }) => `${id} (${status}) ${title}`),
  };
}

/** Evidence runs later as if the user had typed it, so only what the guard allows gets in. */
async function problemsOf(studio: Studio, backlog: Backlog, draft: TaskDraft): Promise<string[]> {
  if (draft.tasks.length === 0) return ['Give at least one task.'];
  const problems: string[] = [];
  for (const command of new Set(draft.tasks.flatMap(({ evidence }) => evidence))) {
    const { decision, reason } = await rulingOn(studio, command);
    if (decision !== 'allow')
      problems.push(`The evidence "${oneLine(command, 100)}" may not run unattended. ${reason}`);
  }
  await backlog.check(batchOf(draft, '')).catch((error: unknown) => {
    if (!(error instanceof MplError && error.kind === 'usage')) throw error;
    problems.push(error.message);
  });
  return problems;
}
