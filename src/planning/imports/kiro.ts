// Kiro: numbered parents and children, "[ ]*" for what is optional, and sometimes a JSON block of waves.
import * as z from 'zod';
import { brokenFile } from '../../core/saved';
import { readJson } from '../../core/saved-json';
import { ancestorsOf, type Box, type Checklist } from './checkboxes';
import { isTicked, readBoxes, shareLabelled } from './checklist';
import type { Format, Place } from './source';

const labels = z.array(z.string());
const wavesSchema = z.looseObject({
  waves: z.array(
    z.union([labels, z.looseObject({ tasks: labels }).transform(({ tasks }) => tasks)], {
      error: 'expected a list of "tasks"',
    }),
  ),
});

export const kiro: Format<Checklist> = {
  name: 'Kiro',
  recognises: (list, { path }) =>
    shareLabelled(list, /^\d/) > 0.5 &&
    (/[\\/]\.kiro[\\/]/i.test(path) ||
      wavesIn(list) !== undefined ||
      list.boxes.some(({ hasStar, details }) => hasStar || details.some((line) => /_requirements?:/i.test(line)))),
  read(list, place, known) {
    const waves = readWaves(list, place);
    const ranks = new Map<Box, number>();
    let rank = 0;
    // What is in no wave, such as a checkpoint, follows all that is above it.
    for (const box of list.boxes) {
      const wave = [box, ...ancestorsOf(box)].map(({ label }) => waves.get(label)).find((own) => own !== undefined);
      rank = Math.max(rank, wave ?? 0);
      ranks.set(box, wave ?? rank);
    }
    return readBoxes(list, place, known, {
      isSequential: true,
      openMarks: '-~',
      isOptional: ({ hasStar }) => hasStar,
      rankOf: (box) => ranks.get(box) ?? 0,
      skips(box, children) {
        if (children.length > 0) return children.every(isTicked) ? 'all its subtasks are done' : undefined;
        return isBareCheckpoint(box) ? 'a checkpoint: the gates run the tests after every task' : undefined;
      },
    });
  },
};

function wavesIn({ blocks }: Checklist): Checklist['blocks'][number] | undefined {
  return blocks.find(({ text }) => /"waves"\s*:/i.test(text));
}

/** The wave of each label. */
function readWaves(list: Checklist, place: Place): Map<string, number> {
  const block = wavesIn(list);
  if (!block) return new Map();
  // As a number, 4.10 would be 4.1.
  const read = readJson(
    block.text.replace(/"(?:[^"\\\n]|\\.)*"|(\d[\d.]*)/g, (all, bare) => (bare ? `"${all}"` : all)),
    wavesSchema,
  );
  if ('problems' in read) {
    const problems = read.problems.map(({ line, message }) => ({ line: block.line + line, message }));
    throw brokenFile(place.shown, problems, 'usage');
  }
  return new Map(
    read.value.waves.flatMap((tasks, wave) => tasks.map((label) => [label.replace(/\.$/, ''), wave] as const)),
  );
}

function isBareCheckpoint({ text, details }: Box): boolean {
  return (
    /^(final )?checkpoint\b/i.test(text) && details.every((line) => /ensure all tests pass|ask the user/i.test(line))
  );
}
