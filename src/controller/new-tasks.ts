import { randomInt } from 'node:crypto';
import { MplError } from '../core/errors';
import type { Hat } from '../core/hats';
import type { Plan } from '../core/plan';
import { readTaskText } from '../core/task';
import { branchTip, currentBranch, listFiles } from '../git/repository';
import { Journal } from '../store/journal';
import type { Layout } from '../store/layout';
import { writePlan } from '../store/views';
import { exists, readText } from '../system/files';
import type { Records } from './decisions';

export interface NewTask {
  text: string;
  /** Where it starts. By default the router chooses. */
  hat?: Hat;
  /** The path of a decomposition, which takes the place of the stages before it. */
  planFile?: string;
}

/** Stores a task. Nothing is stored if its words or its plan are refused. */
export async function createTask(records: Records, { text, hat, planFile }: NewTask): Promise<Journal> {
  const { repository, layout } = records;
  const wording = readTaskText(text);
  const target = await currentBranch(repository);
  if (planFile !== undefined && hat === 'light')
    throw new MplError('usage', 'The Light hat has no phases, so it takes no plan.', 'Leave out one of the two.');
  const given = planFile === undefined ? undefined : await loadPlan(records, target, planFile);
  const id = await newId(layout);
  const journal = await Journal.create(layout, {
    ...wording,
    id,
    hat: hat ?? (given ? 'full' : null),
    target,
    folder: repository.folder,
  });
  if (given) {
    await writePlan(layout, id, given.text);
    await journal.append({ type: 'planned', ...given, isAccepted: true });
  }
  return journal;
}

async function loadPlan({ repository }: Records, target: string, file: string): Promise<{ plan: Plan; text: string }> {
  const text = await readText(file).catch(() => undefined);
  if (text === undefined) throw new MplError('usage', `There is no plan to read at ${file}.`, 'Check its path.');
  const tip = await branchTip(repository, target);
  const files = tip === undefined ? new Map() : await listFiles(repository, tip);
  const reading = (await import('../core/plan-file')).readPlan(text, (path) => files.has(path));
  if ('plan' in reading) return { plan: reading.plan, text };
  throw new MplError(
    'usage',
    `${file} is not a valid plan:\n${reading.problems.join('\n')}`,
    'Mend it, then try again.',
  );
}

async function newId(layout: Layout): Promise<string> {
  // It starts with a letter and has no vowels, so it is never a number or a word.
  const pick = (characters: string): string => characters.charAt(randomInt(characters.length));
  const id =
    pick('bcdfghjkmnpqrstvwxz') + Array.from({ length: 5 }, () => pick('bcdfghjkmnpqrstvwxz23456789')).join('');
  return (await exists(layout.task(id))) ? newId(layout) : id;
}
