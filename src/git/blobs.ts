import { gitBytes, git } from './git';
import type { Repository } from './repository';

const MAX_TEXT_BYTES = 2_000_000;
const BATCH_BYTES = 50_000_000;

/** The text of many blobs at once, with LF line ends. One that is binary, or too large to be source, is left out. */
export async function readBlobs({ root }: Repository, ids: string[]): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  if (ids.length === 0) return texts;
  const listed = await git(root, ['cat-file', '--batch-check'], { input: `${[...new Set(ids)].join('\n')}\n` });
  const wanted = listed
    .split('\n')
    .map((line) => ({ header: `${line}\n`, id: line.split(' ')[0] ?? '', size: Number(line.split(' ')[2]) }))
    .filter(({ header, size }) => header.includes(' blob ') && size <= MAX_TEXT_BYTES);
  while (wanted.length > 0) {
    let total = 0;
    const past = wanted.findIndex(({ size }) => (total += size) > BATCH_BYTES);
    const batch = wanted.splice(0, past < 0 ? wanted.length : past);
    const bytes = await gitBytes(root, ['cat-file', '--batch'], batch.map(({ id }) => `${id}\n`).join(''));
    let offset = 0;
    for (const { header, id, size } of batch) {
      const content = bytes.subarray(offset + header.length, offset + header.length + size);
      offset += header.length + size + 1;
      if (!content.subarray(0, 8000).includes(0))
        texts.set(id, new TextDecoder().decode(content).replaceAll('\r\n', '\n'));
    }
  }
  return texts;
}
