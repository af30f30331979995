import type { Finding } from '../../core/gates';
import type { Edit } from '../change';
import type { RoleOf } from '../file-roles';
import { readNewLines, type NewLine } from './new-code';

const IN_COMMENT =
  /^\W*(eslint-disable|eslint +[\w@/-]+ *:|@ts-(ignore|expect-error|nocheck)|(biome|deno-lint)-ignore|oxlint-disable|tslint:disable|(istanbul|c8|v8|node:coverage) +(ignore|disable)|nolint|lint:(file-)?ignore|NOLINT|CHECKSTYLE:OFF|rubocop:disable|go:build +ignore)|# *(type: *ignore|((ruff|flake8): *)?noqa|ruff: *(disable|ignore)|pyright: *(ignore|basic|\w+ *=)|mypy: *(ignore|disable|allow|no-)|pylint: *disable|pragma: *no cover)/i;
const IN_CODE = /#!?\[(cfg_attr\(.*)?(allow|expect)\(|@Suppress(FB)?(Warnings)?\(|@(typing\.)?no_type_check/;
const OF_INTEREST =
  /ignore|disable|eslint|@ts-|nolint|noqa|pyright|mypy|pragma|allow|expect\(|Suppress|no_type_check|checkstyle/i;

/** Flags each new directive that silences a compiler, a linter or a coverage tool. */
export async function flagSuppressions(edits: Edit[], roleOf: RoleOf): Promise<Finding[]> {
  const lines = await readNewLines(edits, OF_INTEREST);
  // In a test this one asserts that the line does not compile.
  const isAssertion = ({ edit, comment }: NewLine): boolean =>
    comment.includes('@ts-expect-error') && roleOf(edit.path).kind === 'test';
  return lines
    .filter(
      (line) =>
        (IN_COMMENT.test(line.comment) || IN_CODE.test(line.code)) && !isAssertion(line) && !wasAlreadyThere(line),
    )
    .map(({ edit, line }) => ({
      file: edit.path,
      line,
      message: 'This silences a check. Is what it hides harmless?',
      after: edit.newText?.split('\n', line).at(-1)?.trim().slice(0, 300),
    }));
}

/** An edit to a line that already ended in the same directive adds none. */
function wasAlreadyThere({ edit, line, comment }: NewLine): boolean {
  const hunk = edit.hunks().find(({ added }) => added.some((other) => other.line === line));
  const holding = (lines: { text: string }[] = []): number =>
    lines.filter(({ text }) => text.trimEnd().endsWith(comment.trim())).length;
  return comment !== '' && holding(hunk?.removed) >= holding(hunk?.added) && holding(hunk?.added) > 0;
}
