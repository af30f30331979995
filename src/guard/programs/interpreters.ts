// Shells and interpreters. They may run the worktree's files; code that is written into the line is another matter.
import { isOption, mentions, readArguments } from '../arguments';
import { ask, deny, START, table, unreadable, writes, type Call, type Effect, type Rule } from '../effects';
import { DOWNLOADED } from '../words';
import { scriptsOf } from './packages';
import { useTool } from './tools';

const STANDARD_INPUT = /^(-|\/dev\/(stdin|fd\/0))$/;

const shell: Rule = ({ args, input }) => {
  const { operands, has, options } = readArguments(
    args.map((arg) => arg.replace(/^\+(?=[a-zA-Z]+$)/, '-')),
    '-o -O --rcfile --init-file',
    true,
  );
  const [first = '-', ...rest] = operands;
  if (has('--rcfile --init-file')) return unreadable('It starts a shell with other settings.');
  if (options.includes('-c')) return [{ kind: 'script', shell: 'bash', text: first, args: rest }];
  if (has('-s') || STANDARD_INPUT.test(first)) return [{ kind: 'script', shell: 'bash', text: input }];
  return runFile(operands);
};

const powerShell: Rule = ({ args, input }) => {
  const at = args.findIndex(
    (arg, index) =>
      /^[-/](c|f|e(?![xp]))/i.test(arg) || (!isOption(arg) && !/^-(e[xp]|w)/i.test(args[index - 1] ?? '')),
  );
  const [mode = '-Command', ...rest] = args.slice(at < 0 ? args.length : at);
  if (/^[-/]e/i.test(mode)) return unreadable('It runs an encoded command.');
  if (/^[-/]f/i.test(mode)) return runFile(rest);
  if (/\.ps1$/i.test(mode)) return runFile([mode, ...rest]);
  const text = (/^[-/]c/i.test(mode) ? rest : [mode, ...rest]).join(' ');
  return [{ kind: 'script', shell: 'powershell', text: text === '' || text === '-' ? input : text }];
};

/** `inline` lists the options that take code, and `valued` the others that take a value. */
const interpreter =
  (inline: string, valued = ''): Rule =>
  (call) => {
    const { program, args, input } = call;
    const moduleAt = /^py/.test(program)
      ? args.findIndex(
          (arg, index) =>
            /^-[a-zA-Z]*m/.test(arg) &&
            args
              .slice(0, index)
              .every((before, at) => (isOption(before) && !before.endsWith('c')) || /^-[WX]$/.test(args[at - 1] ?? '')),
        )
      : -1;
    if (moduleAt >= 0) {
      const words = [(args[moduleAt] ?? '').replace(/^-[^m]*m/, ''), ...args.slice(moduleAt + 1)].filter(
        (word, index) => word || index > 0,
      );
      return [START, ...(words.length > 0 ? [{ kind: 'run', words, isProjects: true } as const] : [])];
    }
    const { operands, options, values } = readArguments(args, `${inline} ${valued}`, true);
    const flag = options.find((option) => inline.split(' ').includes(option));
    if (flag !== undefined)
      return [
        ...runInline(call, values(inline).join(), `${program} ${flag}`),
        ...(options.includes('-i') ? writes(...operands) : mentions(operands)),
      ];
    const own = mentions(args.slice(0, args.length - operands.length));
    const readsInput = STANDARD_INPUT.test(operands[0] ?? '-');
    if (readsInput) return [START, ...own, ...(input === '' ? [] : runInline(call, input, `${program} -`))];
    return [
      ...own,
      ...(options.includes('--run')
        ? [{ kind: 'run' as const, words: ['npm', 'run', ...operands] }]
        : runFile(operands)),
    ];
  };

const NODE_VALUED =
  '-r --require --import --loader --experimental-loader -C --conditions --env-file --input-type --max-old-space-size --stack-size --title --tsconfig -P --project --test-name-pattern --test-reporter --test-reporter-destination';

/** A package manager and an interpreter in one. */
const runtime: Rule = (call) => {
  const [first = '', ...rest] = call.args;
  if (/^(eval|exec|-e|--eval|-p|--print)$/.test(first)) return runInline(call, rest.join(), `${call.program} ${first}`);
  if (call.args.includes('-') && call.input !== '') return runInline(call, call.input, `${call.program} -`);
  return [
    ...(call.args.some((arg) => /^https?:/.test(arg)) ? ask('It runs a program from the network.') : []),
    ...useTool(call),
    ...scriptsOf(call),
  ];
};

export const INTERPRETERS = table<Rule>({
  'sh bash zsh dash ash ksh': shell,
  'pwsh powershell': powerShell,
  // Its syntax is not PowerShell's, but near enough to find what must be denied.
  cmd: ({ args }) => [
    ...unreadable('MPL does not read the syntax of cmd.'),
    { kind: 'script', shell: 'powershell', text: args.join(' ').replace(/(^| )\/\/?\w(?= |$)/g, '') },
  ],
  'node nodejs tsx ts-node babel-node vite-node jiti zx': interpreter('-e --eval -p --print', NODE_VALUED),
  'python pypy py': interpreter('-c', '-W -X'),
  ruby: interpreter('-e', '-I -r -C'),
  perl: interpreter('-e -E', '-I -M'),
  php: interpreter('-r -B -R -E', '-d -c -S -t'),
  'lua luajit rscript julia': interpreter('-e'),
  'deno bun': runtime,
});

function runInline({ program }: Call, code: string, permission: string): Effect[] {
  if (code.includes(DOWNLOADED)) return deny(`It runs a download in ${program}.`);
  return [
    START,
    ...ask(`Its ${program} code is written into the line. Only files in the worktree run unasked.`, permission),
  ];
}

function runFile([file = '', ...args]: string[]): Effect[] {
  if (file.startsWith('/dev/fd/') && !file.includes(DOWNLOADED))
    return unreadable('It runs what another command prints.');
  // A pattern, as in `node --test "test/*.js"`, names files like any other argument.
  if (/[*?]/.test(file)) return [START, ...mentions([file, ...args])];
  return [{ kind: 'run', words: [/[\\/]/.test(file) ? file : `./${file}`, ...args] }];
}
