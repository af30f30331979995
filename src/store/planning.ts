// What planning has done: the steps that have ended, the text that MPL wrote, and the journal of a step under way.
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { journalEntrySchema, type JournalEntry } from '../core/journal';
import { STEP_NAMES, type PlanningStep } from '../core/planning';
import type { Layout } from './layout';
import { appendRecord, readRecords } from './records';

const noteSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ended'), step: z.enum(STEP_NAMES) }),
  z.object({ type: z.literal('idea'), words: z.string() }),
  z.object({ type: z.literal('learned'), hasUi: z.boolean() }),
  /** The hash of a section, or with no heading of a file, as MPL wrote it. Null once MPL has removed it. */
  z.object({
    type: z.literal('wrote'),
    parts: z.array(z.object({ doc: z.string(), heading: z.string(), hash: z.string().nullable() })),
  }),
]);
export type PlanningNote = z.infer<typeof noteSchema>;

/** Whoever writes to it holds the project's planning lock. */
export class PlanningRecords {
  private readonly folder: string;

  constructor(layout: Layout) {
    this.folder = path.join(layout.records, 'planning');
  }

  notes(): Promise<PlanningNote[]> {
    return readRecords(this.file('notes'), noteSchema);
  }

  note(note: PlanningNote): Promise<void> {
    return this.append('notes', note);
  }

  journalOf(step: PlanningStep): Promise<JournalEntry[]> {
    return readRecords(this.file(step), journalEntrySchema);
  }

  journal(step: PlanningStep, entry: JournalEntry): Promise<void> {
    return this.append(step, entry);
  }

  dropJournal(step: PlanningStep): Promise<void> {
    return rm(this.file(step), { force: true });
  }

  private async append(name: string, record: object): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    await appendRecord(this.file(name), record);
  }

  private file(name: string): string {
    return path.join(this.folder, `${name}.jsonl`);
  }
}
