// The foundation docs on disk, and whose each part is. MPL replaces only what is still as it wrote it.
import { isUtf8 } from 'node:buffer';
import { readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../core/collections';
import { MplError } from '../core/errors';
import { DOC_NAMES, DOCS_FOLDER, type DocName } from '../core/foundation';
import type { FileChange } from '../core/planning';
import { findProjectFile } from '../core/project-files';
import type { ProposedSection } from '../roles/planner';
import { PlanningRecords, type PlanningNote } from '../store/planning';
import { isInside, listFolder, unlessMissing } from '../system/files';
import { fingerprintOf, keyOf, partsOf, withSections } from './sections';
import type { Studio } from './studio';

export interface Proposal {
  sections: ProposedSection[];
  /** Whole files, by their paths inside the docs' folder. They are written together or not at all. */
  files?: Record<string, string>;
}

export interface Revision {
  changes: FileChange[];
  /** What was left out because the user has edited it, with the file as the planner would have had it. */
  held: { what: string; name: string; text: string }[];
  parts: Extract<PlanningNote, { type: 'wrote' }>['parts'];
}

const TITLES: Record<DocName, string> = {
  'PROJECT.md': 'Project',
  'ARCHITECTURE.md': 'Architecture',
  'DESIGN.md': 'Design',
  'UIUX.md': 'UI and UX',
  'VERIFICATION.md': 'Verification',
};

export class Manuscript {
  private constructor(
    private readonly files: Map<string, { file: string; text: string | undefined }>,
    private readonly written: Map<string, string | null>,
  ) {}

  static async open({ repository: { root }, layout }: Studio, others: string[] = []): Promise<Manuscript> {
    const saved = await listFolder(path.join(root, DOCS_FOLDER));
    const files = [...DOC_NAMES, ...others].map(async (name) => {
      const file = `${DOCS_FOLDER}/${findProjectFile(name, saved) ?? name}`;
      return [name, { file, text: await readWhole(root, file) }] as const;
    });
    const parts = (await new PlanningRecords(layout).notes()).flatMap((note) =>
      note.type === 'wrote' ? note.parts : [],
    );
    return new Manuscript(
      new Map(await Promise.all(files)),
      new Map(parts.map(({ doc, heading, hash }) => [`${doc} ${heading}`, hash])),
    );
  }

  textOf(name: string): string | undefined {
    return this.files.get(name)?.text;
  }

  heldHeadings(doc: string): string[] {
    return partsOf(this.textOf(doc) ?? '').flatMap(({ heading, body }) =>
      this.isOwn(doc, keyOf(heading), body) ? [] : [heading],
    );
  }

  revise({ sections, files = {} }: Proposal): Revision {
    const revision: Revision = { changes: [], held: [], parts: [] };
    const change = (name: string, after: string): void => {
      const { file = '', text: before } = this.files.get(name) ?? {};
      if (before !== after) revision.changes.push({ file, before, after });
    };
    for (const [doc, proposed] of groupBy(sections, (section) => section.doc)) {
      const current = this.textOf(doc)?.trim() ? (this.textOf(doc) ?? '') : undefined;
      const bodies = new Map(
        partsOf(current ?? '')
          .reverse()
          .map(({ heading, body }) => [keyOf(heading), body]),
      );
      const differing = proposed.filter(
        ({ heading, text }) => fingerprintOf(text) !== fingerprintOf(bodies.get(keyOf(heading)) ?? ''),
      );
      // To delete a section is an edit too.
      const free = differing.filter(
        ({ heading }) => current === undefined || this.isOwn(doc, keyOf(heading), bodies.get(keyOf(heading))),
      );
      const start = current ?? `# ${TITLES[doc as DocName]}\n`;
      if (free.length > 0) change(doc, withSections(start, free));
      for (const { heading, text } of free)
        revision.parts.push({ doc, heading: keyOf(heading), hash: text.trim() ? fingerprintOf(text) : null });
      for (const { heading } of differing.filter((section) => !free.includes(section)))
        revision.held.push({ what: `${doc} › ${heading}`, name: doc, text: withSections(start, differing) });
    }
    const whole = Object.entries(files);
    const isEdited = whole.some(
      ([name, text]) => ![undefined, text].includes(this.textOf(name)) && !this.isOwn(name, '', this.textOf(name)),
    );
    for (const [name, text] of whole) {
      if (isEdited) revision.held.push({ what: name, name, text });
      else change(name, text);
      if (!isEdited) revision.parts.push({ doc: name, heading: '', hash: fingerprintOf(text) });
    }
    return revision;
  }

  private isOwn(doc: string, heading: string, text: string | undefined): boolean {
    return (this.written.get(`${doc} ${heading}`) ?? null) === (text === undefined ? null : fingerprintOf(text));
  }
}

/** With its byte order mark, since it is written back. */
async function readWhole(root: string, file: string): Promise<string | undefined> {
  const real = await unlessMissing(realpath(path.join(root, file)));
  if (real === undefined) return undefined;
  if (!isInside(root, real))
    throw new MplError(
      'environment',
      `${file} is a link that leads out of the project.`,
      'Put the file itself there, then try again.',
    );
  const bytes = await readFile(real);
  if (isUtf8(bytes)) return bytes.toString();
  throw new MplError(
    'environment',
    `${file} is not in UTF-8, so an edit would damage it.`,
    'Save it as UTF-8, then try again.',
  );
}
