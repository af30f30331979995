// .mpl/roadmap.yaml. People edit it by hand too, so MPL's own edits keep their comments and layout.
import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';
import { isMap, isNode, isScalar, isSeq, YAMLSeq, type Document, type YAMLMap } from 'yaml';
import * as z from 'zod';
import { MplError } from '../core/errors';
import { idMaker, idsOf, ROADMAP_FILE, slugOf, type Goal, type Milestone } from '../core/roadmap';
import { brokenFile, type Path } from '../core/saved';
import { parseYaml, readYaml } from '../core/saved-yaml';
import { waitForClaim, whileHolding } from '../system/claims';
import { unlessMissing } from '../system/files';
import type { Layout } from './layout';

const text = z.string().trim().min(1);
const named = (value: unknown): unknown => (typeof value === 'string' ? { name: value } : value);
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> => z.array(z.preprocess(named, item));
const itemSchema = z.object({ id: text.optional(), name: text });
const roadmapSchema = z.object({
  milestones: listOf(itemSchema.extend({ goals: listOf(itemSchema).default([]) })).optional(),
});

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
  return readRoadmap(source).roadmap;
}

/** Resolves to the id of what was edited. */
export function editRoadmap(layout: Layout, edit: RoadmapEdit): Promise<string> {
  return whileHolding(waitForClaim([layout.lock('roadmap')]), async () => {
    const { rewriteYaml } = await import('../core/saved-yaml-edits');
    // Read so that a BOM stays.
    const source = (await unlessMissing(readFile(layout.roadmap, 'utf8'))) ?? '';
    const { document, roadmap } = readRoadmap(source);
    const id = apply(document, roadmap, edit);
    const edited = rewriteYaml(source, document);
    if ('problems' in parseYaml(edited))
      throw new MplError('usage', `${ROADMAP_FILE} has no room for that.`, 'Remove milestones that are finished.');
    await writeFile(layout.roadmap, edited);
    return id;
  });
}

function readRoadmap(source: string): { document: Document; roadmap: Milestone[] } {
  const saved = readYaml(source, roadmapSchema);
  if ('problems' in saved) throw brokenFile(ROADMAP_FILE, saved.problems);
  const { milestones } = saved.value;
  // Reading such a file as empty would hide every goal in it.
  if (!milestones && saved.ignoredKeys.some((key) => !/^(title|name|description)$/i.test(key)))
    throw brokenFile(ROADMAP_FILE, [{ line: saved.lineOf([]), message: 'it must start with "milestones:"' }]);
  const ids = new Set<string>();
  const withId = ({ name, id = slugOf(name) }: z.infer<typeof itemSchema>, path: Path): Goal => {
    if (ids.size < ids.add(id.toLowerCase()).size) return { id, name };
    throw brokenFile(ROADMAP_FILE, [{ line: saved.lineOf(path), message: `two entries have the id "${id}"` }]);
  };
  const roadmap = (milestones ?? []).map((milestone, index) => ({
    ...withId(milestone, ['milestones', index]),
    goals: milestone.goals.map((goal, place) => withId(goal, ['milestones', index, 'goals', place])),
  }));
  return { document: saved.document, roadmap };
}

function apply(document: Document, roadmap: Milestone[], edit: RoadmapEdit): string {
  const listIn = (owner: Document | YAMLMap, key: string): YAMLSeq => {
    const value: unknown = owner.get(key, true);
    const list = isSeq(value) ? value : new YAMLSeq();
    // One entry may stand for a list of one.
    if (isMap(value) || (isScalar(value) && value.value)) list.add(value);
    else if (isScalar(value)) list.commentBefore = value.comment;
    if (list !== value) owner.set(key, list);
    if (list.items.length === 0) list.flow = false;
    return list;
  };
  if (!isMap(document.contents)) document.contents = document.createNode({});
  const top = listIn(document, 'milestones');
  /** An entry as a map, which one that is only a name is not. */
  const mapAt = (list: YAMLSeq, place: number): YAMLMap => {
    const entry = list.items[place];
    if (isMap(entry)) return entry;
    const map = document.createNode({ name: entry }) as YAMLMap;
    if (isNode(entry)) {
      Object.assign(map, { commentBefore: entry.commentBefore, spaceBefore: entry.spaceBefore });
      Object.assign(entry, { commentBefore: undefined, spaceBefore: undefined });
    }
    return (list.items[place] = map);
  };
  const find = (id: string): { list: YAMLSeq; place: number } => {
    for (const [index, milestone] of roadmap.entries()) {
      const place = milestone.goals.findIndex((goal) => goal.id === id);
      if (milestone.id === id) return { list: top, place: index };
      if (place >= 0) return { list: listIn(mapAt(top, index), 'goals'), place };
    }
    throw new MplError('usage', `The roadmap has no "${id}".`, 'See it with "mpl progress".');
  };
  const goalsOf = (milestone: string): YAMLSeq => listIn(mapAt(top, find(milestone).place), 'goals');

  if (edit.type === 'extend') {
    const known = idsOf(roadmap);
    for (const { goals, ...milestone } of edit.additions) {
      if (!known.has(milestone.id.toLowerCase())) top.add(document.createNode({ ...milestone, goals }));
      else for (const goal of goals) goalsOf(milestone.id).add(document.createNode(goal));
    }
    return '';
  }
  if (edit.type === 'add') {
    const id = idMaker(roadmap)(edit.name);
    (edit.milestone === undefined ? top : goalsOf(edit.milestone)).add(document.createNode({ id, name: edit.name }));
    return id;
  }
  const { list, place } = find(edit.id);
  if (edit.type === 'rename') {
    // With its id written out, it keeps its tasks.
    for (const [key, value] of Object.entries({ id: edit.id, name: edit.name })) mapAt(list, place).set(key, value);
    return edit.id;
  }
  const before = edit.type === 'move' && edit.before !== undefined ? find(edit.before) : undefined;
  const into = before?.list ?? (edit.type === 'move' && edit.milestone !== undefined ? goalsOf(edit.milestone) : list);
  if ((into === top) !== (list === top))
    throw new MplError('usage', 'A goal moves among goals, and a milestone among milestones.', 'Name another place.');
  const [entry, next] = [list.items[place], before?.list.items[before.place]];
  if (next === entry) return edit.id;
  list.items.splice(place, 1);
  if (edit.type === 'move') into.items.splice(before ? into.items.indexOf(next) : into.items.length, 0, entry);
  return edit.id;
}
