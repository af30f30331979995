// Any Markdown checklist, and what the Markdown formats share: which boxes are work, and in what order.
import { groupBy } from '../../core/collections';
import { neededFirst } from '../../core/order';
import { count } from '../../core/text';
import { ancestorsOf, type Box, type Checklist } from './checkboxes';
import { tasksOf, titleOf, type Step } from './grouping';
import { keysFor } from './identity';
import { broken, DONE, type Format, type Item, type Known, type Place, type Reading } from './source';

const ID = String.raw`(?:T-?\d+[a-z]?\b|\d+(?:\.\d+)*\b(?! ?(?!and\b)[\p{L}%]|\.\d))`;
const NEEDS = new RegExp(
  String.raw`(?:depends(?: on)?|dependenc(?:y|ies)|blocked by|(?:after|requires|needs)(?= T\d| tasks? ))[:*_ ]{1,6}(?:tasks? )?(${ID}(?:(?:,? and |, ?| ?[-–&+/] ?)(?:task )?${ID}){0,100})`,
  'giu',
);

/** Where a format differs from a plain checklist. */
export interface Dialect {
  /** Whether each section builds on the one before it. */
  isSequential: boolean;
  isWork?: (box: Box) => boolean;
  isOptional?: (box: Box) => boolean;
  /** A reason of the format's own to skip an open box. */
  skips?: (box: Box, children: Box[]) => string | undefined;
  /** Lower ranks are done first. */
  rankOf?: (box: Box) => number;
  /** Neighbours with the same bundle are one task, however large they are. */
  bundleOf?: (box: Box) => object | undefined;
  acceptanceOf?: (box: Box) => string[];
  /** The marks, beside a space, that the format has for open work. */
  openMarks?: string;
}

export const plainChecklist: Format<Checklist> = {
  name: 'Markdown checklist',
  recognises: ({ boxes }) => boxes.length > 0,
  read(list, place, known) {
    const isNumbered = ({ sections, label }: Box): boolean =>
      label !== '' || sections.some(({ title }) => /^\W*(\p{L}+ )?\d/u.test(title.slice(0, 40)));
    return readBoxes(list, place, known, { isSequential: list.boxes.every(isNumbered) });
  },
};

export function isTicked({ mark }: Box): boolean {
  return /[x✓✔√✅]/iu.test(mark);
}

/** The share of the outermost boxes whose label is of this form. */
export function shareLabelled({ boxes }: Checklist, form: RegExp): number {
  const outermost = boxes.filter(({ parent }) => !parent);
  return outermost.filter(({ label }) => form.test(label)).length / Math.max(1, outermost.length);
}

export function readBoxes({ boxes, quoted }: Checklist, place: Place, known: Known, dialect: Dialect): Reading {
  const keys = keysFor(
    boxes.map((box) => ({
      context: [...box.sections.map(({ title }) => title), ...ancestorsOf(box).map(({ text }) => text)]
        .map((words) => words.slice(0, 200))
        .join('\n'),
      label: box.label,
      words: box.text,
    })),
    known,
  );
  const children = groupBy(boxes, ({ parent }) => `${parent?.line}`);
  const steps = new Map<Box, Step>();
  for (const [index, box] of boxes.entries()) {
    const parent = box.parent && steps.get(box.parent);
    const kind = dialect.isWork?.(box) === false ? 'checkbox' : parent ? 'subtask' : 'task';
    const own = children.get(`${box.line}`) ?? [];
    const item: Item = { kind, label: box.label, title: titleOf(box), line: box.line, key: keys[index] ?? '' };
    item.skipped = kind === 'checkbox' ? 'not a task' : (reasonToSkip(box, own) ?? dialect.skips?.(box, own));
    steps.set(box, {
      box,
      item,
      parent,
      children: own,
      isNew: item.skipped === undefined && !known.has(item.key),
      isOptional: (parent?.isOptional ?? false) || (dialect.isOptional?.(box) ?? false),
      bundle: dialect.bundleOf?.(box),
      acceptance: dialect.acceptanceOf?.(box) ?? [],
      needs: [],
    });
  }

  const open = [...steps.values()].filter(({ item }) => item.skipped === undefined);
  const odd = open.filter(({ box }) => !(dialect.openMarks ?? '').includes(box.mark));
  const notes = [
    ...noteOn(quoted, 'in a code block, a quote or a comment, and left out'),
    ...noteOn(
      odd.map(({ box }) => box.line),
      'neither empty nor ticked, and taken as open',
    ),
  ];
  const ordered = inOrder([...steps.values()], open, place, dialect, notes);
  const made = tasksOf(ordered, [...steps.values()], place, dialect.isSequential);
  // An open parent goes with the first new task under it.
  const taken = new Set(made.tasks.flatMap(({ key, parts = [] }) => [key, ...parts]));
  for (const { isNew, item } of open) if (isNew && !taken.has(item.key)) item.skipped = 'its subtasks came over before';
  return { ...made, items: [...steps.values()].map(({ item }) => item), notes };
}

function reasonToSkip(box: Box, children: Box[]): string | undefined {
  if (isTicked(box)) return DONE;
  if (/^~~.*~~$/.test(box.text)) return 'struck out';
  return box.text === '' && box.details.length + children.length === 0 ? 'empty' : undefined;
}

/** The open steps that have no open step under them, each after those that it says it needs. */
function inOrder(all: Step[], open: Step[], place: Place, { rankOf }: Dialect, notes: string[]): Step[] {
  const lineOf = (step: Step | undefined): Step[] => (step ? [step, ...lineOf(step.parent)] : []);
  const holders = new Set(open.flatMap(({ parent }) => lineOf(parent)));
  const leaves = open.filter((step) => !holders.has(step));
  if (rankOf) leaves.sort((one, other) => rankOf(one.box) - rankOf(other.box));
  // The steps under one parent stack, so the last stands for them all.
  const lastUnder = new Map(leaves.flatMap((leaf) => lineOf(leaf).map((step) => [step, leaf] as const)));
  const byLabel = groupBy(all, ({ box }) => box.label.toLowerCase());
  for (const step of open) {
    const text = [step.box.text, ...step.box.details].join('\n');
    const labels = [...text.matchAll(NEEDS)].flatMap(([, list = '']) => list.match(/T-?\d+[a-z]?|\d+(\.\d+)*/gi) ?? []);
    for (const label of new Set(labels)) {
      const [named, another] = byLabel.get(label.toLowerCase()) ?? [];
      const needed = named && !another ? lastUnder.get(named) : undefined;
      if (needed && named && !lineOf(needed).includes(step) && !lineOf(step).includes(named)) step.needs.push(needed);
      else if (step.isNew && step.box.label && (!named || another))
        notes.push(
          `Line ${step.box.line} needs ${label}, which is ${named ? 'several items' : 'no item'}. That is left out.`,
        );
    }
  }
  for (const leaf of leaves) leaf.needs = lineOf(leaf).flatMap(({ needs }) => needs);
  const sorted = neededFirst(leaves, ({ needs }) => needs);
  if ('order' in sorted) return sorted.order;
  const way = sorted.cycle.slice(0, 20).map(({ box }) => box.label || `line ${box.line}`);
  throw broken(place, sorted.cycle[0]?.box.line ?? 1, `the tasks make a cycle: ${way.join(' needs ')}`);
}

function noteOn(lines: number[], what: string): string[] {
  const [amount, first] = [count(lines.length, 'checkbox').replace(/xs$/, 'xes'), lines[0]];
  return first === undefined ? [] : [`${amount} (from line ${first}) ${lines.length > 1 ? 'are' : 'is'} ${what}.`];
}
