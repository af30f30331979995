// Reads .mpl/pivot-points.md.
import picomatch from 'picomatch';
import { messageOf } from '../core/errors';
import { PROJECT_FILES } from '../core/project-files';
import { brokenFile, inOrder, noSuchKey } from '../core/saved';
import { markdownLines } from '../core/saved-markdown';
import { folded, likelyKey } from '../core/spelling';
import { oneLine } from '../core/text';
import { outlineOf, type Field, type Section } from './pivot-points-outline';

export interface PivotPoint {
  /** As in "PP-1: Components never touch the database". */
  name: string;
  isConfirmed: boolean;
  /** Where it applies. With none, everywhere. */
  paths: string[];
  forbiddenImports: string[];
  forbiddenPatterns: RegExp[];
  protectedPaths: string[];
  commands: string[];
}

const CHECKS = ['Forbid import', 'Forbid pattern', 'Protect', 'Command'] as const;
const KEYS = ['Status', 'Paths', ...CHECKS] as const;
type Key = (typeof KEYS)[number];
const SPELLINGS: Record<Key, RegExp> = {
  // The MPL plugin has also written its files with Korean keys.
  Status: /^(status|상태)$/,
  Paths: /^paths?$/,
  'Forbid import': /^forbid(den)?imports?$/,
  'Forbid pattern': /^forbid(den)?patterns?$/,
  Protect: /^protect(s|ed)?$/,
  Command: /^commands?$/,
};
/** Words that are near a key by chance. */
const PROSE =
  /^(comment|commit|common|company|project|product|protocol|process|patch|part|pass|state|start|stage)e?s?$/;
const NO_COLON =
  /^\W{0,2}(forbid[ _-]?(import|pattern)s?\b|(protect|paths?|command|status)\W{0,2}(\s?=|\s(\S*[/*`]\S*|confirmed|provisional)$))/i;

export async function parsePivotPoints(markdown: string): Promise<PivotPoint[]> {
  if (markdown.trim() === '') return [];
  const lines = markdownLines(markdown, PROJECT_FILES.pivotPoints);
  const { sections, problems } = await outlineOf(lines, (key) => keyOf(key) !== undefined);
  const hasPoints = sections.some(({ name }) => name !== undefined);
  const points = sections.flatMap((section) => {
    const point = section.name === undefined ? undefined : newPoint(section.name);
    const hasStatus = section.fields.some(({ key }) => keyOf(key) === 'Status');
    for (const field of section.fields) {
      const key = keyOf(field.key);
      const message = key ? undefined : slipIn(field, point !== undefined, hasStatus);
      if (message) problems.push({ line: field.line, message });
      else if (!point && isStray(field, section, hasPoints))
        problems.push({ line: field.line, message: `"${field.key}" is not under a heading such as "## PP-1: Title"` });
      try {
        if (point && key) for (const value of field.values) readValue(point, key, value);
      } catch (error) {
        problems.push({ line: field.line, message: oneLine(messageOf(error), 300) });
      }
    }
    return point ?? [];
  });
  if (problems.length > 0) throw brokenFile(PROJECT_FILES.pivotPoints, inOrder(problems));
  return points;
}

/** As in .gitignore, a folder stands for all that is in it, and a bare name matches at any depth. */
export function matcher(globs: string[]): (path: string) => boolean {
  const expand = (negated: boolean): string[] =>
    globs
      .filter((glob) => glob.startsWith('!') === negated)
      .map((glob) => glob.replace(/^!/, '').replace(/[()]/g, '\\$&'))
      .flatMap((glob) => (glob.includes('/') ? [glob] : [`**/${glob}`]))
      .flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(expand(false).length > 0 ? expand(false) : '**', { dot: true, nocase: true, ignore: expand(true) });
}

export function idOfPivotPoint({ name }: PivotPoint): string {
  return name.split(':')[0] ?? name;
}

export async function nextPivotPointNumber(markdown: string): Promise<number> {
  return Math.max(0, ...(await parsePivotPoints(markdown)).map((point) => Number(idOfPivotPoint(point).slice(3)))) + 1;
}

export function needsJudgement({ forbiddenImports, forbiddenPatterns, protectedPaths, commands }: PivotPoint): boolean {
  return forbiddenImports.length + forbiddenPatterns.length + protectedPaths.length + commands.length === 0;
}

export function describeBreach({ name, isConfirmed }: PivotPoint, what: string): string {
  return isConfirmed
    ? `This breaks "${name}": ${what}.`
    : `This breaks the provisional "${name}": ${what}. Should that rule stand?`;
}

function keyOf(written: string): Key | undefined {
  return KEYS.find((key) => SPELLINGS[key].test(folded(written)));
}

/** A check that was mistyped must not pass for prose. */
function slipIn(
  { key, values: [value = ''], isBulleted }: Field,
  isInPoint: boolean,
  hasStatus: boolean,
): string | undefined {
  if (key === '') return isBulleted && NO_COLON.test(value) ? 'a colon must follow the key' : undefined;
  const word = folded(key);
  if (isInPoint && !hasStatus && /^\W*(CONFIRMED|PROVISIONAL)\W*$/.test(value)) return noSuchKey(key, 'Status', KEYS);
  const likely = PROSE.test(word) ? undefined : likelyKey(key, isInPoint ? KEYS : CHECKS);
  // "Detect" and "Demand" are near too, but a slip keeps the first letter or all the others.
  const [first = '', others] = [folded(likely ?? '')[0], folded(likely ?? '').slice(1)];
  if (likely && (likely.includes(' ') || word.slice(0, 2).includes(first) || word.endsWith(others)))
    return noSuchKey(key, likely, KEYS);
  if (word.startsWith('forbid')) return noSuchKey(key, undefined, CHECKS);
  if (/^(no|ban|deny|block|disallow)[a-z]{0,3}imports?$/.test(word)) return noSuchKey(key, 'Forbid import', KEYS);
  return /^protect(ed)?(path|file|folder)s?$/.test(word) ? noSuchKey(key, 'Protect', KEYS) : undefined;
}

/** Outside a Pivot Point: a check, or the principle of one whose heading was mistyped. */
function isStray({ key, values }: Field, { title }: Section, hasPoints: boolean): boolean {
  if (values.length === 0) return false;
  return folded(key) === 'principle' ? !hasPoints || /\d/.test(title) : CHECKS.some((check) => check === keyOf(key));
}

function readValue(point: PivotPoint, key: Key, written: string): void {
  switch (key) {
    case 'Status': {
      const status = /^[^\p{L}]*(confirmed|provisional)(?![a-z])/iu.exec(written)?.[1];
      if (!status) throw new Error(`the status is "${written}", and must be CONFIRMED or PROVISIONAL`);
      point.isConfirmed = status.toLowerCase() === 'confirmed';
      return;
    }
    case 'Paths':
      return void point.paths.push(...globsIn(written));
    case 'Forbid import':
      return void point.forbiddenImports.push(...globsIn(written));
    case 'Protect':
      return void point.protectedPaths.push(...globsIn(written));
    case 'Forbid pattern': {
      const [, source, flags] = /^\/(.+)\/([gimsu]*)$/.exec(exactly(written)) ?? [];
      return void point.forbiddenPatterns.push(new RegExp(source ?? exactly(written), flags?.replace('g', '')));
    }
    case 'Command':
      return void point.commands.push(exactly(written));
  }
}

/** In a pattern or a command, brackets may be meant. Only several words in them are a remark, unless it is in backticks. */
function exactly(written: string): string {
  return (
    /^(`{1,5}) ?(.*?) ?\1(\s+[([].*[)\]])?$/.exec(written)?.[2] ??
    written.replace(/\s\(\p{L}+( [\p{L}\p{N}_',.-]+)+\)$/u, '').trimEnd()
  );
}

function globsIn(written: string): string[] {
  return (written.replace(/(\s\([^)]*\)|\s\[[^\]]*\]|（[^）]*）)$/, '').match(/(?:\{[^}]*\}|[^,;，、])+/g) ?? [])
    .flatMap((part) => part.match(/`[^`]+`/g) ?? part)
    .map((glob) =>
      glob
        .trim()
        .replace(/^[`"'“‘]|[`"'”’]$/g, '')
        .replaceAll('\\', '/')
        .replace(/^\.?\/|\/$/g, ''),
    )
    .filter(Boolean);
}

function newPoint(name: string): PivotPoint {
  return {
    name,
    isConfirmed: true,
    paths: [],
    forbiddenImports: [],
    forbiddenPatterns: [],
    protectedPaths: [],
    commands: [],
  };
}
