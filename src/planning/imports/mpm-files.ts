// Reads an MPM project's folder.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { MplError } from '../../core/errors';
import { exists, listFolder, unlessMissing } from '../../system/files';
import { fitted, foreignRecord, parsedJson, someId, words } from './json-files';
import { readSourceBytes, readSourceText, refuseTooMany, type Place, type Reading } from './source';

const MAX_DOCS = 500;

/** YYMMDDHHmm, by the clock of the machine that wrote it. */
const time = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((given, context) => {
    const at = given ? localTime(`20${given}`) : undefined;
    if (given && !at) context.addIssue('expected a time as YYMMDDHHmm');
    return at;
  });

const taskSchema = foreignRecord({
  id: someId,
  title: z.string().trim().min(1),
  prompt: words,
  goal: words,
  approach: words,
  verification: words,
  result: words,
  changes: words,
  memo: words,
  status: words,
  agent_reviews: z.array(z.looseObject({ verdict: words, result: words })).nullish(),
  human_review: foreignRecord({
    verdict: z.enum(['success', 'rejected', 'discard']),
    comment: words,
    at: time,
  }).nullish(),
  created: time,
  parent_goal: z.union([z.string(), z.number()]).nullish(),
});
const phasesSchema = foreignRecord({
  phases: z.array(
    foreignRecord({
      name: z.string().trim().min(1),
      description: words,
      goals: z.array(foreignRecord({ id: someId, title: z.string().trim().min(1) })).default([]),
    }),
  ),
});

export type MpmTask = z.infer<typeof taskSchema> & { stage: 'past' | 'review' | 'current' | 'future'; day?: string };

export interface MpmProject extends z.infer<typeof phasesSchema>, Required<Pick<Reading, 'docs'>> {
  /** The furthest first. */
  tasks: MpmTask[];
  history: string;
  /** Files among the tasks that are none. */
  markers: string[];
}

/** The folder that has `data`, given that folder, the one around it, or something in its `data`. */
export async function findMpmFolder(given: string): Promise<string | undefined> {
  const parts = given.split(path.sep);
  const inside = parts.lastIndexOf('data');
  const folder = inside > 0 && inside >= parts.length - 3 ? parts.slice(0, inside).join(path.sep) : given;
  const names = await listFolder(path.join(folder, 'data'));
  const isNamed = path.basename(folder) === '.mpm' && names.length > 0;
  return isNamed || (folder === given && names.includes('future.json')) ? folder : undefined;
}

export async function readMpmFolder(root: Place): Promise<MpmProject> {
  const at = (...names: string[]): Place => ({
    path: path.join(root.path, ...names),
    shown: [root.shown, ...names].join('/'),
  });
  const textAt = async (place: Place): Promise<string> => ((await exists(place.path)) ? readSourceText(place) : '');
  const markers: string[] = [];
  const tasks: MpmTask[] = [];
  for (const stage of ['past', 'review', 'current', 'future'] as const) {
    const names = stage === 'future' ? ['future.json'] : (await listFolder(at('data', stage).path)).sort();
    refuseTooMany(root, names.length);
    for (const name of names) {
      const place = stage === 'future' ? at('data', name) : at('data', stage, name);
      const parsed = parsedJson(/^[^.].*\.json$/i.test(name) ? await textAt(place) : '', place);
      if (
        !Array.isArray(parsed.raw) &&
        !Object.keys(parsed.raw ?? {}).some((key) => /^(title|prompt|tasks)$/i.test(key))
      ) {
        if (stage !== 'future') markers.push(`${stage}/${name}`);
        else if (parsed.raw !== undefined) fitted(parsed, z.array(taskSchema), place);
        continue;
      }
      const own = Array.isArray(parsed.raw)
        ? fitted(parsed, z.array(taskSchema), place)
        : [fitted(parsed, taskSchema, place)];
      const day = localTime(`20${name.slice(0, 6)}1200`);
      for (const task of own)
        refuseTooMany(root, tasks.push({ ...task, stage, day: stage === 'past' ? day : undefined }));
    }
  }
  const phases = parsedJson(await textAt(at('data', 'phases.json')), at('data', 'phases.json'));
  return {
    tasks,
    markers,
    phases: phases.raw === undefined ? [] : fitted(phases, phasesSchema, at('data', 'phases.json')).phases,
    history: await textAt(at('data', 'FEEDBACK_HISTORY.md')),
    docs: await readDocs(at),
  };
}

/** From the digits of YYYYMMDDHHmm, or undefined if they are no time. */
export function localTime(digits: string): string | undefined {
  const written = digits.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)$/, '$1-$2-$3T$4:$5');
  const date = new Date(written);
  return written === digits || Number.isNaN(date.getTime()) ? undefined : date.toISOString();
}

/** Links are not followed: one could lead to any file of the user's. */
async function readDocs(at: (...names: string[]) => Place): Promise<MpmProject['docs']> {
  const docs: MpmProject['docs'] = [];
  const folders: string[][] = [[]];
  for (const folder of folders) {
    const entries = (await unlessMissing(readdir(at(...folder).path, { withFileTypes: true }))) ?? [];
    for (const entry of entries.filter(({ name }) => (folder.length > 0 ? !name.startsWith('.') : name === 'docs'))) {
      const names = [...folder, entry.name];
      if (entry.isDirectory()) folders.push(names);
      else if (entry.isFile() && folder.length > 0)
        docs.push({ name: names.slice(1).join('/'), bytes: await readSourceBytes(at(...names)) });
      if (docs.length + folders.length > MAX_DOCS)
        throw new MplError(
          'usage',
          `${at('docs').shown} has more than ${MAX_DOCS} files.`,
          'Move out what is not a document.',
        );
    }
  }
  return docs;
}
