// .mpl/roadmap.yaml. People edit it by hand too, so MPL's own edits keep their comments and layout.
import { writeFile } from 'atomically';
import { isMap, isScalar, isSeq, LineCounter, parseDocument, visit, YAMLSeq, type Document, type YAMLMap } from 'yaml';
import * as z from 'zod';
import { MplError } from '../core/errors';
import { idsOf, ROADMAP_FILE, slugOf, takeId, type Goal, type Milestone } from '../core/roadmap';
import { waitForClaim, whileHolding } from '../system/claims';
import { readText } from '../system/files';
import type { Layout } from './layout';

const MAX_CHARACTERS = 1_000_000;

const text = z.string().trim().min(1);
const named = (value: unknown): unknown => (typeof value === 'string' ? { name: value } : value);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value) => value || [], z.array(z.preprocess(named, item)));
const itemSchema = z.object({ id: text.optional(), name: text });
const roadmapSchema = z.object({ milestones: listOf(itemSchema.extend({ goals: listOf(itemSchema).default([]) })) });

export type RoadmapEdit =
  /** With a milestone it adds a goal, and without one a milestone. */
  | { type: 'add'; name: string; milestone?: string }
  /** Adds each milestone that is not there, and each one's goals. */
  | { type: 'extend'; additions: Milestone[] }
  | { type: 'rename'; id: string; name: string }
  | { type: 'remove'; id: string }
  /** Before another of its kind, or last: for a goal, in `milestone` or its own. */
  | { type: 'move'; id: string; before?: string; milestone?: string };

export function parseRoadmap(source: string): Milestone[] {
  return milestonesOf(documentOf(source));
}

/** Resolves to the id of what was edited. */
export function editRoadmap(layout: Layout, edit: RoadmapEdit): Promise<string> {
  return whileHolding(waitForClaim([layout.lock('roadmap')]), async () => {
    const source = (await readText(layout.roadmap)) ?? '';
    const document = documentOf(source);
    const id = apply(document, edit);
    parseRoadmap(String(document));
    await writeFile(layout.roadmap, String(document).replaceAll('\n', source.includes('\r\n') ? '\r\n' : '\n'));
    return id;
  });
}

function documentOf(source: string): Document {
  if (source.length > MAX_CHARACTERS) throw broken(`it is longer than ${MAX_CHARACTERS} characters`);
  const lineCounter = new LineCounter();
  const document = parseDocument(source.replaceAll('\u00a0', ' ').replaceAll('\r\n', '\n'), {
    lineCounter,
    schema: 'failsafe',
    prettyErrors: false,
    logLevel: 'silent',
  });
  const [error] = document.errors;
  if (error) throw broken(`line ${lineCounter.linePos(error.pos[0]).line} is not YAML (${error.message})`);
  visit(document, {
    Alias(_, { source: name }) {
      throw broken(`"*${name}" is an alias in YAML. Put a name that starts with * in quotes`);
    },
    Pair: (_, { key }) =>
      void (
        isScalar(key) &&
        /^(milestones|goals|id|name)$/i.test(String(key.value)) &&
        (key.value = String(key.value).toLowerCase())
      ),
  });
  return document;
}

function milestonesOf(document: Document): Milestone[] {
  const value: unknown = document.toJS() || { milestones: [] };
  const { data, error } = roadmapSchema.safeParse(value);
  if (typeof value !== 'object' || !('milestones' in (value ?? {}))) throw broken('it must start with "milestones:"');
  if (!data)
    throw broken(
      error.issues
        .map(
          ({ path, message }) =>
            `${path.map((key) => (typeof key === 'number' ? key + 1 : key)).join(' ')}: ${message}`,
        )
        .join('; '),
    );
  const withId = ({ name, id = slugOf(name) }: z.infer<typeof itemSchema>): Goal => ({ id, name });
  const milestones = data.milestones.map((milestone) => ({ ...withId(milestone), goals: milestone.goals.map(withId) }));
  const ids = new Set<string>();
  for (const { id } of milestones.flatMap((milestone) => [milestone, ...milestone.goals])) {
    if (ids.has(id.toLowerCase())) throw broken(`two entries have the id "${id}"`);
    ids.add(id.toLowerCase());
  }
  return milestones;
}

function apply(document: Document, edit: RoadmapEdit): string {
  const roadmap = milestonesOf(document);
  const listIn = (owner: Document | YAMLMap, key: string): YAMLSeq => {
    if (!isSeq(owner.get(key))) owner.set(key, new YAMLSeq());
    return Object.assign(owner.get(key) as YAMLSeq, { flow: false });
  };
  if (!isMap(document.contents)) document.contents = document.createNode({});
  const top = listIn(document, 'milestones');
  /** An entry as a map with its id written out, so that renaming it keeps its tasks. */
  const entryAt = (list: YAMLSeq, place: number, { id, name }: Goal): YAMLMap => {
    const entry = isMap(list.items[place])
      ? list.items[place]
      : (list.items[place] = document.createNode({ id, name }) as YAMLMap);
    entry.set('id', id);
    return entry;
  };
  const find = (id: string): { list: YAMLSeq; entry: YAMLMap } => {
    for (const [index, milestone] of roadmap.entries()) {
      const place = milestone.goals.findIndex((goal) => goal.id === id);
      const goal = milestone.goals[place];
      if (milestone.id !== id && !goal) continue;
      const entry = entryAt(top, index, milestone);
      return goal
        ? { list: listIn(entry, 'goals'), entry: entryAt(listIn(entry, 'goals'), place, goal) }
        : { list: top, entry };
    }
    throw new MplError('usage', `The roadmap has no "${id}".`, 'See it with "mpl progress".');
  };

  if (edit.type === 'extend') {
    const known = idsOf(roadmap);
    for (const { goals, ...milestone } of edit.additions) {
      if (!known.has(milestone.id.toLowerCase())) top.add(document.createNode({ ...milestone, goals }));
      else for (const goal of goals) listIn(find(milestone.id).entry, 'goals').add(document.createNode(goal));
    }
    return '';
  }
  if (edit.type === 'add') {
    const id = takeId(edit.name, idsOf(roadmap));
    (edit.milestone === undefined ? top : listIn(find(edit.milestone).entry, 'goals')).add(
      document.createNode({ id, name: edit.name }),
    );
    return id;
  }
  const { list, entry } = find(edit.id);
  if (edit.type === 'rename') return (entry.set('name', edit.name), edit.id);
  const before = edit.type === 'move' && edit.before !== undefined ? find(edit.before) : undefined;
  const into =
    before?.list ??
    (edit.type === 'move' && edit.milestone !== undefined ? listIn(find(edit.milestone).entry, 'goals') : list);
  if ((into === top) !== (list === top))
    throw new MplError('usage', 'A goal moves among goals, and a milestone among milestones.', 'Name another place.');
  if (before?.entry === entry) return edit.id;
  list.items.splice(list.items.indexOf(entry), 1);
  if (edit.type === 'move') into.items.splice(before ? into.items.indexOf(before.entry) : into.items.length, 0, entry);
  return edit.id;
}

function broken(cause: string): MplError {
  return new MplError('environment', `${ROADMAP_FILE} is broken: ${cause}.`, 'Mend it, then try again.');
}
