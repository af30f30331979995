// What code can tell the UI review about a change: where it bypasses the tokens, and which guidelines bear on it.
import { differenceEuclidean } from 'culori';
import { groupBy } from '../core/collections';
import type { Guideline } from '../core/design';
import type { Docs } from '../core/foundation';
import type { Finding } from '../core/gates';
import { count, oneLine } from '../core/text';
import { describeEntry, entriesOf } from './catalogue';
import { literalsIn, type Literal } from './literals';
import { tokensIn, type ProjectToken } from './project-tokens';

export interface ChangedText {
  file: string;
  /** All of the new version, since a comment may open on a line that was not changed. */
  text: string;
  added: { line: number; text: string }[];
}

const MOST_NOTES = 30;
const MOST_IN_A_NOTE = 4;
/** About 400 tokens. */
const GUIDELINE_CHARACTERS = 1500;
const GUIDELINES_A_TOPIC = 2;
const NOT_THE_PROJECTS_STYLES =
  /(^|\/)(\.mpl|\.mpm|node_modules|vendor|third[_-]party|dist|(design-)?tokens)\/|(^|[/._-])tokens\.[^/]+$|\.min\.\w+$/i;
/** In OKLab. Enough to prefer a near token that is meant for the job to an equal one that is not. */
const WRONG_ROLE = 0.04;
const distance = differenceEuclidean('oklab');

/** One note a line, and last a count of the lines past the limit. Only what the project has tokens for is reported. */
export function bypassesOf(changes: ChangedText[], docs: Docs): Finding[] {
  const { tokens, unreadable } = tokensIn(docs);
  if (tokens.length === 0) return unreadable;
  const names = new Set(tokens.map(({ name }) => name.toLowerCase()));
  const standIns = new Map<string, ProjectToken[]>();
  const tokensFor = (literal: Literal): ProjectToken[] => {
    const key = 'color' in literal ? 'color' : literal.use === 'box' ? `box ${literal.px}` : String(literal.use);
    if (!standIns.has(key))
      standIns.set(
        key,
        tokens.filter((token) => canStandIn(token, literal)),
      );
    return standIns.get(key) ?? [];
  };
  const lines = changes
    .filter(({ file }) => !NOT_THE_PROJECTS_STYLES.test(file))
    .flatMap(({ file, text, added }) => {
      const isAdded = new Set(added.map(({ line }) => line));
      // To define a token, as a copy of the token file does, is not to bypass it.
      const literals = literalsIn(file, text).filter(
        (literal) =>
          isAdded.has(literal.line) && !names.has(literal.property.toLowerCase()) && tokensFor(literal).length > 0,
      );
      return Array.from(
        groupBy(literals, ({ line }) => String(line)),
        ([line, found]) => ({ file, line: Number(line), found }),
      );
    });
  const notes = lines.slice(0, MOST_NOTES).map(({ file, line, found }): Finding => {
    const distinct = [...new Map(found.map((literal) => [literal.text, literal])).values()];
    const parts = distinct.slice(0, MOST_IN_A_NOTE).map((literal) => adviceOn(literal, tokensFor(literal)));
    if (distinct.length > parts.length) parts.push(`and ${distinct.length - parts.length} more`);
    return { about: `tokens ${file}`, file, line, message: `This bypasses the design tokens: ${parts.join('; ')}.` };
  });
  const more = lines.length - notes.length;
  if (more > 0) notes.push({ message: `The design tokens are bypassed on ${count(more, 'more line')}.` });
  return [...unreadable, ...notes];
}

/** Lines for a prompt, within a budget. A long sign says more than a short one, and several say more than one. */
export async function guidelinesFor(changes: ChangedText[]): Promise<string[]> {
  const code = changes.flatMap(({ added }) => added.map(({ text }) => text.toLowerCase())).join('\n');
  const weightOf = ({ signs }: Guideline): number =>
    signs.reduce((sum, sign) => sum + (code.includes(sign) ? Math.sqrt(sign.length) : 0), 0);
  const ranked = (await entriesOf('guideline'))
    .map((guideline) => ({ guideline, weight: weightOf(guideline) }))
    .filter(({ weight }) => weight > 0)
    // What shuts people out comes before what only slows them.
    .map(({ guideline, weight }) => ({ guideline, weight: weight * (guideline.wcag ? 1.5 : 1) }))
    .sort((one, other) => other.weight - one.weight);
  const chosen: Guideline[] = [];
  let room = GUIDELINE_CHARACTERS;
  for (const { guideline } of ranked) {
    const { length } = describeEntry(guideline);
    if (length > room || chosen.filter(({ topic }) => topic === guideline.topic).length >= GUIDELINES_A_TOPIC) continue;
    chosen.push(guideline);
    room -= length;
  }
  return chosen.map(describeEntry);
}

/** Most widths and heights are a layout's own, so one is reported only where a token has that very value. */
function canStandIn(token: ProjectToken, literal: Literal): boolean {
  if ('color' in token || 'color' in literal) return 'color' in token && 'color' in literal;
  if (literal.use === 'box') return token.use === 'box' && token.px === literal.px;
  return token.use === literal.use || (token.use === undefined && literal.use !== 'border');
}

function adviceOn(literal: Literal, tokens: ProjectToken[]): string {
  const costOf = (token: ProjectToken): number => {
    const gap = gapBetween(token, literal);
    // A dark value that is merely near would mislead: that token is something else in light mode.
    return (
      gap +
      (token.isVariant && gap > 0 ? 1000 : 0) +
      ('color' in token && isForOtherRole(token.name, literal.property) ? WRONG_ROLE : 0)
    );
  };
  const nearest = tokens.reduce((best, token) => (costOf(token) < costOf(best) ? token : best));
  const name = oneLine(nearest.name, 80);
  return gapBetween(nearest, literal) === 0
    ? `${literal.text} is ${name}`
    : `${literal.text} is nearest to ${name} (${oneLine(nearest.text, 40)})`;
}

function gapBetween(token: ProjectToken, literal: Literal): number {
  if ('px' in token && 'px' in literal) return Math.abs(token.px - literal.px);
  if (!('color' in token && 'color' in literal)) return Infinity;
  return distance(token.color, literal.color) + Math.abs((token.color.alpha ?? 1) - (literal.color.alpha ?? 1));
}

function isForOtherRole(name: string, property: string): boolean {
  if (property.startsWith('border')) return !/border|line|stroke/i.test(name);
  if (property.startsWith('background')) return /text|\bon\b|border|focus/i.test(name);
  return property === 'color' && /background|surface|\bbg\b|soft|border|focus/i.test(name);
}
