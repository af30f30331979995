import { MplError } from '../core/errors';
import { gitBytes, git } from './git';
import type { Repository } from './repository';

const MAX_TEXT_BYTES = 2_000_000;
const BATCH_BYTES = 50_000_000;

/** The text of many blobs at once, with LF line ends. One that is binary, or too large to be source, is left out. */
export async function readBlobs(
  repository: Repository,
  ids: string[],
  maxBytes = Infinity,
): Promise<Map<string, string>> {
  const { root } = repository;
  const texts = new Map<string, string>();
  const wanted = (await sizeBlobs(repository, [...new Set(ids)])).filter(({ size }) => size <= MAX_TEXT_BYTES);
  const allBytes = wanted.reduce((total, { size }) => total + size, 0);
  if (allBytes > maxBytes)
    throw new MplError(
      'limit',
      `The files of the change hold ${Math.ceil(allBytes / 1e6)} MB, and the gates take ${maxBytes / 1e6} MB.`,
      'Ignore generated files in git, or split the change.',
    );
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

/** An id that is no blob's, such as a submodule's, is left out. */
export async function sizeBlobs(
  { root }: Repository,
  ids: string[],
): Promise<{ header: string; id: string; size: number }[]> {
  if (ids.length === 0) return [];
  return (await git(root, ['cat-file', '--batch-check'], { input: `${ids.join('\n')}\n` }))
    .split('\n')
    .map((line) => ({ header: `${line}\n`, id: line.split(' ')[0] ?? '', size: Number(line.split(' ')[2]) }))
    .filter(({ header }) => header.includes(' blob '));
}
