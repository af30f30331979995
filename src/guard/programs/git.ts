// A worktree shares its refs and configuration with the user's checkout, so git may change only its files and index.
import { readArguments } from '../arguments';
import {
  ask,
  deny,
  prints,
  reads,
  removes,
  rewrites,
  table,
  unreadable,
  using,
  writes,
  type Call,
  type Effect,
  type Rule,
} from '../effects';
import { absolute, isThere } from '../paths';
import { isKnown } from '../words';
import { patched } from './writers';

const CHANGES_REFS = deny("It changes git's refs, which are shared with the user's checkout. MPL makes the commits.");
const CHANGES_SETTINGS = deny("It changes git's configuration.");
const HARMLESS_SETTING =
  /^(color\.|advice\.|log\.(?!showsig)|core\.(quotepath|abbrev|pager=(cat)?$)|diff\.(renames|algorithm|noprefix)|user\.)/i;
const SEARCHES = '--grep -S -G -e -L -n --author --format --pretty --since --until';

const reader: Rule = ({ program, args }) => {
  const { operands, has, values } = readArguments(args, `${SEARCHES} --output --contents`);
  return [
    ...(has('--ext-diff --open-files-in-pager --filters') || args.some((arg) => /^-[a-zA-Z]*O/.test(arg))
      ? unreadable('It has git start another program.')
      : []),
    ...writes(...values('--output')),
    ...reads(
      ...values('--contents'),
      ...(has('--no-index') ? operands : operands.flatMap((arg) => /:(\S*\.env\S*)$/.exec(arg)?.[1] ?? [])),
    ),
    ...using('mention')(...operands.slice(program === 'grep' && !has('-e') ? 1 : 0)),
  ];
};

const lister: Rule = (call) => {
  const { operands, has } = readArguments(call.args);
  const [pattern = ''] = operands.length === 1 && /^\*[^/]*$/.test(operands[0] ?? '') ? operands : [];
  const printsNames = call.program === 'ls-files' ? !has('-s --stage -t --format') : has('--name-only');
  return [...reader(call), ...(printsNames ? prints(`./**${pattern && `/${pattern}`}`) : [])];
};

/** For a subcommand that only reads when its own first operand, or the lack of one, matches. */
const readsIf =
  (verbs: RegExp, otherwise: Effect[]): Rule =>
  ({ args }) =>
    verbs.test(args.find((arg) => !/^(-v|--verbose)$/.test(arg)) ?? '') ? [] : otherwise;

const namesRefs: Rule = ({ program, args }) => {
  const { operands, has } = readArguments(
    args,
    '--contains --no-contains --merged --no-merged --points-at --sort --format',
  );
  const changes = has(
    `-d -D -m -M -c -C -f -u --delete --move --copy --force --set-upstream-to --unset-upstream --edit-description ${program === 'tag' ? '-a -s' : ''}`,
  );
  return changes || (operands.length > 0 && !has('-l --list')) ? CHANGES_REFS : [];
};

/** `checkout` and `reset` take a commit or files, and only the disk can tell which. */
function filesOf({ args, cwd }: Call): string[] | undefined {
  const { operands } = readArguments(args);
  if (args.includes('--')) return args.at(-1) === '--' ? undefined : args.slice(args.indexOf('--') + 1);
  const files = operands.length > 1 && !isThere(absolute(cwd, operands[0] ?? '')) ? operands.slice(1) : operands;
  return files.length > 0 && files.every((file) => file.includes('*') || isThere(absolute(cwd, file)))
    ? files
    : undefined;
}

const SUBCOMMANDS = table<Rule>({
  'status log show blame annotate grep ls-tree rev-list merge-base cat-file describe shortlog whatchanged show-ref':
    reader,
  'for-each-ref name-rev check-ignore check-attr count-objects cherry range-diff diff-tree diff-index diff-files':
    reader,
  'version help var show-branch check-ref-format archive': (call) => [
    ...reader(call),
    ...writes(...readArguments(call.args, '-o').values('-o')),
    ...(call.args.some((arg) => /^--(remote|exec|web)/.test(arg))
      ? unreadable('It has git start another program.')
      : []),
  ],
  'diff ls-files': lister,
  'rev-parse': ({ args, worktree }) => (args.join() === '--show-toplevel' ? prints(worktree) : []),
  'add update-index': () => writes('.'),
  apply: ({ args, input }) => {
    const { operands, has } = readArguments(args, '-p --exclude --include');
    if (has('--unsafe-paths --directory')) return unreadable('With those options, a patch may go anywhere.');
    return [
      ...reads(...operands.filter((file) => file !== '-')),
      ...(has('--check --stat') && !has('--apply') ? [] : writes('.', ...patched(input))),
    ];
  },
  rm: ({ args }) => removes(...readArguments(args).operands.map(inAnyFolder)),
  mv: ({ args }) => {
    const { operands } = readArguments(args);
    return [...removes(...operands.slice(0, -1)), ...writes(...operands.slice(-1))];
  },
  restore: ({ args }) => rewrites(...readArguments(args, '-s --source').operands.map(inAnyFolder)),
  checkout: (call) => {
    const files = readArguments(call.args).has('-b -B --orphan --detach -t --track') ? undefined : filesOf(call);
    return files ? rewrites(...files.map(inAnyFolder)) : CHANGES_REFS;
  },
  reset: (call) => {
    const { operands, has } = readArguments(call.args);
    if (has('--hard --merge --keep'))
      return deny('It throws away work that git cannot bring back. Restore single files instead.');
    return operands.every((operand) => operand === 'HEAD') || filesOf(call) ? writes('.') : CHANGES_REFS;
  },
  clean: ({ args }) => {
    const { operands, has } = readArguments(args, '-e --exclude');
    if (has('-n --dry-run')) return [];
    return operands.length > 0
      ? removes(...operands.map((file) => (file === '.' ? '*' : file)))
      : [...writes('.'), ...ask('It deletes every file that git does not track.')];
  },

  'push send-pack send-email svn p4': () => deny('It pushes, which only a person does.'),
  'commit merge rebase cherry-pick revert am pull switch bisect update-ref replace filter-branch filter-repo fast-import':
    () => CHANGES_REFS,
  'gc prune repack pack-refs maintenance': () =>
    deny("It rewrites git's own files, which are shared with the user's checkout."),
  'branch tag': namesRefs,
  'stash worktree notes': readsIf(/^(list|show)$/, CHANGES_REFS),
  reflog: readsIf(/^(?!(expire|delete|drop|write)$)/, CHANGES_REFS),
  'symbolic-ref': ({ args }) =>
    readArguments(args).operands.length > 1 || readArguments(args).has('-d --delete') ? CHANGES_REFS : [],
  remote: readsIf(/^(get-url|show|)$/, CHANGES_SETTINGS),
  'sparse-checkout': readsIf(/^list$/, CHANGES_SETTINGS),
  config: ({ args }) => {
    const { operands, has, values } = readArguments(args, '-f --file --type --default');
    const onlyReads =
      has('--get --get-all --get-regexp -l --list') ||
      /^(get|list)$/.test(operands[0] ?? '') ||
      (operands.length === 1 && operands[0]?.includes('.'));
    return onlyReads && !has('--unset --unset-all --add --replace-all --remove-section --rename-section -e --edit')
      ? reads(...values('-f --file'))
      : CHANGES_SETTINGS;
  },
  'credential credential-store credential-cache': () => deny('It reads credentials.'),
  fetch: ({ args }) =>
    readArguments(args)
      .operands.slice(1)
      .some((spec) => spec.includes(':'))
      ? CHANGES_REFS
      : ask('It connects to another repository.', 'git fetch'),
  'clone ls-remote': ({ program, args }) => [
    ...ask('It connects to another repository.', `git ${program}`),
    ...writes(...readArguments(args, '-b --branch --depth').operands.slice(1, 2)),
  ],
  submodule: ({ args }) =>
    args.includes('foreach')
      ? unreadable('It runs a command in each submodule.')
      : /^(status|summary|)$/.test(args[0] ?? '')
        ? []
        : ask('It changes submodules.', 'git submodule'),
  lfs: ({ args: [verb = ''] }) =>
    /^(push|install|uninstall|migrate|prune)$/.test(verb)
      ? CHANGES_SETTINGS
      : /^(ls-files|status|version)$/.test(verb)
        ? []
        : ask('It fetches large files.', `git lfs ${verb}`),
});

export const git: Rule = (call) => {
  const { operands, values, options } = readArguments(
    call.args,
    '-C -c --git-dir --work-tree --namespace --config-env',
    true,
  );
  const [subcommand = 'version', ...args] = operands;
  const [folder, ...deeper] = values('-C');
  const settings = values('-c');
  const isSteered =
    deeper.length > 0 ||
    !settings.every((setting) => HARMLESS_SETTING.test(setting)) ||
    options.some((option) => /^--(git-dir|work-tree|namespace|config-env|exec-path)/.test(option));
  const steering = isSteered ? unreadable("It changes git's settings or repository for one command.") : [];
  if (folder !== undefined) return [...steering, { kind: 'run', words: ['git', ...operands], folder }];
  const rule = SUBCOMMANDS.get(subcommand);
  // Any other subcommand may be an alias, which can stand for anything.
  if (!rule)
    return unreadable(
      isKnown(subcommand) ? `MPL does not know git ${subcommand}.` : 'MPL cannot tell which subcommand of git it runs.',
    );
  if (args.some((arg) => arg.startsWith('--pathspec-f')))
    steering.push(...unreadable('It takes its files from a list.'));
  return [...steering, ...rule({ ...call, program: subcommand, args })];
};

/** In git, `*` reaches into folders, and `:/` is the whole worktree. */
function inAnyFolder(pathspec: string): string {
  return pathspec.startsWith(':') ? '**' : pathspec.replace(/(^|\/)\*(?!\*)/, '$1**/*');
}
