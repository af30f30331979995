// The commands that change the shell itself.
import { readArguments } from '../arguments';
import { ask, table } from '../effects';
import { blur, UNKNOWN } from '../words';
import { changeFolder, unchanged, withVariable, type Listener, type Outcome, type Scope } from './scope';

interface Context {
  listener: Listener;
  input: string;
  traps: string[];
  evaluate(text: string, scope: Scope): Outcome;
}

type Builtin = (args: string[], scope: Scope, context: Context) => Outcome | undefined;

const cd: Builtin = (args, scope, { listener }) => {
  const { operands, has } = readArguments(args);
  const [target = '~'] = has('-P') || operands.length > 1 ? [UNKNOWN] : operands;
  return changeFolder(scope, target === '-' ? (scope.variables.get('OLDPWD') ?? UNKNOWN) : target, listener);
};

const BUILTINS = table<Builtin>({
  'cd chdir': cd,
  pushd(args, scope, context) {
    const { passed, ...rest } = cd(
      args.length === 1 && !/^[-+]/.test(args[0] ?? '') ? args : [UNKNOWN],
      scope,
      context,
    ) as Outcome;
    return { ...rest, passed: passed && withVariable(passed, 'DIRSTACK', passed.variables.get('OLDPWD') ?? UNKNOWN) };
  },
  popd: (args, scope, { listener }) =>
    changeFolder(
      withVariable(scope, 'DIRSTACK', UNKNOWN),
      (args.length === 0 && scope.variables.get('DIRSTACK')) || UNKNOWN,
      listener,
    ),
  exit: () => ({ passed: undefined, failed: undefined, output: '' }),
  'break continue return wait : shopt umask ulimit jobs hash disown': (args, scope, { listener }) => {
    if (args.some((arg) => /^(-p|dotglob|cdable_vars|expand_aliases|lastpipe)$/.test(arg)))
      listener.unreadable('It changes how the shell reads commands.');
    return unchanged(scope);
  },
  'builtin command noglob': (args, scope, context) => runBuiltin(args, scope, context),
  eval: (args, scope, context) =>
    context.listener.admits(args.join(' ')) ? context.evaluate(args.join(' '), scope) : unchanged(scope),
  trap: ([text = '-', ...events], scope, context) => {
    if (events.some((event) => /debug|return/i.test(event)))
      context.listener.unreadable('It runs commands between the others.');
    context.traps.push(...(text.startsWith('-') ? [] : [text]));
    if (!text.startsWith('-') && context.listener.admits(text)) context.evaluate(text, scope);
    return unchanged(scope);
  },
  'source .': (args, scope, { listener, input }) => {
    listener.run('bash', ['sh', ...args], scope.folders, input);
    return unchanged({ ...scope, variables: new Map([...scope.variables].filter(([name]) => name === 'HOME')) });
  },
  read(args, scope, { input, listener }) {
    const { operands, values } = readArguments(args, '-a -d -n -N -p -t -u');
    const value =
      operands.length === 1 && /^\S+$/.test(input) && args.every((arg) => !/^-.*[anNu]/.test(arg))
        ? input
        : blur(input);
    return forget([...operands, ...values('-a')], scope, listener, value);
  },
  'unset mapfile readarray getopts': (args, scope, { listener }) =>
    forget(
      args.filter((arg) => !/^-[vft]$/.test(arg)),
      scope,
      listener,
    ),
  'export declare typeset local readonly set shift'(args, scope, { listener }) {
    const words = args.filter((arg) => !/^[-+][abefhmuvxErgoC]+$|^(pipefail|errexit|nounset|xtrace)$/.test(arg));
    if (words.some((word) => !/^\w+$/.test(word))) listener.unreadable('MPL cannot tell which variables it sets.');
    return unchanged({ ...scope, variables: new Map([...scope.variables].filter(([name]) => !/^\d/.test(name))) });
  },
});

/** Undefined for any other command. */
export function runBuiltin([name = '', ...args]: string[], scope: Scope, context: Context): Outcome | undefined {
  return BUILTINS.get(name)?.(args, scope, context);
}

/** These print every variable when they are given nothing to set. */
export function listsVariables([name = '', ...args]: string[]): boolean {
  return /^(export|declare|typeset|set)$/.test(name) && args.every((arg) => name !== 'set' && arg.startsWith('-'));
}

function forget(variables: string[], scope: Scope, listener: Listener, value = UNKNOWN): Outcome {
  listener.apply(
    variables.flatMap((name) =>
      /^\w+$/.test(name) ? { kind: 'set', name, value: UNKNOWN } : ask('MPL cannot tell which variables it sets.'),
    ),
    scope.folders,
  );
  return unchanged(variables.reduce((at, name) => withVariable(at, name, value), scope));
}
