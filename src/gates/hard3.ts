// Hard 3: no Pivot Point is broken.
import { runInNewContext } from 'node:vm';
import picomatch from 'picomatch';
import { readCommandLine } from '../checks/config';
import { hasCode, MplError } from '../core/errors';
import {
  describeCommand,
  describeEnding,
  judgeGate,
  noFindings,
  type Check,
  type CheckResult,
  type Finding,
  type Gate,
} from '../core/gates';
import { PROJECT_FILES } from '../core/project-files';
import { succeeded } from '../core/results';
import { addedLines, type Edit, type Line } from './change';
import { importsOf } from './imports';
import { outputOf, recording, type Inquiry } from './inquiry';
import type { PivotPoint } from './pivot-points';

const PATTERN_TIMEOUT_MS = 2000;

export async function runHard3(given: Inquiry, points: PivotPoint[], flags: Finding[]): Promise<Gate> {
  const checks: CheckResult[] = [];
  const inquiry = { ...given, lab: recording(given.lab, checks) };
  const found = { ...noFindings(), flags: [...flags] };
  const tally = { kept: 0, broken: 0, 'left to judgement': 0 };
  for (const point of points) {
    const { name, paths, forbiddenImports, forbiddenPatterns, protectedPaths, commands } = point;
    const inScope = inquiry.edits.filter(({ path }) =>
      paths.length === 0 ? path.toLowerCase() !== PROJECT_FILES.pivotPoints : matcher(paths)(path),
    );
    if (forbiddenImports.length + forbiddenPatterns.length + protectedPaths.length + commands.length === 0) {
      tally['left to judgement']++;
      const [touched] = paths.length > 0 ? inScope : [];
      if (touched)
        found.flags.push({
          file: touched.path,
          line: touched.hunks()[0]?.line,
          message: `Only judgement can check "${name}", and the change touches its paths. Does it hold?`,
        });
      else found.notes.push({ message: `Not checked, since only judgement can: ${name}` });
      continue;
    }
    const breaches = [
      ...touchesProtected(point, inquiry.edits),
      ...addsPattern(point, inScope),
      ...(await addsImport(point, inScope, inquiry)),
    ];
    for (const command of paths.length === 0 || inScope.length > 0 ? commands : []) {
      const check: Check = { kind: 'constraint', ...readCommandLine(command), folder: '' };
      const run = await inquiry.lab.run(inquiry.change, check);
      if (succeeded(run)) continue;
      if (succeeded(await inquiry.lab.run(inquiry.base, check)))
        breaches.push({ message: describeEnding(check, run), ...outputOf(run) });
      else
        found.flags.push({
          message: `${describeCommand(check)}, the check of "${name}", fails on the base too. Does the change make it worse?`,
          ...outputOf(run),
        });
    }
    tally[breaches.length > 0 ? 'broken' : 'kept']++;
    const say = (what: string): string =>
      point.isConfirmed
        ? `This breaks "${name}": ${what}.`
        : `This breaks the provisional "${name}": ${what}. Should that rule stand?`;
    const list = point.isConfirmed ? 'failures' : 'flags';
    found[list] = found[list].concat(breaches.map((breach) => ({ ...breach, message: say(breach.message) })));
  }
  const summary = Object.entries(tally)
    .flatMap(([word, amount]) => (amount > 0 ? [`${amount} ${word}`] : []))
    .join(', ');
  return judgeGate(tally.kept + tally.broken + found.flags.length > 0, { ...found, checks, summary });
}

/** As in .gitignore, a folder stands for all that is in it, and a bare name matches at any depth. */
function matcher(globs: string[]): (path: string) => boolean {
  const expand = (negated: boolean): string[] =>
    globs
      .filter((glob) => glob.startsWith('!') === negated)
      .map((glob) => glob.replace(/^!/, '').replace(/[()]/g, '\\$&'))
      .flatMap((glob) => (glob.includes('/') ? [glob] : [`**/${glob}`]))
      .flatMap((glob) => [glob, `${glob}/**`]);
  return picomatch(expand(false).length > 0 ? expand(false) : '**', { dot: true, nocase: true, ignore: expand(true) });
}

function touchesProtected({ protectedPaths }: PivotPoint, edits: Edit[]): Finding[] {
  const isProtected = matcher(protectedPaths);
  return edits
    .filter(({ path }) => protectedPaths.length > 0 && isProtected(path))
    .map((edit) => ({ file: edit.path, line: edit.hunks()[0]?.line, message: 'the file is protected' }));
}

function addsPattern({ name, forbiddenPatterns }: PivotPoint, edits: Edit[]): Finding[] {
  return forbiddenPatterns.flatMap((pattern) => {
    const lines = edits.flatMap((edit) => newInScope(edit, edits).map((line) => ({ ...line, file: edit.path })));
    try {
      // Only a script of its own can be stopped in the middle of a match.
      const hits = runInNewContext(
        'lines.filter(({ text }) => pattern.test(text))',
        { lines, pattern },
        { timeout: PATTERN_TIMEOUT_MS },
      ) as typeof lines;
      return hits.map(({ file, line, text }) => ({
        file,
        line,
        message: `it matches ${String(pattern)}`,
        after: text.trim().slice(0, 300),
      }));
    } catch (error) {
      if (!hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw error;
      throw new MplError(
        'environment',
        `The pattern of "${name}" takes too long to match.`,
        `Simplify it in ${PROJECT_FILES.pivotPoints}, then try again.`,
      );
    }
  });
}

/** All of a file that was moved in from outside the Pivot Point's paths is new to it. */
function newInScope(edit: Edit, inScope: Edit[]): Line[] {
  const cameFromOutside = edit.movedFrom !== undefined && !inScope.some(({ path }) => path === edit.movedFrom);
  return cameFromOutside
    ? (edit.newText ?? '').split('\n').map((text, index) => ({ text, line: index + 1 }))
    : addedLines(edit);
}

async function addsImport({ forbiddenImports }: PivotPoint, edits: Edit[], { trees }: Inquiry): Promise<Finding[]> {
  if (forbiddenImports.length === 0) return [];
  // `pg` means the package, and not every folder of that name.
  const isForbidden = picomatch(
    forbiddenImports.flatMap((glob) => [glob, `${glob}/**`, `${glob}.*`]),
    { dot: true, nocase: true },
  );
  const breaches = new Map<string, Finding>();
  for (const { path, newText, movedFrom } of edits) {
    const earlier = edits.find((other) => other.path === (movedFrom ?? path));
    const forbiddenIn = async (
      file: string,
      text: string | undefined,
      side: keyof typeof trees,
    ): Promise<{ line: number; name: string; target: string }[]> =>
      (await importsOf(file, text ?? '', trees[side])).flatMap(({ meanings, ...found }) => {
        const target = meanings.findLast((meaning) => meaning !== '' && isForbidden(meaning));
        return target === undefined ? [] : [{ ...found, target }];
      });
    const old = new Set(
      (await forbiddenIn(earlier?.path ?? path, earlier?.oldText, 'base')).map(({ target }) => target),
    );
    for (const { line, name, target } of await forbiddenIn(path, newText, 'change')) {
      if (!old.has(target) && !breaches.has(`${path}:${line}`))
        breaches.set(`${path}:${line}`, { file: path, line, message: `it imports ${name}` });
    }
  }
  return [...breaches.values()];
}
