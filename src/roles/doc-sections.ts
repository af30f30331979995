// Chooses the parts of the foundation docs that a session gets.
import { bytesOf, withinBudget, type Advice } from '../core/advice';
import { sectionsOf, type Docs } from '../core/foundation';
import type { RoleName } from '../core/journal';
import { rankByRelevance } from '../core/relevance';
import { oneLine } from '../core/text';

export interface Subject {
  role: RoleName;
  /** The words of the task or phase, and the names of its files. */
  words: string;
  isAboutUi: boolean;
}

type Piece = Advice & { heading: string; doc: string };

/** A long section is given in parts, so that one cannot use up the budget. */
const PIECE_BYTES = 1600;
/** Sections that bear on work whichever words it has, by their headings. */
const ALWAYS = /constraint|convention|non-?goal|out of scope/i;
const BY_ROLE: Partial<Record<RoleName, RegExp>> = {
  interviewer: /problem|target user|success|scope/i,
  specifier: /error|api design/i,
  decomposer: /system design|structure|data flow|tech stack/i,
  tester: /test/i,
  reviewer: /system design|structure|commands|browser/i,
};
const FOR_UI = /token|colou?r|typography|spacing|states/i;

export function chooseSections(docs: Docs, { role, words, isAboutUi }: Subject, budgetBytes: number): Advice[] {
  const pieces = Object.entries(docs).flatMap(([doc, text]) => piecesOf(doc, text));
  const isDesign = ({ doc }: Piece): boolean => /^(DESIGN|UIUX|tokens)\b/.test(doc);
  const matching = rankByRelevance(pieces, words);
  const standing = withinBudget(
    pieces.filter((piece) =>
      isDesign(piece)
        ? isAboutUi && FOR_UI.test(piece.heading)
        : ALWAYS.test(piece.heading) || BY_ROLE[role]?.test(piece.heading),
    ),
    budgetBytes * 0.6,
  );
  const chosen = new Set(withinBudget([...new Set([...matching.slice(0, 1), ...standing, ...matching])], budgetBytes));
  return pieces.filter((piece) => chosen.has(piece)).map(({ title, text }) => ({ title, text, gone: [] }));
}

function piecesOf(doc: string, source: string): Piece[] {
  if (doc.endsWith('.css')) {
    // A token's name is what a session needs, and the first value of each is enough to choose by.
    const names = new Map(
      [...source.matchAll(/(--[\w-]+)\s*:\s*([^;}]{1,200})/g)].reverse().map(([, name, value]) => [name, value]),
    );
    const lines = [...names].reverse().map(([name, value = '']) => `${name}: ${oneLine(value, 30)}`);
    return split(lines).map((text) => ({ doc, heading: 'tokens', title: doc, text, gone: [] }));
  }
  if (!/\.md$/i.test(doc)) return [];
  return sectionsOf(source).flatMap(({ heading, parents, body }) =>
    split(body.split('\n')).map((text) => ({
      doc,
      heading: [...parents, heading].join(' '),
      title: oneLine([doc, ...parents, heading].filter(Boolean).join(' › '), 120),
      text,
      gone: [],
    })),
  );
}

function split(lines: string[]): string[] {
  const parts: string[][] = [[]];
  let bytes = 0;
  for (const line of lines.flatMap((long) =>
    long.length > 500 ? (long.match(/.{1,500}(\s|$)|.{1,500}/gu) ?? []) : [long],
  )) {
    if ((bytes += bytesOf(line)) > PIECE_BYTES) {
      parts.push([]);
      bytes = bytesOf(line);
    }
    parts.at(-1)?.push(line);
  }
  return parts.map((part) => part.join('\n').trim()).filter(Boolean);
}
