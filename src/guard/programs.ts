// What the guard knows about particular programs.

type ArgumentTest = (args: string[]) => boolean;

const always: ArgumentTest = () => true;
const lacks =
  (options: RegExp): ArgumentTest =>
  (args) =>
    !args.some((arg) => options.test(arg));

const GIT_READERS = new Set(
  'status diff log show blame grep ls-files ls-tree rev-parse rev-list merge-base cat-file describe shortlog'.split(
    ' ',
  ),
);

/** Programs that only read, as long as their arguments pass the test. Long options can be cut short. */
const READERS = new Map<string, ArgumentTest>([
  ...'cat head tail ls wc cut tr nl tac pwd echo true false basename dirname realpath stat du cmp comm which'
    .split(' ')
    .map((name): [string, ArgumentTest] => [name, lacks(/^--files0/)]),
  ['diff', always],
  ['grep', lacks(/^(-[a-zA-Z]*R|--der)/)],
  ['rg', lacks(/^(--pre|--hostname-bin|--follow|--search-zip|-[a-zA-Z]*[Lz])/)],
  ['find', lacks(/^-(delete|exec|ok|fprint|fls|files0|follow|L$)/)],
  ['sort', lacks(/^(-[a-zA-Z]*[oT]|--(o|co|t|files0))/)],
  ['uniq', (args) => args.every((arg) => /^-[cdui]+$/.test(arg))],
  [
    'sed',
    ([quiet, script = '', ...files]) => quiet === '-n' && /^\d+(,(\d+|\$))?p$/.test(script) && lacks(/^-/)(files),
  ],
  [
    'git',
    ([first = '', ...rest]) =>
      first === '--no-pager'
        ? onlyReads(['git', ...rest])
        : GIT_READERS.has(first) && lacks(/^(--(ou|op|ext|textc|filters)|-[a-zA-Z]*O)/)(rest),
  ],
]);

export function onlyReads([program = '', ...args]: string[]): boolean {
  return READERS.get(program)?.(args) ?? false;
}

/** The arguments that may name a file. For echo none does; for a search, all but the pattern. */
export function pathArguments([program, ...args]: string[]): string[] {
  if (program === 'echo' || program === 'tr') return [];
  const searches = program === 'grep' || program === 'rg';
  const patternAt = searches ? args.findIndex((arg) => !/^-[rnilwvcoqsEFPHh]+$/.test(arg)) : -1;
  const isPattern = !args[patternAt]?.startsWith('-') && lacks(/^(-[a-zA-Z]*[ef]|--(fil|reg))/)(args);
  return args
    .filter((_, index) => !(isPattern && index === patternAt))
    .flatMap((arg) => (arg.startsWith('-') ? [arg.replace(/^(--[^=]*=?|-[a-zA-Z]*)/, ''), arg.slice(2)] : [arg]))
    .filter(Boolean);
}

/** The files that a common program would write or delete. */
export function writtenArguments([program = '', ...args]: (string | undefined)[]): (string | undefined)[] {
  const operands = args.filter((arg) => !arg?.startsWith('-'));
  if (program === 'cp' || program === 'ln') return operands.slice(-1);
  if (program === 'sed') return args.some((arg) => arg?.startsWith('-i')) ? operands.slice(1) : [];
  return ['rm', 'rmdir', 'mv', 'tee', 'touch', 'mkdir', 'chmod', 'truncate'].includes(program) ? operands : [];
}

/** Whether the words run a check, perhaps with arguments for the check itself, such as one test's name. */
export function runsCheck(words: string[], check: string[]): boolean {
  const given = canonical(words);
  const wanted = canonical(check);
  if (!wanted.every((word, index) => given[index] === word)) return false;
  // npm takes options for itself up to `--`, among them another project and another shell.
  const extra = given.slice(wanted.length);
  const own = extra.includes('--') ? extra.slice(0, extra.indexOf('--')) : extra;
  return wanted[0] !== 'npm' || own.every((arg) => !arg.startsWith('-') || arg === '-s' || arg === '--silent');
}

/** Makes `npm test` the same as `npm run test`, and `npx --no -- tsc` the same as `npx tsc`. */
function canonical([program = '', ...args]: string[]): string[] {
  if (program === 'npx' && args[0] === '--no' && args[1] === '--') return [program, ...args.slice(2)];
  const runsScriptByName = program === 'pnpm' || program === 'yarn' || (program === 'npm' && args[0] === 'test');
  return runsScriptByName && args[0] !== 'run' ? [program, 'run', ...args] : [program, ...args];
}
