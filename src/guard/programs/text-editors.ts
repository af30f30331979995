// sed and awk, whose scripts can write files and run commands.
import { readArguments } from '../arguments';
import { reads, table, unreadable, writes, type Rule } from '../effects';

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/(?:\\.|[^\\/])*/I?)`;
const PART = String.raw`(?:\\.|(?!\1)[^\\])*\1`;
/** One command of sed that only changes the text. `e`, `r` and `w` are not among them. */
const SED_COMMAND = new RegExp(
  String.raw`[\s;]*(?:${ADDRESS}(?:, *${ADDRESS})?[ !]*)?(?:[sy]([^\\\n])${PART}${PART}[gpiImM\d]*|[aic](?:\\\n|[^\n])*|[:bt] ?\w*|[dpqQnNhHgGxDP=lz{}])[\s;]*`,
  'gsy',
);
const AWK_REACHES = /\b(system|getline|ENVIRON|ARGV)\b|@\w|\uE000|\uE001/;

const sed: Rule = ({ args }) => {
  // On macOS, -i takes a suffix that is mostly empty.
  const plain = args
    .filter((arg, index) => arg !== '' || args[index - 1] !== '-i')
    .map((arg) => arg.replace(/^(-[nErsz]*i).*/s, '$1'));
  const { operands, has, values } = readArguments(plain, '-e --expression -f --file -l');
  const given = values('-e --expression');
  const [script = '', ...files] = given.length > 0 || has('-f --file') ? [given.join('\n'), ...operands] : operands;
  const isPlain = !has('-f --file') && script.replace(SED_COMMAND, '') === '';
  return [
    ...(isPlain ? [] : unreadable('Its sed script may write files or run commands.')),
    ...reads(...files),
    ...(has('-i --in-place') ? writes(...files) : []),
  ];
};

const awk: Rule = ({ args }) => {
  const {
    operands: [script = '', ...files],
    options,
  } = readArguments(args, '-F -v', true);
  const redirects = script
    .replace(/"(\\.|[^"\\])*"/g, '""')
    .split(/[;}\n]/)
    .some((statement) =>
      /[>|]/.test(
        statement
          .split(/\bprintf?\b/)
          .slice(1)
          .join(),
      ),
    );
  const isPlain =
    options.every((option) => option === '-F' || option === '-v') && !AWK_REACHES.test(script) && !redirects;
  return [
    ...(isPlain ? [] : unreadable('Its awk program may write files or run commands.')),
    ...reads(...files.filter((file) => file !== '-')),
  ];
};

export const TEXT_EDITORS = table<Rule>({ 'sed gsed': sed, 'awk gawk mawk': awk });
