// Task Master's tasks.json: tags that each have tasks, or the older form with one list. Its dependencies are complete,
// so its tasks get no goal, which would stack them all.
import * as z from 'zod';
import type { BatchTask } from '../../core/batch';
import { neededFirst } from '../../core/order';
import { isRecord, type Parsed, type Path } from '../../core/saved';
import { knownKey, likelyKey } from '../../core/spelling';
import { oneLine } from '../../core/text';
import { groupKey, keysFor } from './identity';
import { fitted, foreignRecord, sectionsOf, someId, words } from './json-files';
import { broken, DONE, nameOf, refuseTooMany, type Format, type Item, type Place } from './source';

const SKIPPED = new Map([
  ...['done', 'completed', 'complete'].map((status) => [status, DONE] as const),
  ...['cancelled', 'canceled'].map((status) => [status, 'cancelled'] as const),
  ['deferred', 'deferred'],
  ['review', 'written, and in review in Task Master'],
]);
const OPEN = ['', 'pending', 'in-progress', 'blocked', 'todo'];

const fields = {
  id: someId,
  title: z.string(),
  description: words,
  details: words,
  testStrategy: words,
  acceptanceCriteria: words,
  status: words,
  dependencies: z.array(someId).nullish(),
};
const subtaskSchema = foreignRecord(fields);
const listSchema = z.looseObject({
  tasks: z.array(foreignRecord({ ...fields, subtasks: z.array(subtaskSchema).nullish() })),
});

interface Entry extends z.infer<typeof subtaskSchema> {
  tag: string;
  item: Item;
  parent?: Entry;
  subtasks: Entry[];
  needs: Entry[];
}

export const taskMaster: Format<Parsed> = {
  name: 'Task Master',
  recognises: ({ raw }) =>
    listsOf(raw).some(({ tasks }) => tasks.length === 0 || tasks.some((task) => keyIn(task, 'title') !== undefined)),
  read(parsed, place, known) {
    const lists = listsOf(parsed.raw);
    const notes: string[] = [];
    const entries = lists.flatMap(({ path }) => entriesOf(parsed, path, place, notes));
    refuseTooMany(place, entries.length);
    const identities = entries.map(({ tag, parent, item }) => ({
      context: `${tag}\n${parent?.title ?? ''}`,
      label: `${tag} ${item.label}`,
      words: item.title,
    }));
    const keys = keysFor(identities, known);
    for (const [index, { item, tag }] of entries.entries()) {
      item.key = keys[index] ?? '';
      if (lists.length > 1) item.label = `${tag}:${item.label}`;
    }
    const isNew = ({ item }: Entry): boolean => item.skipped === undefined && !known.has(item.key);
    const open = entries.filter((entry) => !entry.parent && (isNew(entry) || entry.subtasks.some(isNew)));
    const needsOf = (task: Entry): Entry[] =>
      [task, ...task.subtasks.filter(isNew)]
        .flatMap(({ needs }) => needs.filter(({ item }) => item.skipped === undefined))
        .map((needed) => needed.parent ?? needed)
        .filter((needed) => needed !== task);
    const sorted = neededFirst(open, needsOf);
    if ('cycle' in sorted) {
      const way = sorted.cycle.slice(0, 20).map(({ item }) => item.label);
      throw broken(place, sorted.cycle[0]?.item.line ?? 1, `the tasks make a cycle: ${way.join(' needs ')}`);
    }
    const tasks = open.map((task): BatchTask => {
      const steps = task.subtasks.filter(isNew);
      for (const { item } of steps) item.grouped = 'its subtasks';
      const parts = steps.map(({ item }) => item.key);
      return {
        key: isNew(task) ? task.item.key : groupKey(parts[0] ?? ''),
        parts,
        text: promptOf(task, steps, isNew(task), place),
        after: [...needsOf(task), ...(isNew(task) ? [] : [task])].map(({ item }) => item.key),
        acceptance: [],
        verification: [],
      };
    });
    return { items: entries.map(({ item }) => item), tasks, notes };
  },
};

/** Each list of tasks, with the path of the object that holds it. */
function listsOf(raw: unknown): { path: Path; tasks: unknown[] }[] {
  const listAt = (holder: unknown, path: Path): { path: Path; tasks: unknown[] }[] => {
    const tasks = isRecord(holder) && holder[keyIn(holder, 'tasks') ?? ''];
    return Array.isArray(tasks) ? [{ path, tasks }] : [];
  };
  return [
    ...listAt(raw, []),
    ...Object.entries(isRecord(raw) ? raw : {}).flatMap(([tag, inner]) => listAt(inner, [tag])),
  ];
}

/** Takes a slip for the key too, so that the schema gets to name it. */
function keyIn(holder: unknown, wanted: string): string | undefined {
  const keys = Object.keys(isRecord(holder) ? holder : {});
  return knownKey(wanted, keys) ?? keys.find((key) => likelyKey(key, [wanted]));
}

function entriesOf({ raw, lineOf }: Parsed, path: Path, place: Place, notes: string[]): Entry[] {
  const [tag] = path;
  const own: Parsed = {
    raw: isRecord(raw) && tag !== undefined ? raw[tag] : raw,
    lineOf: (at) => lineOf([...path, ...at]),
  };
  const entryOf = (task: z.infer<typeof subtaskSchema>, at: Path, parent?: Entry): Entry => {
    const label = parent && !task.id.startsWith(`${parent.id}.`) ? `${parent.id}.${task.id}` : task.id;
    const status = knownKey(task.status.normalize('NFKC').replace(/[.!]$/, ''), [...SKIPPED.keys(), ...OPEN]);
    const skipped = SKIPPED.get(status ?? '') ?? (parent?.item.skipped && `its task is ${parent.item.skipped}`);
    if (status === undefined && !skipped)
      notes.push(`${label} has the status "${oneLine(task.status, 40)}", which is taken as open.`);
    const item = { label, title: oneLine(task.title, 200), line: own.lineOf(at), key: '', skipped };
    return {
      ...task,
      tag: `${tag ?? 'master'}`,
      parent,
      subtasks: [],
      needs: [],
      item: { ...item, kind: parent ? 'subtask' : 'task' },
    };
  };
  const entries = fitted(own, listSchema, place).tasks.flatMap((task, index) => {
    const entry = entryOf(task, ['tasks', index]);
    entry.subtasks = (task.subtasks ?? []).map((inner, at) => entryOf(inner, ['tasks', index, 'subtasks', at], entry));
    return [entry, ...entry.subtasks];
  });

  const byLabel = new Map(entries.toReversed().map((entry) => [entry.item.label, entry]));
  for (const entry of entries.filter(({ item }) => item.skipped === undefined)) {
    const { parent, item, dependencies } = entry;
    if (byLabel.get(item.label) !== entry) notes.push(`${item.label} is given twice. What needs it gets the first.`);
    for (const id of dependencies ?? []) {
      // In a subtask a bare number means a sibling.
      const needed = (parent && !id.includes('.') ? byLabel.get(`${parent.id}.${id}`) : undefined) ?? byLabel.get(id);
      if (needed) entry.needs.push(needed);
      const fate = needed ? needed.item.skipped : 'not in the file';
      if (fate && !fate.endsWith(DONE))
        notes.push(`${item.label} needs ${oneLine(id, 40)} (${fate}), and goes on without it.`);
    }
  }
  return entries;
}

function promptOf(task: Entry, steps: Entry[], isWhole: boolean, { shown }: Place): string {
  const own = new Set(steps);
  const sorted = neededFirst(steps, ({ needs }) => needs.filter((needed) => own.has(needed)));
  const described = ('order' in sorted ? sorted.order : steps).map((step) =>
    [`### ${nameOf(step.item)}`, step.description, step.details, step.testStrategy, step.acceptanceCriteria]
      .filter(Boolean)
      .join('\n\n'),
  );
  const finished = task.subtasks.filter(({ item }) => item.skipped === DONE).map(({ item }) => `- ${nameOf(item)}`);
  return [
    isWhole ? task.item.title || task.item.label : `${task.item.title}: ${steps[0]?.item.title}`,
    `This is task ${task.item.label} of ${shown}. ${isWhole ? 'Leave' : 'Do only the steps below, and leave'} that file as it is.`,
    task.description,
    ...sectionsOf({
      Details: task.details,
      'Steps, in order': described.join('\n\n'),
      'Already done': finished.join('\n'),
      'How to test it': [task.testStrategy, task.acceptanceCriteria].filter(Boolean).join('\n\n'),
    }),
  ]
    .filter(Boolean)
    .join('\n\n');
}
