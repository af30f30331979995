// Programs that run another command.
import { mentions, readArguments } from '../arguments';
import { ask, prints, reads, removes, START, table, unreadable, writes, type Effect, type Rule } from '../effects';
import { blur, isKnown, UNKNOWN } from '../words';

interface Wrapping {
  /** Its options that take a value. */
  valued?: string;
  /** How many operands of its own come before the command. */
  skips?: number;
  /** Its own subcommands, which run no other command. */
  own?: RegExp;
}

const wrapper =
  ({ valued, skips = 0, own }: Wrapping = {}): Rule =>
  ({ args }) => {
    const { operands, values } = readArguments(args, valued, true);
    const words = operands.slice(skips);
    const before = mentions(args.slice(0, args.length - words.length));
    if (own?.test(words[0] ?? '')) return [START, ...mentions(args)];
    return [...before, ...writes(...values('--output')), ...run(words)];
  };

const COVERAGE =
  '-r --reporter -x --exclude -n --include -o --reports-dir --report-dir --temp-dir --lines --functions --branches --statements --require -i --config -c';

const env: Rule = ({ args }) => {
  const { operands, values, has } = readArguments(args, '-u --unset -C --chdir -S --split-string -P', true);
  if (has('-S --split-string -P')) return unreadable('MPL does not read env -S or -P.');
  const start = operands.findIndex((word) => !/^\w+=/.test(word) && word !== '-');
  if (start < 0) return ask('It prints the environment, which may hold secrets.');
  const settings = operands.slice(0, start).map((word): Effect => {
    const [name = '', value = ''] = word.split(/=(.*)/s);
    return { kind: 'set', name, value };
  });
  return [...settings, { kind: 'run', words: operands.slice(start), folder: values('-C --chdir').at(-1) }];
};

const xargs: Rule = ({ args, input }) => {
  const { operands, values, has } = readArguments(
    args,
    '-I -J -n -P -L -s -d -E -a --max-args --max-procs --delimiter --arg-file',
    true,
  );
  const words = operands.length > 0 ? operands : ['echo'];
  const given = has('-a --arg-file -d --delimiter') || /['"\\]/.test(input) ? blur(input) : input;
  const mark = values('-I -J --replace')[0] ?? (has('-i --replace') ? '{}' : undefined);
  const calls =
    mark === undefined
      ? [[...words, ...given.split(/\s+/).filter(Boolean)]]
      : given.split('\n').map((line) => words.map((word) => word.split(mark).join(line.trim())));
  return [
    ...reads(...values('-a --arg-file')),
    ...calls.map((call): Effect => ({ kind: 'run', words: call, input: '' })),
  ];
};

const find: Rule = ({ args }) => {
  const all = args.slice(args.findIndex((arg) => !/^-[HPExs]$/.test(arg)));
  const end = all.findIndex((arg) => /^[-(!]/.test(arg));
  const starts = end === 0 || args.length === 0 ? ['.'] : end < 0 ? all : all.slice(0, end);
  const expression = end < 0 ? [] : all.slice(end);
  const isOneName = expression
    .filter((arg) => /^(-i?name|-o|-or|-not|!|,)$/.test(arg))
    .join()
    .match(/^-i?name$/);
  const name = isOneName ? `/${expression[expression.indexOf(isOneName[0]) + 1]}` : '';
  const found = starts.map((start) => `${start}/**${isKnown(name) ? name : ''}`);
  const isNarrowed = expression.some((arg) => /^-(i?(name|path|regex)|empty|size|newer|[acm](time|min))$/.test(arg));
  const effects = reads(...starts);
  for (let index = 0; index < expression.length; index++) {
    const arg = expression[index] ?? '';
    if (/^-(exec|ok)(dir)?$/.test(arg)) {
      const stop = expression.findIndex(
        (word, at) => at > index && (word === ';' || (word === '+' && expression[at - 1] === '{}')),
      );
      const words = expression.slice(index + 1, stop < 0 ? undefined : stop);
      if (arg.endsWith('dir') && words.some((word) => word.includes('..')))
        effects.push(...unreadable('It works in folders that MPL cannot list.'));
      for (const file of found) effects.push(...run(words.map((word) => word.split('{}').join(file))));
      effects.push(...prints(UNKNOWN));
      index += words.length + 1;
    } else if (arg === '-delete') effects.push(...removes(...(isNarrowed ? found : starts)));
    else if (/^-f(print|ls)/.test(arg)) effects.push(...writes(expression[++index] ?? UNKNOWN));
    else if (/^-(L|follow|files0-from)$/.test(arg))
      effects.push(...unreadable('It follows links, which may lead anywhere.'));
    else if (/^-(printf|ls)$/.test(arg)) effects.push(...prints(UNKNOWN));
  }
  return [...effects, ...prints(found.join('\n'))];
};

/** Each operand is a command line. */
const runsLines =
  (valued: string): Rule =>
  ({ args }) => {
    const { operands, values } = readArguments(args, valued);
    return [...operands, ...values('--prepare --setup --cleanup')].map((line) => ({
      kind: 'script',
      shell: 'bash',
      text: line.replace(/^(npm|pnpm|yarn):/, '$1 run ').replace(/\(!.*?\)/, ''),
    }));
  };

export const WRAPPERS = table<Rule>({
  'env cross-env': env,
  xargs,
  find,
  nr: ({ args }) => run(['npm', 'run', ...args]),
  'nohup setsid exec builtin noglob caffeinate unbuffer chronic busybox corepack shx winpty ccache sccache': wrapper({
    valued: '-a',
  }),
  command: (call) => (/^-[vV]$/.test(call.args[0] ?? '') ? [] : wrapper()(call)),
  'timeout gtimeout': wrapper({ valued: '-s --signal -k --kill-after', skips: 1 }),
  time: wrapper({ valued: '-f --format -o --output' }),
  'nice ionice stdbuf': wrapper({ valued: '-n -c -i -o -e --adjustment' }),
  taskset: wrapper({ skips: 1 }),
  'xvfb-run': wrapper({ valued: '-s --server-args -n --server-num -e -f' }),
  'valgrind strace ltrace xcrun': wrapper({ valued: '-o -e -s --sdk' }),
  'dotenv env-cmd': wrapper({ valued: '-e -f -v' }),
  'nyc c8': wrapper({ valued: COVERAGE, own: /^(report|check-coverage|merge|instrument)$/ }),
  concurrently: runsLines('-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes'),
  hyperfine: runsLines(
    '-w --warmup -r --runs -m --min-runs --prepare --setup --cleanup --export-json --export-markdown',
  ),
  watch: ({ args }) => [
    { kind: 'script', shell: 'bash', text: readArguments(args, '-n --interval', true).operands.join(' ') },
  ],
  ssh: () => unreadable('It runs commands on another machine.'),
});

function run(words: string[]): Effect[] {
  return words.length > 0 ? [{ kind: 'run', words: words[0] === '--' ? words.slice(1) : words }] : [];
}
