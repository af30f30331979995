// Errors as compilers and linters print them. Reading the output, not a tool's JSON, works through any script.
import type { Problem } from '../../core/results';

/** Gives the file of the tree that a printed path means, if it means one. */
export type Locate = (printed: string) => string | undefined;

const ONE_LINE = [
  // tsc
  /^(?<file>.+?)\((?<line>\d+),\d+\): (?<message>.+)$/,
  // Maven
  /^\[ERROR\] (?<file>.+?):\[(?<line>\d+),\d+\] (?<message>.+)$/,
  // tsc --pretty, pyright, mypy, ruff, go, javac, gcc
  /^(?:vet: |e: )?(?<file>.+?\.\w+):(?<line>\d+)(?::\d+)?(?::| -) (?<message>.+)$/,
  // Prettier
  /^\[warn\] (?<file>.+\.\w+)$/,
];
const NOT_AN_ERROR = /^(warning|note|info|information|hint)\b/i;
const ESLINT_ROW = /^(?<line>\d+):\d+ +error +(?<message>.+)$/;
const ARROW = /^--> (?<file>.+?):(?<line>\d+):\d+$/;
/** What a monorepo's task runner puts before each line. */
const RUNNER_PREFIX = /^(?:(?<folder>[\w@./-]+) [\w:-]+|[\w@/-]+:[a-z][\w:-]*): (?=.*\S)/;

export function readProblems(output: string, locate: Locate): Problem[] {
  const problems: Problem[] = [];
  const seen = new Set<string>();
  let heading: string | undefined;
  let previous = '';
  for (const raw of output.split('\n')) {
    const whole = raw.slice(0, 2000).trim();
    const prefix = RUNNER_PREFIX.exec(whole);
    const row = prefix ? whole.slice(prefix[0].length).trim() : whole;
    const find = (file: string): string | undefined =>
      (prefix?.groups?.folder && locate(`${prefix.groups.folder}/${file}`)) || locate(file);
    const add = (file: string | undefined, line: string | undefined, message = 'Its formatting differs.'): void => {
      // Maven and Gradle print each error twice.
      if (file === undefined || NOT_AN_ERROR.test(message) || seen.has(`${file} ${message} ${row}`)) return;
      seen.add(`${file} ${message} ${row}`);
      problems.push({
        file,
        line: line === undefined ? undefined : Number(line),
        message: message.replace(/\s+/g, ' ').replace(/^error:? /, ''),
      });
    };

    const inTable = ESLINT_ROW.exec(row)?.groups;
    const underMessage = ARROW.exec(row)?.groups;
    const alone = ONE_LINE.map((pattern) => pattern.exec(row)?.groups).find((found) => found && find(found.file ?? ''));
    if (inTable) add(heading, inTable.line, inTable.message);
    else if (underMessage) add(find(underMessage.file ?? ''), underMessage.line, previous);
    else if (alone) add(find(alone.file ?? ''), alone.line, alone.message);
    else if (/\.\w+$/.test(row)) heading = find(row) ?? heading;
    previous = row;
  }
  return problems;
}
