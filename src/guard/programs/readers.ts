// Programs that only read or print.
import { mentions, readArguments } from '../arguments';
import { ask, prints, reads, table, unreadable, using, writes, type Effect, type Rule } from '../effects';
import { hasWildcard } from '../paths';
import { blur, isKnown, UNKNOWN } from '../words';

interface Reading {
  /** Its options that take a value which is no file. */
  valued?: string;
  /** Its options that name a file to read, or one to write. */
  inputs?: string;
  outputs?: string;
  /** Its options that follow links or start programs. */
  unsafe?: string;
  /** Set where the first operand is a pattern, unless one of these options gives it. */
  patternUnless?: string;
  /** Set where it prints some of the lines that it is given, unless it has one of these options. */
  filtersUnless?: string;
}

const reader =
  ({ valued = '', inputs = '', outputs = '', unsafe = '', patternUnless, filtersUnless }: Reading = {}): Rule =>
  ({ program, args, input }) => {
    const { operands, options, has, values } = readArguments(args, `${valued} ${inputs} ${outputs}`);
    const files = operands
      .slice(patternUnless === undefined || has(patternUnless) ? 0 : 1)
      .filter((file) => file !== '-');
    const risk = options.find(
      (option) => option === '--files0-from' || (readArguments([option]).has(unsafe) && option !== '--files'),
    );
    const listsFiles = patternUnless !== undefined && has('-l --files-with-matches');
    return [
      ...(risk === undefined ? [] : unreadable(`With ${risk}, ${program} may read or run anything.`)),
      ...reads(...files, ...values(inputs)),
      ...writes(...values(outputs)),
      ...(listsFiles ? prints((files.length > 0 ? files : ['.']).map((file) => `${file}/**`).join('\n')) : []),
      ...(!listsFiles && filtersUnless !== undefined && files.length === 0 && !has(filtersUnless) ? prints(input) : []),
    ];
  };

/** They look at a file's name and size, and not into it. */
const lister =
  (valued = ''): Rule =>
  ({ args }) =>
    readArguments(args, valued).operands.flatMap((file) => using(isKnown(file) ? 'list' : 'read')(file));

const SEARCH = '-e --regexp -A -B -C -m --max-count --context --after-context --before-context';
const quiet: Rule = () => [];

export const READERS = table<Rule>({
  'true false sleep seq yes tr  expr uname whoami id hostname arch tty uptime free ps pgrep lsof clear tput sync':
    quiet,
  'which where whereis type basename locale getconf': quiet,
  'nproc date': ({ args }) =>
    args.some((arg) => /^(-s|--set|-f|--file)/.test(arg))
      ? ask('It sets the clock or reads a file.')
      : prints(args.join().includes('/') ? UNKNOWN : '0'),
  pwd: ({ cwd }) => prints(cwd),
  dirname: ({ args: [file = ''] }) =>
    prints(/^[^*]+\/[^/]+$/.test(file) && isKnown(file) ? file.replace(/\/[^/]+$/, '') : UNKNOWN),
  echo: ({ args }) =>
    prints(args.some((arg) => /\\|^-[neE]+$/.test(arg)) ? args.join(' ') + blur(...args) : args.join(' ')),
  printf: ({ args }) =>
    args[0]?.startsWith('-v')
      ? unreadable('It sets a variable through printf.')
      : prints(args.join(' ') + blur(...args)),
  printenv: ({ args }) =>
    args.length > 0 && args.every((name) => /^(PATH|HOME|PWD|SHELL|CI|LANG|NODE_ENV)$/.test(name))
      ? []
      : ask('It prints the environment, which may hold secrets.'),
  'test [': ({ args }) =>
    args.some((arg) => /\w\[/.test(arg)) && args.includes('-v')
      ? unreadable('It may run a command from inside an index.')
      : [],
  kill: ({ args }) =>
    readArguments(args, '-s').operands.every((target) => target.startsWith('%')) &&
    !args.slice(1).some((arg) => /^-\d/.test(arg))
      ? []
      : ask('It can end processes that are not its own.'),

  ls: (call): Effect[] => {
    const { operands, options } = readArguments(call.args, '-I --ignore -w');
    const isPlain = options.every((option) => /^-[1dtrA]$/.test(option));
    return [
      ...lister('-I --ignore -w')(call),
      ...prints(!isPlain ? UNKNOWN : operands.length > 0 && operands.every(hasWildcard) ? operands.join('\n') : '*'),
    ];
  },
  stat: lister('-c --format --printf'),
  'du df realpath readlink': lister('--exclude'),
  tree: reader({ valued: '-L -I -P', outputs: '-o', unsafe: '-l -R' }),
  'cat tac': reader({ filtersUnless: '-n -b -A -E -e -s' }),
  'head tail': reader({ valued: '-n -c --lines --bytes', filtersUnless: '-c --bytes' }),
  'wc nl rev cmp comm file strings od hexdump fold fmt expand column less more bat cloc tokei bc zcat zipinfo':
    reader(),
  'md5 md5sum sha1sum sha256sum sha512sum shasum cksum': reader({ valued: '-a' }),
  base64: reader({ valued: '-w', inputs: '-i', outputs: '-o' }),
  'cut paste join': reader({ valued: '-d -f -c -b -t --delimiter --fields' }),
  diff: reader({ valued: '-x --exclude -I -U', inputs: '--from-file --to-file -X' }),
  sort: reader({ valued: '-k -t -S', outputs: '-o --output -T', unsafe: '--compress-program', filtersUnless: '' }),
  'uniq xxd': ({ args, input }) => {
    const [from = '-', ...to] = readArguments(args, '-f -s -w -l -g').operands;
    return [...(from === '-' ? [] : reads(from)), ...writes(...to), ...prints(args.length === 0 ? input : blur(input))];
  },
  'grep egrep fgrep': reader({
    valued: `${SEARCH} --include --exclude --exclude-dir`,
    inputs: '-f --file',

    patternUnless: '-e --regexp -f --file',
    filtersUnless: '-o -n -c -b -H -r --only-matching --count --line-number',
  }),
  rg: reader({
    valued: `${SEARCH} -g --glob --iglob -t --type -T --type-not -r --replace -M -j --sort`,
    inputs: '-f --file',
    unsafe: '--pre --hostname-bin -L --follow -z --search-zip',
    patternUnless: '-e --regexp -f --files',
  }),
  'fd fdfind': reader({
    valued: '-e -t -d -E --extension --type --exclude',
    inputs: '--search-path --base-directory',
    unsafe: '-x -X --exec --exec-batch -L --follow',
    patternUnless: '',
  }),
  'jq yq': ({ program, args }) => {
    const plain = args.filter((_, index) => ![1, 2].some((back) => /^--arg(json)?$/.test(args[index - back] ?? '')));
    const { operands, has, values } = readArguments(plain, '-f --from-file --indent -o');
    const [filter = '', ...files] = has('-f --from-file') ? ['', ...operands] : operands;
    return [
      ...(/\$ENV\b|(^|[^.\w"])env\b/.test(filter) ? ask('It prints the environment, which may hold secrets.') : []),
      ...mentions(values('-f --from-file')),
      ...(program === 'yq' && has('-i --inplace') ? writes(...files) : reads(...files)),
    ];
  },
});
