// Spec Kit: "- [ ] T012 [P] [US1] text" under phase headings, and other checkboxes that are not tasks.
import { MAX_ITEM_CHARACTERS } from '../../core/task';
import { oneLine } from '../../core/text';
import { ancestorsOf, type Box, type Checklist, type Section } from './checkboxes';
import { readBoxes, shareLabelled } from './checklist';
import type { Format } from './source';

const TASK_ID = /^T/i;

export const specKit: Format<Checklist> = {
  name: 'Spec Kit',
  recognises: (list) => shareLabelled(list, TASK_ID) > 0.2,
  read(list, place, known) {
    const numbered = list.boxes.filter(({ label }) => TASK_ID.test(label));
    // A box that was typed in among the tasks is one too.
    const withTasks = new Set(numbered.map(({ sections }) => sections.at(-1)));
    const phases = [...new Set(numbered.flatMap((box) => phaseOf(box) ?? []))];
    // Tests that are to fail first could never pass the gates alone, so they go with the code that they test.
    const bundles = new Map<Section | undefined, Section>();
    for (const [index, phase] of phases.entries()) {
      const next = phases[index + 1];
      if (/\b(user story|US ?\d)/i.test(phase.title)) bundles.set(phase, phase);
      else if (next && /\btests? first\b/i.test(phase.title)) bundles.set(phase, next).set(next, next);
    }
    const criteria = new Map<Section | undefined, string[]>(phases.map((phase) => [phase, independentTestOf(phase)]));
    const lastOf = new Map(list.boxes.map((box) => [phaseOf(box), box]));
    return readBoxes(list, place, known, {
      isSequential: true,
      isWork: (box) => withTasks.has(box.sections.at(-1)) || ancestorsOf(box).some(({ label }) => TASK_ID.test(label)),
      bundleOf: (box) => bundles.get(phaseOf(box)),
      // A story's test can hold only once its last item is done.
      acceptanceOf: (box) => (lastOf.get(phaseOf(box)) === box ? (criteria.get(phaseOf(box)) ?? []) : []),
    });
  },
};

function phaseOf({ sections }: Box): Section | undefined {
  return (
    sections.find(({ level, title }) => level > 1 && /^\W*(phase|user story)\b/i.test(title)) ??
    sections.find(({ level }) => level > 1)
  );
}

function independentTestOf({ prose }: Section): string[] {
  return prose
    .flatMap((line) => /^\W{0,4}independent test(?: criteria)?[*:]{1,3} *(\S.*)/i.exec(line)?.[1] ?? [])
    .slice(0, 1)
    .map((text) => oneLine(text, MAX_ITEM_CHARACTERS));
}
