// OpenSpec: numbered checkboxes, grouped under headings or flat.
import type { Checklist } from './checkboxes';
import { readBoxes, shareLabelled } from './checklist';
import type { Format } from './source';

export const openSpec: Format<Checklist> = {
  name: 'OpenSpec',
  recognises: (list, { path }) =>
    shareLabelled(list, /^\d/) > 0.5 || (list.boxes.length > 0 && /[\\/]openspec[\\/]/i.test(path)),
  read: (list, place, known) => readBoxes(list, place, known, { isSequential: true }),
};
