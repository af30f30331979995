// The records of queue runs, a file each. The process that works on a run holds its claim.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { foldRun, runRecordSchema, type QueueRun, type RunRecord } from '../core/queue-run';
import { isHeld, tryClaim, type Claim } from '../system/claims';
import { exists, listFolder } from '../system/files';
import type { Layout } from './layout';
import { appendRecord, readRecords } from './records';

const RECENT = 20;

export class QueueRuns {
  private readonly folder: string;

  constructor(layout: Layout) {
    this.folder = layout.runs;
  }

  get backgroundLog(): string {
    return path.join(this.folder, 'background.log');
  }

  /** The latest first. A damaged record is left as it is, and costs only that run's report. */
  async recent(): Promise<(QueueRun & { isLive: boolean })[]> {
    const ids = (await listFolder(this.folder)).flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? []);
    const runs = ids
      .sort()
      .slice(-RECENT)
      .reverse()
      .map(async (id) => {
        const run = foldRun(id, await readRecords(this.file(id, 'jsonl'), runRecordSchema).catch(() => []));
        return run ? [{ ...run, isLive: run.ending === null && (await isHeld(this.file(id, 'claim'))) }] : [];
      });
    return (await Promise.all(runs)).flat();
  }

  async latestNight(): Promise<(QueueRun & { isLive: boolean }) | undefined> {
    return (await this.recent()).find(({ terms }) => !terms.selection.isSingle);
  }

  async claim(id: string): Promise<Claim | undefined> {
    await mkdir(this.folder, { recursive: true });
    const claim = await tryClaim(this.file(id, 'claim'));
    if (claim) await rm(this.file(id, 'stop'), { force: true });
    return claim;
  }

  append(id: string, record: RunRecord): Promise<void> {
    return appendRecord(this.file(id, 'jsonl'), record);
  }

  askToStop(id: string): Promise<void> {
    return writeFile(this.file(id, 'stop'), '');
  }

  isAskedToStop(id: string): Promise<boolean> {
    return exists(this.file(id, 'stop'));
  }

  private file(id: string, ending: 'jsonl' | 'claim' | 'stop'): string {
    return path.join(this.folder, `${id}.${ending}`);
  }
}
