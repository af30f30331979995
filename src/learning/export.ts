// Writes the stored records out as MPLP's. It holds a few tasks at a time, however many there are.
import { mkdir, open, rename, rm, type FileHandle } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, MplError } from '../core/errors';
import { describeDamage, readLines, type MemoryFiles } from '../store/memory';
import { parseRecord } from '../store/records';
import { unlessMissing } from '../system/files';
import { eventSchema, taskRecordSchema, type TaskRecord } from './mplp';

type Name = TaskRecord['type'];

/** A key in the first line of each file, by which an earlier export is known. */
const SIGNS: Record<Name, string> = {
  samples: '"sample_id"',
  events: '"event_family"',
  plans: '"plan_id"',
  contexts: '"context_id"',
  dataset: '"fix_loops"',
};
const AT_ONCE = 16;
const BUFFERED_CHARACTERS = 256_000;
const MAX_PROBLEMS = 20;

export interface Exported {
  folder: string;
  /** How many records each file has. */
  files: Record<string, number>;
  problems: string[];
}

export async function exportRecords(files: MemoryFiles, folder: string, withDataset: boolean): Promise<Exported> {
  const names = (Object.keys(SIGNS) as Name[]).filter((name) => withDataset || name !== 'dataset');
  const outputs = new Map<Name, Output>();
  const problems: string[] = [];
  const report = (problem: string): unknown => problems.length < MAX_PROBLEMS && problems.push(problem);
  try {
    await mkdir(folder, { recursive: true });
    for (const name of names) outputs.set(name, await Output.open(path.join(folder, `${name}.jsonl`), SIGNS[name]));
    for await (const batch of inBatches(files.taskFiles())) {
      const read = await Promise.all(
        batch.map(async (file) => ({ file, ...(await readLines(file, taskRecordSchema)) })),
      );
      for (const { file, value, damaged } of read) {
        if (damaged.length > 0) report(describeDamage(file, damaged.length));
        // Without these two, its other records would lead nowhere.
        if (!['plans', 'contexts'].every((name) => value.some(({ type }) => type === name))) {
          report(`${file} has lost its plan or its context, and is left out.`);
          continue;
        }
        for (const line of value) {
          await outputs.get(line.type)?.write(line.record);
          if (line.type === 'samples') await outputs.get('events')?.write(line.event);
        }
      }
    }
    let damaged = 0;
    for await (const line of (await unlessMissing(open(files.updates)))?.readLines() ?? []) {
      const event = parseRecord(line, eventSchema, files.updates);
      if (event) await outputs.get('events')?.write(event);
      else if (line.trim() !== '') damaged++;
    }
    if (damaged > 0) report(describeDamage(files.updates, damaged));
    for (const output of outputs.values()) await output.finish();
  } catch (error) {
    if (!hasCode(error, 'EEXIST', 'ENOTDIR', 'EISDIR', 'EACCES', 'EROFS')) throw error;
    throw new MplError('usage', `The export cannot be written to ${folder}.`, 'Name a folder that you can write to.');
  } finally {
    for (const output of outputs.values()) await output.discard();
  }
  return {
    folder,
    problems,
    files: Object.fromEntries([...outputs].map(([name, { lines }]) => [`${name}.jsonl`, lines])),
  };
}

async function* inBatches<T>(items: AsyncIterable<T>): AsyncGenerator<T[]> {
  const batch: T[] = [];
  for await (const item of items) if (batch.push(item) === AT_ONCE) yield batch.splice(0);
  yield batch;
}

/** A file that takes its name only once it is whole. */
class Output {
  lines = 0;
  private buffered = '';

  private constructor(
    private readonly file: string,
    private readonly handle: FileHandle,
  ) {}

  static async open(file: string, sign: string): Promise<Output> {
    const existing = await unlessMissing(open(file));
    const head = await existing?.read(Buffer.alloc(1_000_000));
    await existing?.close();
    if (head && head.bytesRead > 0 && !head.buffer.includes(sign))
      throw new MplError('usage', `${file} is not from an earlier export, and would be lost.`, 'Name another folder.');
    return new Output(file, await open(`${file}.partial`, 'w'));
  }

  async write(record: object): Promise<void> {
    this.lines++;
    this.buffered += `${JSON.stringify(record)}\n`;
    if (this.buffered.length > BUFFERED_CHARACTERS) await this.flush();
  }

  async finish(): Promise<void> {
    await this.flush();
    await this.handle.close();
    await rename(`${this.file}.partial`, this.file);
  }

  async discard(): Promise<void> {
    await this.handle.close();
    await rm(`${this.file}.partial`, { force: true });
  }

  private async flush(): Promise<void> {
    await this.handle.writeFile(this.buffered);
    this.buffered = '';
  }
}
