// Takes a proposal to the docs: a change to one that exists is shown first.
import path from 'node:path';
import { writeFile } from 'atomically';
import * as z from 'zod';
import type { DocName } from '../core/foundation';
import type { Yield } from '../core/planning';
import type { ProposedSection } from '../roles/planner';
import { PlanningRecords } from '../store/planning';
import { hashOf } from '../system/files';
import { saveDraft } from './drafts';
import { Manuscript, type Proposal, type Revision } from './manuscript';
import { isOneSection, keyOf } from './sections';
import type { Path, Studio } from './studio';

const APPLY = { label: 'Apply it', description: 'Or say in your own words what should be different.' };
const LEAVE = { label: 'Leave the docs as they are', description: '' };

const outcomeSchema = z.union([
  z.object({ written: z.array(z.string()), held: z.array(z.object({ what: z.string(), proposal: z.string() })) }),
  z.object({ wish: z.string() }),
]);

/** `propose` is called again with each thing that the user wants different. */
export async function writeDocs(
  studio: Studio,
  propose: (remark?: string) => Promise<Proposal>,
): Promise<Pick<Yield, 'written' | 'held'>> {
  for (let round = 0, remark: string | undefined; ; round++) {
    const proposal = await propose(remark);
    const outcome = await studio.once(['docs', round], outcomeSchema, () => offer(studio, ['docs', round], proposal));
    if (!('wish' in outcome)) return outcome;
    remark = `The user read your change, and wants this different: ${outcome.wish}`;
  }
}

/** `needed` must exist once the sections are in. */
export async function problemsOfSections(
  studio: Studio,
  sections: ProposedSection[],
  allowed: DocName[],
  needed: DocName[],
): Promise<string[]> {
  const manuscript = await Manuscript.open(studio);
  const seen = new Set<string>();
  return [
    ...sections.flatMap(({ doc, heading, text }) => {
      if (!allowed.includes(doc)) return [`This step does not write ${doc}.`];
      if (seen.size === seen.add(`${doc} ${keyOf(heading)}`).size) return [`"${heading}" of ${doc} is given twice.`];
      return isOneSection(text)
        ? []
        : [`The text of "${heading}" has a heading above ###, or a code block that is not closed.`];
    }),
    ...needed
      .filter(
        (name) => !manuscript.textOf(name)?.trim() && !sections.some(({ doc, text }) => doc === name && text.trim()),
      )
      .map((name) => `${name} does not exist yet, and you gave no section of it.`),
  ];
}

async function offer(studio: Studio, place: Path, proposal: Proposal): Promise<z.infer<typeof outcomeSchema>> {
  const read = async (): Promise<Revision> =>
    (await Manuscript.open(studio, Object.keys(proposal.files ?? {}))).revise(proposal);
  let revision = await read();
  // The user may edit a doc while its diff is on the screen. What is written is always what they were last shown.
  for (
    let shown = '';
    revision.changes.some(({ before }) => before !== undefined) && shown !== hashOf(revision.changes);
    revision = await read()
  ) {
    const { changes } = revision;
    shown = hashOf(changes);
    const names = new Intl.ListFormat('en').format(changes.map(({ file }) => path.posix.basename(file)));
    const questions = [{ text: `Apply this change to ${names}?`, options: [APPLY, LEAVE] }];
    const [answer = ''] = (
      await studio.ask({ path: [...place, shown], title: 'Change the docs', questions }, { kind: 'changes', changes })
    ).answers;
    if (answer === LEAVE.label) return { written: [], held: [] };
    if (answer !== APPLY.label) return { wish: answer };
  }
  const { root } = studio.repository;
  for (const { file, after } of revision.changes) await writeFile(path.join(root, file), after);
  await new PlanningRecords(studio.layout).note({ type: 'wrote', parts: revision.parts });
  const held: Yield['held'] = [];
  for (const { what, name, text } of revision.held) held.push({ what, proposal: await saveDraft(root, name, text) });
  return { written: revision.changes.map(({ file }) => file), held };
}
