// Reads .mpl/pivot-points.md.
import type { Nodes } from 'mdast';
import picomatch from 'picomatch';
import { messageOf, MplError } from '../core/errors';
import { PROJECT_FILES } from '../core/project-files';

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

const HEADING = /^\W*(PP[\s_–-]*\d+)\b[\s:.)*–—-]*(.*)$/i;
const FIELD = /^[\s>]*(?:[-*+•]|\d+[.)])?\s*[*_]*([a-z][a-z _-]*?)[*_]*\s*[:：](?:\*\*|__)?\s*(.*)$/i;
const KEYS: [RegExp, 'status' | 'paths' | 'import' | 'pattern' | 'protect' | 'command'][] = [
  [/^status$/, 'status'],
  [/^paths?$/, 'paths'],
  [/^forbid(den)?imports?$/, 'import'],
  [/^forbid(den)?patterns?$/, 'pattern'],
  [/^protect(s|ed)?$/, 'protect'],
  [/^commands?$/, 'command'],
];

export async function parsePivotPoints(markdown: string): Promise<PivotPoint[]> {
  if (markdown.trim() === '') return [];
  const lines = markdown
    .replace(/^\ufeff/, '')
    .replaceAll('\u00a0', ' ')
    .split(/\r\n?|\n/);
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const quoted = new Set(quotedLines(fromMarkdown(lines.map((line) => line.trimStart()).join('\n'))));
  const points: PivotPoint[] = [];
  let point: PivotPoint | undefined;
  let listOf: string | undefined;
  lines.forEach((line, index) => {
    if (quoted.has(index + 1) || line.trim() === '') return;
    const [, level, title = ''] =
      /^\s*(#+)\s*(.*?)[\s#]*$/.exec(line) ??
      (/^\s*(=|-){3,}\s*$/.test(lines[index + 1] ?? '') && HEADING.test(line) ? ['', '##', line] : []);
    if (level) {
      const [, id, words = ''] = HEADING.exec(title) ?? [];
      if (id)
        points.push(
          (point = newPoint(
            `${id.toUpperCase().replace(/\D+/, 'PP-')}${words && `: ${words.replace(/\*+$/, '').trim()}`}`,
          )),
        );
      else if (level.length <= 3) point = undefined;
      listOf = undefined;
      return;
    }
    // A key with nothing after it takes the indented items below it.
    const item = listOf && /^\s+[-*+]\s+(.*)$/.exec(line)?.[1];
    const [, key = '', value = ''] = item ? ['', listOf, item] : (FIELD.exec(line) ?? []);
    if (!item) listOf = value.trim() === '' ? key : undefined;
    try {
      readField(point, key, value.trim());
    } catch (error) {
      throw new MplError(
        'environment',
        `Line ${index + 1} of ${PROJECT_FILES.pivotPoints} is broken: ${messageOf(error)}.`,
        'Mend it, then try again.',
      );
    }
  });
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

function readField(point: PivotPoint | undefined, key: string, written: string): void {
  const word = key.toLowerCase().replace(/[^a-z]/g, '');
  const field = KEYS.find(([pattern]) => pattern.test(word))?.[1];
  // A check that was mistyped, or that belongs to nothing, must not pass for prose.
  if (!field && word.startsWith('forbid'))
    throw new Error(`"${key}" is not a check; there are "Forbid import" and "Forbid pattern"`);
  if (!field || written === '' || (!point && (field === 'status' || field === 'paths'))) return;
  if (!point) throw new Error(`"${key}" is not under a heading such as "## PP-1: Title"`);
  // In a pattern or a command, brackets may be meant. A remark can follow one only if it is in backticks.
  const exact =
    /^(`+) ?(.*?) ?\1(\s+[([].*[)\]])?$/.exec(written)?.[2] ?? written.replace(/\s+\([A-Za-z]+( [\w',.-]+)+\)$/, '');
  const globs = (written.replace(/\s+(\([^)]*\)|\[[^\]]*\])$/, '').match(/(?:\{[^}]*\}|[^,;])+/g) ?? [])
    .map((glob) =>
      glob
        .trim()
        .replace(/^[`"']|[`"']$/g, '')
        .replaceAll('\\', '/')
        .replace(/^\.?\/|\/$/g, ''),
    )
    .filter(Boolean);
  switch (field) {
    case 'status': {
      const status = /^\W*(confirmed|provisional)\b/i.exec(written)?.[1];
      if (!status) throw new Error(`the status is "${written}", and must be CONFIRMED or PROVISIONAL`);
      point.isConfirmed = status.toLowerCase() === 'confirmed';
      return;
    }
    case 'paths':
      return void point.paths.push(...globs);
    case 'import':
      return void point.forbiddenImports.push(...globs);
    case 'protect':
      return void point.protectedPaths.push(...globs);
    case 'pattern': {
      const [, source, flags] = /^\/(.+)\/([imsu]*)g?$/.exec(exact) ?? [];
      return void point.forbiddenPatterns.push(new RegExp(source ?? exact, flags));
    }
    case 'command':
      return void point.commands.push(exact);
  }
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

/** The lines of code blocks and comments, where a Pivot Point is only an example. */
function quotedLines(node: Nodes): number[] {
  if (node.type !== 'code' && !(node.type === 'html' && node.value.startsWith('<!--')))
    return 'children' in node && node.type !== 'paragraph' ? node.children.flatMap(quotedLines) : [];
  const { start, end } = node.position ?? { start: { line: 0 }, end: { line: 0 } };
  return Array.from({ length: end.line - start.line + 1 }, (_, offset) => start.line + offset);
}
