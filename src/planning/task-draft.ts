// A file of written tasks, which the user edits before they are queued.
import path from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import type { Batch } from '../core/batch';
import { MplError } from '../core/errors';
import { hatSchema } from '../core/hats';
import { brokenFile } from '../core/saved';
import { readYaml } from '../core/saved-yaml';
import { readText } from '../system/files';

const words = z.string().trim().min(1, 'must not be empty');
const list = z.array(words).default([]);
const draftSchema = z.strictObject({
  milestone: words.optional(),
  tasks: z
    .array(
      z.strictObject({
        id: words.optional(),
        goal: words.optional(),
        title: words,
        prompt: z.string().default(''),
        acceptance: list,
        evidence: list,
        after: list,
        hat: z.string().toLowerCase().pipe(hatSchema).optional(),
      }),
    )
    .min(1),
});
export type TaskDraft = z.infer<typeof draftSchema>;

const HEADER = `# Edit, reorder or delete any of these tasks, then run "mpl queue-draft".
# Tasks of one goal run in order, and "after" names others by id.
# Each command under "evidence" must succeed for its task to pass.
`;

export function renderDraft(draft: TaskDraft): string {
  return `${HEADER}\n${stringify(draft, { lineWidth: 80, blockQuote: 'folded' })
    .replace(/\n(?= {2}- id: )/g, '\n\n')
    .replace('tasks:\n\n', 'tasks:\n')}`;
}

export async function readDraft(file: string): Promise<Batch> {
  const text = await readText(file);
  if (text === undefined)
    throw new MplError('usage', `There is no draft at ${file}.`, 'Write one with "mpl write-tasks".');
  const reading = readYaml(text, draftSchema);
  if ('problems' in reading) throw brokenFile(file, reading.problems, 'usage');
  return batchOf(reading.value, path.basename(file));
}

export function batchOf({ milestone, tasks }: TaskDraft, name: string): Batch {
  return {
    source: `draft ${name}`,
    tasks: tasks.map(({ id, goal, title, prompt, acceptance, evidence, after, hat }) => ({
      key: id ?? title,
      text: `${title}\n\n${prompt}`.trim(),
      goal,
      milestone,
      after,
      acceptance,
      verification: evidence,
      hat,
    })),
  };
}
