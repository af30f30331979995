// What every format's reader takes and gives.
import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import type { Batch } from '../../core/batch';
import { MplError } from '../../core/errors';
import { brokenFile } from '../../core/saved';
import type { Feedback } from '../../store/feedback';

const MAX_MEGABYTES = 20;
export const MAX_SOURCE_ITEMS = 50_000;

export interface Place {
  /** With its links resolved. */
  path: string;
  /** From the repository's root with forward slashes, or whole if it is outside. */
  shown: string;
}

/** One thing that a source lists. */
export interface Item {
  /** A `checkbox` is one that its format does not count as work. */
  kind: 'task' | 'subtask' | 'checkbox';
  /** Its number or id in the source, if it has one. */
  label: string;
  title: string;
  line: number | null;
  /** Tells it from the source's other items, in this import and in later ones. */
  key: string;
  /** Why it does not come over. */
  skipped?: string;
  /** Why it shares a task with others. */
  grouped?: string;
}

/** Each item is skipped, or known from an earlier import, or among the keys of one task. */
export interface Reading extends Pick<Batch, 'tasks' | 'outline'> {
  items: Item[];
  /** What the user should know that is about no single item. */
  notes: string[];
  /** Files for the foundation docs' folder, each with its name there. */
  docs?: { name: string; bytes: Uint8Array }[];
  /** Its `task` is a key. */
  feedback?: Feedback[];
}

/** The keys that earlier imports of the source have added. */
export type Known = ReadonlyMap<string, unknown>;

export interface Format<Content> {
  name: string;
  recognises(content: Content, place: Place): boolean;
  read(content: Content, place: Place, known: Known): Reading;
}

export const DONE = 'already done';

export async function readSourceBytes({ path, shown }: Place): Promise<Buffer> {
  const info = await stat(path);
  if (!info.isFile()) throw new MplError('usage', `${shown} is not a file.`, 'Save the tasks as one, then try again.');
  if (info.size > MAX_MEGABYTES * 2 ** 20)
    throw new MplError('usage', `${shown} is larger than ${MAX_MEGABYTES} MB.`, 'Split it, and import each part.');
  return readFile(path);
}

export async function readSourceText(place: Place): Promise<string> {
  const bytes = await readSourceBytes(place);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !text.includes('\0')) return text;
  throw broken(place, text.slice(0, text.search(/[\0\ufffd]/)).split('\n').length, 'this is not UTF-8 text');
}

export function broken({ shown }: Place, line: number, message: string): MplError {
  return brokenFile(shown, [{ line, message }], 'usage');
}

export function refuseTooMany({ shown }: Place, amount: number): void {
  if (amount > MAX_SOURCE_ITEMS)
    throw new MplError('usage', `${shown} has more than ${MAX_SOURCE_ITEMS} items.`, 'Split it, and import each part.');
}

export function nameOf({ label, title }: Pick<Item, 'label' | 'title'>): string {
  return `${/^\d+$/.test(label) ? `${label}.` : label} ${title}`.trim();
}
