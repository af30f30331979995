// When Claude's usage limit resets. Every process of the project waits by this file.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import * as z from 'zod';
import { readText } from '../system/files';
import type { Layout } from './layout';
import { lineOf, parseRecord } from './records';

const waitSchema = z.object({
  /** In milliseconds since 1970. */
  until: z.number(),
  /** How many waits in a row were guesses, since Claude named no time. */
  guesses: z.number(),
});
export type UsageWait = z.infer<typeof waitSchema>;

const fileOf = ({ records }: Layout): string => path.join(records, 'usage-limit.json');

/** A damaged file costs one refused request, which writes it again. */
export async function readUsageWait(layout: Layout): Promise<UsageWait | undefined> {
  return parseRecord((await readText(fileOf(layout))) ?? '', waitSchema, fileOf(layout));
}

export function saveUsageWait(layout: Layout, wait: UsageWait): Promise<void> {
  return writeFile(fileOf(layout), lineOf(wait));
}

export function clearUsageWait(layout: Layout): Promise<void> {
  return rm(fileOf(layout), { force: true });
}
