// The design foundation: three directions, the user's choice, and its tokens and docs. Then its review.
import { type CatalogueKind, type Design } from '../core/design';
import type { DocName } from '../core/foundation';
import { DESIGN_DIMENSIONS, NO_YIELD, PLANNING_STEPS, type Yield } from '../core/planning';
import { catalogueFolder, describeEntry, searchCatalogue } from '../design/catalogue';
import { problemsOfDirections, resolveDirection } from '../design/directions';
import { tokenFiles } from '../design/token-files';
import { isUiFile } from '../gates/file-roles';
import { previewPage } from '../protocol/design-preview';
import { designCritic, designer, docWriter } from '../roles/planner';

import { Conversation } from './conversation';
import { dossierOf, ownFiles } from './dossier';
import { saveDraft } from './drafts';
import { Manuscript } from './manuscript';
import type { Studio } from './studio';
import { problemsOfSections, writeDocs } from './writing';

const DOCS: DocName[] = ['DESIGN.md', 'UIUX.md'];
const HITS = 8;

export async function designFoundation(studio: Studio): Promise<Yield> {
  const { label } = PLANNING_STEPS['design-foundation'];
  const proposing = new Conversation(studio, designer, {
    name: 'directions',
    label,
    template: 'planner-design/task',
    values: () => designDossier(studio, ['style', 'palette', 'fonts']),
    rounds: 1,
    problemsOf: ({ directions }) =>
      directions.length === 3 ? problemsOfDirections(directions) : ['Give three directions.'],
  });
  const { design, isAssumed } = await choose(studio, proposing);
  const tokens = tokenFiles(design);
  const chosen = [
    `${design.direction.name}: ${design.direction.why}`,
    ...[design.style, design.palette, design.fonts].map(describeEntry),
    design.style.rules,
  ];
  const writing = new Conversation(studio, docWriter, {
    name: 'design-docs',
    label: 'Design docs',
    template: 'planner/design-docs',
    values: async () => ({
      ...(await designDossier(studio, ['guideline'])),
      chosen,
      asked: proposing.answers,
      tokens: tokens['tokens.css']?.split(/(?<=\})/, 1)[0],
    }),
    rounds: 1,
    problemsOf: ({ documents }) => problemsOfSections(studio, documents, DOCS, DOCS),
  });
  const files = Object.fromEntries(Object.entries(tokens).map(([name, text]) => [`tokens/${name}`, text]));
  const written = await writeDocs(studio, async (remark) => ({
    files,
    sections: (await writing.settle(remark)).documents,
  }));
  const assumed = [
    ...proposing.assumed,
    ...(isAssumed ? [`Which design? ${design.direction.name}`] : []),
    ...writing.assumed,
  ];
  return { ...NO_YIELD, ...written, summary: chosen[0] ?? '', assumed };
}

/** The second scores come from a session that has not seen the first, or written the changes. */
export async function designReview(studio: Studio): Promise<Yield> {
  const critic = (
    name: string,
    label: string,
    mends: boolean,
  ): Conversation<ReturnType<typeof designCritic.report.parse>> =>
    new Conversation(studio, designCritic, {
      name,
      label,
      template: 'planner-design-review/task',
      values: async () => ({ ...(await designDossier(studio, ['guideline'])), mends }),
      rounds: mends ? 1 : 0,
      problemsOf: ({ documents }) => (mends ? problemsOfSections(studio, documents, DOCS, []) : []),
    });
  const mending = critic('mend', PLANNING_STEPS['design-review'].label, true);
  const first = await mending.settle();
  const written = await writeDocs(studio, async (remark) => ({
    sections: (remark ? await mending.settle(remark) : first).documents,
  }));
  const second = written.written.length > 0 ? await critic('score', 'Score again', false).settle() : first;
  const scores = (Object.keys(DESIGN_DIMENSIONS) as (keyof typeof DESIGN_DIMENSIONS)[]).map((key) => ({
    dimension: DESIGN_DIMENSIONS[key],
    before: first.scores[key].score,
    after: second.scores[key].score,
    gap: second.scores[key].gap,
  }));
  return { ...NO_YIELD, ...written, summary: first.summary, scores, assumed: mending.assumed };
}

async function choose(
  studio: Studio,
  conversation: Conversation<ReturnType<typeof designer.report.parse>>,
): Promise<{ design: Design; isAssumed: boolean }> {
  for (let round = 0, remark = ''; ; round++) {
    const designs = await Promise.all((await conversation.settle(remark)).directions.map(resolveDirection));
    const file = await saveDraft(studio.repository.root, 'design.html', previewPage(designs));
    const options = designs.map(({ direction }) => ({ label: direction.name, description: direction.why }));
    const questions = [{ text: 'Which design? Or say what you would like instead.', options }];
    const {
      answers: [answer],
      isAssumed,
    } = await studio.ask(
      { path: ['choice', round], title: 'Choose a design', questions },
      { kind: 'designs', designs, file },
    );
    const design = designs.find(({ direction }) => direction.name === answer);
    if (design) return { design, isAssumed };
    remark = `The user saw your directions, and wants three that follow this: ${answer}`;
  }
}

async function designDossier(studio: Studio, kinds: CatalogueKind[]): Promise<object> {
  const query = `${studio.words} ${(await Manuscript.open(studio)).textOf('PROJECT.md') ?? ''}`.slice(0, 3000);
  const hits = await Promise.all(
    kinds.map(async (kind) => {
      // The catalogue is in English, and the project may not be.
      const found = await searchCatalogue(query, { kind, limit: HITS });
      return found.length > 0 ? found : searchCatalogue('', { kind, limit: HITS });
    }),
  );
  return {
    ...(await dossierOf(studio, ['PROJECT.md', ...DOCS])),
    uiFiles: ownFiles(studio).filter(isUiFile).slice(0, 40),
    catalogue: { folder: catalogueFolder(), hits: hits.flat().map(describeEntry) },
  };
}
