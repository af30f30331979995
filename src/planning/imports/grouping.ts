// Open checkboxes become tasks: small neighbours share one, and each task's words stand alone.
import path from 'node:path';
import type { BatchTask } from '../../core/batch';

import { oneLine } from '../../core/text';
import type { Box, Section } from './checkboxes';
import { groupKey } from './identity';
import { nameOf, type Item, type Place, type Reading } from './source';

const SMALL = { items: 5, characters: 1000 };
const BUNDLED = { items: 30, characters: 20_000 };
const CONTEXT_CHARACTERS = 1500;

export interface Step {
  box: Box;
  item: Item;
  parent: Step | undefined;
  children: Box[];
  /** Open, and not imported before. */
  isNew: boolean;
  isOptional: boolean;
  bundle: object | undefined;
  acceptance: string[];
  needs: Step[];
}

type Group = [Step, ...Step[]];

/** `open` is in the order of work, and `all` in the file's. */
export function tasksOf(
  open: Step[],
  all: Step[],
  place: Place,
  isSequential: boolean,
): Omit<Reading, 'items' | 'notes'> {
  const name = sourceName(place);
  const depth = depthOfGoals(all.filter(({ item }) => item.kind !== 'checkbox').map(({ box }) => box));
  const goalOf = ({ box }: Step): string =>
    depth === undefined ? name : plainTitle(headingsOf(box)[depth]) || 'Other';
  const milestone = depth === undefined ? undefined : name;
  const previous = new Map(open.map((step, index) => [step, open[index - 1]]));
  const taken = new Set<Step>();

  const tasks = groupsOf(open.filter(({ isNew }) => isNew)).map((group): BatchTask => {
    const [first] = group;
    const parents = [...new Set(group.flatMap(ancestorsOf))].filter((parent) => parent.isNew && !taken.has(parent));
    for (const parent of parents) taken.add(parent);
    for (const { item } of parents) item.grouped = 'under one parent';
    for (const { item } of group.length > 1 ? group : [])
      item.grouped = first.bundle ? 'one story, or tests with their code' : 'small neighbours';
    const parts = [...parents, ...group].map(({ item }) => item.key);
    const before = isSequential ? previous.get(first) : undefined;
    const needs = [
      ...(before && (goalOf(before) !== goalOf(first) || before.bundle) ? [before] : []),
      ...group.flatMap((step) => step.needs),
    ];
    return {
      key: group.length > 1 ? groupKey(first.item.key) : first.item.key,
      parts,
      text: promptOf(group, place),
      goal: goalOf(first),
      milestone,
      after: needs.filter((step) => !group.includes(step)).map(({ item }) => item.key),
      acceptance: [...new Set(group.flatMap(({ acceptance }) => acceptance))],
      verification: [],
    };
  });
  const goals = [...new Set(tasks.map(({ goal = '' }) => goal))];
  return { tasks, outline: milestone !== undefined && tasks.length > 0 ? [{ name: milestone, goals }] : [] };
}

/** Its first line with the lines that wrap it, and without tags such as [P]. */
export function titleOf({ text, details }: Box): string {
  const end = details.findIndex((line) => !/^[\p{L}\p{N}(`"']/u.test(line) || /^(```|\d+[.)] )/.test(line));
  const words = [text, ...details.slice(0, Math.min(5, end < 0 ? details.length : end))].join(' ');
  return oneLine(
    words
      .slice(0, 1000)
      .replace(/^(\[(P|US\d+)\] *)+/i, '')
      .replace(/\*\*(\S[^*]*)\*\*/g, '$1'),
    200,
  );
}

function groupsOf(steps: Step[]): Group[] {
  const groups: Group[] = [];
  let size = 0;
  for (const step of steps) {
    const { box, bundle } = step;
    const own = box.details.reduce((sum, line) => sum + line.length, box.text.length);
    const group = groups.at(-1);
    const limit = bundle ? BUNDLED : SMALL;
    if (group && belongTogether(group[0], step) && group.length < limit.items && size + own <= limit.characters) {
      group.push(step);
      size += own;
    } else {
      groups.push([step]);
      size = own;
    }
  }
  return groups;
}

function belongTogether(one: Step, other: Step): boolean {
  if (one.isOptional !== other.isOptional || one.bundle !== other.bundle) return false;
  return (
    one.bundle !== undefined || (one.parent === other.parent && one.box.sections.at(-1) === other.box.sections.at(-1))
  );
}

function promptOf(group: Group, { shown }: Place): string {
  const said = new Set<Section | Step>();
  const isFirst = (context: Section | Step): boolean => said.size < said.add(context).size;
  const lines = group.flatMap((step) => [
    ...step.box.sections.filter(isFirst).flatMap(({ level, title, prose }) => {
      const context = cut(prose);
      return ['', `${'#'.repeat(level)} ${title}`.trim(), '', ...(context ? [context, ''] : [])];
    }),
    ...ancestorsOf(step)
      .filter(isFirst)
      .flatMap(({ box }) => ['', `Part of: ${lineOf(box).slice(0, CONTEXT_CHARACTERS)}`, cut(box.details), '']),
    `- [ ] ${lineOf(step.box)}`,
    ...[...step.box.details, ...step.children.slice(0, 50).map((child) => `- [x] ${lineOf(child)}`)].map(
      (line) => `  ${line}`,
    ),
  ]);
  const optional = group[0].isOptional ? ' It is marked optional there.' : '';
  const intro = `This comes from ${shown}.${optional} Do the open items below and no others, and leave that file as it is.`;
  return `${headlineOf(group)}\n\n${intro}\n\n${lines.join('\n')}`.replace(/\n{3,}/g, '\n\n');
}

function headlineOf([first, ...others]: Group): string {
  const prefix = first.isOptional ? 'Optional: ' : '';
  const last = others.at(-1);
  if (!last) return prefix + nameOf(first.item);
  const shared = last.box.sections.findLast((section) => section.level > 1 && first.box.sections.includes(section));
  const topic = first.bundle ? plainTitle(shared) : '';
  const [{ label, title }, more] = [first.item, `and ${others.length} more`];
  return prefix + (label ? `${label} ${more}: ${topic || title}` : `${oneLine(title, 58 - prefix.length)}, ${more}`);
}

/** The outermost place among their headings at which the boxes differ, if they do. */
function depthOfGoals(boxes: Box[]): number | undefined {
  const paths = [...new Set(boxes.map(({ sections }) => sections.at(-1)))].length > 1 ? boxes.map(headingsOf) : [];
  return [0, 1, 2, 3, 4, 5].find((depth) => paths.some((headings) => headings[depth] !== paths[0]?.[depth]));
}

/** Most tools call every such file tasks.md, and name its folder after the feature. */
function sourceName({ shown }: Place): string {
  const folder = path.basename(path.dirname(shown));
  if (/^tasks\.md$/i.test(path.basename(shown)) && folder !== '.' && folder !== '') return folder;
  return path.isAbsolute(shown) ? path.basename(shown) : shown;
}

function headingsOf({ sections }: Box): Section[] {
  return sections.filter(({ level }) => level > 0);
}

function plainTitle(section: Section | undefined): string {
  return oneLine(section?.title.replaceAll('**', '') ?? '', 200);
}

/** The outermost first. */
function ancestorsOf({ parent }: Step): Step[] {
  return parent ? [...ancestorsOf(parent), parent] : [];
}

function lineOf({ label, text }: Box): string {
  return nameOf({ label, title: text });
}

/** The whole lines that fit: context is repeated in every task under it. */
function cut(lines: string[]): string {
  let size = 0;
  const end = lines.findIndex((line) => (size += line.length + 1) > CONTEXT_CHARACTERS);
  return (end < 0 ? lines : [...lines.slice(0, end), '[…]']).join('\n');
}
