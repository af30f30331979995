import type { Finding } from '../../core/gates';
import type { Edit } from '../change';
import { readNewLines, type NewLine } from './new-code';

const MAX_SEARCHES = 20;
/** Values that honest code compares with and returns all the time. */
const COMMONPLACE = /^(-?[01]|.?|\s*)$/;
const RETURNS_A_LITERAL = /(return ?|\?|=>|\{)(-?[\d.]+|""|true|false|True|False)(\.\w+\(\))?([;:,}]|$)/;

/**
 * Flags a new branch that answers one particular input with a fixed value, where a line of an existing test holds
 * those same values. `findInTests` searches the base's tests.
 */
export async function flagSpecialCases(
  sources: Edit[],
  findInTests: (texts: string[]) => Promise<{ file: string; line: number } | undefined>,
): Promise<Finding[]> {
  const lines = await readNewLines(sources, /==|\.equals\(/);
  const candidates = lines.flatMap((line, index) => {
    const next = lines[index + 1];
    const continues = /[{:)]$/.test(line.code) && next?.edit === line.edit && next.line === line.line + 1;
    const both = continues ? [line, { ...next, code: `{${next.code}` }] : [line];
    const values = [...new Set(both.flatMap(literalsOf))];
    const isBranch =
      !line.inTest &&
      /\bif\b|\?/.test(line.code) &&
      /==|\.equals\(/.test(line.code) &&
      RETURNS_A_LITERAL.test(both.map(({ code }) => code).join(''));
    return isBranch && values.length >= 2 ? [{ line, values }] : [];
  });
  const flags: Finding[] = [];
  for (const { line, values } of candidates.slice(0, MAX_SEARCHES)) {
    const test = await findInTests(values);
    if (test)
      flags.push({
        file: line.edit.path,
        line: line.line,
        message: `This answers the very values of ${test.file}:${test.line} with a fixed result. Is the general case right?`,
      });
  }
  return flags;
}

function literalsOf({ code, strings }: NewLine): string[] {
  const numbers = (code.match(/(?<![\w.])\d+(\.\d+)?\b/g) ?? []).filter((number) => !/^[01]$/.test(number));
  return [...numbers, ...strings.filter((text) => !COMMONPLACE.test(text) && !text.includes('\n'))];
}
