import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { Check } from '../core/gates';
import { inFolder } from '../core/source-tree';
import { readCommandLine } from './config';

const script = (names: string): string => `((npm|pnpm|yarn|bun)( run)?|make|just|task) (${names})`;
const RECOGNISED: [Check['kind'], string][] = [
  ['types', `${script('type-?check|check-types|types')}|(vue-)?tsc|(mypy|pyright|cargo check)`],
  ['lint', `${script('lint')}|eslint|ruff check|flake8|go vet|cargo clippy|golangci-lint run`],
  ['build', `${script('build')}|(go|cargo|dotnet) build|(mvn|\\./mvnw) compile`],
  [
    'test',
    `${script('test(:unit)?|check')}|vitest|jest|mocha|node --test|pytest|(go|cargo|dotnet|mvn|\\./mvnw|gradle|\\./gradlew) test`,
  ],
];
const LAUNCHER = /^(\w+=\S+ +)*(npx |(pnpm|yarn) exec |(uv|poetry) run )?(python3? -m )?/;
/** What never ends, changes files, or is a pattern for a person to fill in. */
const NOT_A_CHECK =
  /watch|--(ui|fix|write|update\w*)\b| -[uw]\b|<[\w ./-]+>|\[[\w ./-]+\]|\{[\w-]+\}|path\/to| \.\.\.|…|&$/i;

/** The commands in VERIFICATION.md that are recognised as a build, a type check, a linter or tests. */
export function checksInDoc(markdown: string): Check[] {
  const checks = [...new Set(commandLines(fromMarkdown(markdown)))].flatMap((written): Check[] => {
    const [, folder = '', line = ''] = /^(?:cd +([\w./-]+) *&& *)?(.*)$/.exec(written) ?? [];
    const kind = RECOGNISED.find(([, pattern]) =>
      new RegExp(`^(${pattern})( |$)`).test(line.replace(LAUNCHER, '')),
    )?.[0];
    const place = inFolder('', folder);
    return kind && !NOT_A_CHECK.test(line) && !place.startsWith('..')
      ? [{ kind, ...readCommandLine(line), folder: place }]
      : [];
  });
  // `npm test -- one.test.js` beside `npm test` is an example, and not a second suite.
  const extendsAnother = (check: Check): boolean =>
    checks.some(
      (other) =>
        other.folder === check.folder &&
        other.kind === check.kind &&
        check.command.join(' ').startsWith(`${other.command.join(' ')} `),
    );
  return checks.filter((check) => !extendsAnother(check));
}

function commandLines(node: Nodes): string[] {
  if (node.type !== 'code' && node.type !== 'inlineCode')
    return 'children' in node ? node.children.flatMap(commandLines) : [];
  const lines = node.value
    .replace(/\\\r?\n/g, ' ')
    .split(/\r\n?|\n/)
    .map((line) =>
      line
        .replace(/^\s*[$>] |\s#.*/g, '')
        .replace(/\s+/g, ' ')
        .trim(),
    );
  // In a sentence, one word is a tool's name.
  if (node.type === 'inlineCode') return lines.filter((line) => line.includes(' ') || line === 'pytest');
  let folder = '';
  return lines.flatMap((line) => {
    const entered = /^cd ([\w./-]+)$/.exec(line)?.[1];
    if (entered !== undefined) folder = inFolder(folder, entered);
    return [folder === '' || line.startsWith('cd ') ? line : `cd ${folder} && ${line}`];
  });
}
