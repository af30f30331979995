// Hard 3: no Pivot Point is broken.
import picomatch from 'picomatch';
import { readCommandLine } from '../checks/config';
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
import { matching } from './patterns';
import { describeBreach, matcher, needsJudgement, type PivotPoint } from './pivot-points';

export async function runHard3(given: Inquiry, points: PivotPoint[], flags: Finding[]): Promise<Gate> {
  const checks: CheckResult[] = [];
  const inquiry = { ...given, lab: recording(given.lab, checks) };
  const found = { ...noFindings(), flags: [...flags] };
  const tally = { kept: 0, broken: 0, 'left to judgement': 0 };
  for (const point of points) {
    const { name, paths, commands } = point;
    const inScope = inquiry.edits.filter(({ path }) =>
      paths.length === 0 ? path.toLowerCase() !== PROJECT_FILES.pivotPoints : matcher(paths)(path),
    );
    if (needsJudgement(point)) {
      tally['left to judgement']++;
      const [touched] = paths.length > 0 ? inScope : [];
      if (touched)
        found.flags.push({
          about: name,
          file: touched.path,
          line: touched.hunks()[0]?.line,
          message: `Only judgement can check "${name}", and the change touches its paths. Does it hold?`,
        });
      else found.notes.push({ about: name, message: `Not checked, since only judgement can: ${name}` });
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
    const list = point.isConfirmed ? 'failures' : 'flags';
    found[list] = found[list].concat(
      breaches.map((breach) => ({ ...breach, message: describeBreach(point, breach.message) })),
    );
  }
  const summary = Object.entries(tally)
    .flatMap(([word, amount]) => (amount > 0 ? [`${amount} ${word}`] : []))
    .join(', ');
  return judgeGate(tally.kept + tally.broken + found.flags.length > 0, { ...found, checks, summary });
}

function touchesProtected({ protectedPaths }: PivotPoint, edits: Edit[]): Finding[] {
  const isProtected = matcher(protectedPaths);
  return edits
    .filter(({ path }) => protectedPaths.length > 0 && isProtected(path))
    .map((edit) => ({ file: edit.path, line: edit.hunks()[0]?.line, message: 'the file is protected' }));
}

function addsPattern({ forbiddenPatterns }: PivotPoint, edits: Edit[]): Finding[] {
  return forbiddenPatterns.flatMap((pattern) => {
    const lines = edits.flatMap((edit) => newInScope(edit, edits).map((line) => ({ ...line, file: edit.path })));
    return matching(pattern, lines, PROJECT_FILES.pivotPoints).map(({ file, line, text }) => ({
      file,
      line,
      message: `it matches ${String(pattern)}`,
      after: text.trim().slice(0, 300),
    }));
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
