// Programs that make, change or delete the files that they are given.
import path from 'node:path';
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
import { absolute, isFolder } from '../paths';
import { FRESH_TEMPORARY } from '../places';

const TRANSFER = '-t --target-directory -S --suffix -m --mode  -o -g';

/** Where each source of `cp`, `mv` or `ln` arrives. */
export function arrivals(sources: string[], target: string, cwd: string, isFolderTarget = false): string[] {
  const isInto = isFolderTarget || sources.length > 1 || target.endsWith('/') || isFolder(absolute(cwd, target));
  return isInto
    ? sources.map((source) => `${target}/${path.posix.basename(source).replace(/^\.\.?$/, '*')}`)
    : [target];
}

function transfer({ program, args, cwd }: Call): {
  sources: string[];
  targets: string[];
  has: (list: string) => boolean;
} {
  const { operands, values, has } = readArguments(args, program === 'rsync' ? '--exclude --include' : TRANSFER);
  const [folder] = values('-t --target-directory');
  const isAlone = folder !== undefined || operands.length < 2;
  const sources = isAlone ? operands : operands.slice(0, -1);
  const target = folder ?? (isAlone ? '.' : (operands.at(-1) ?? '.'));
  return {
    sources,
    has,
    targets: has('-T --no-target-directory') ? [target] : arrivals(sources, target, cwd, isAlone),
  };
}

const copy: Rule = (call) => {
  const { sources, targets, has } = transfer(call);
  const isRemote = call.program === 'rsync' && (call.args.some((arg) => /^[^-/]*:/.test(arg)) || has('-e --rsh'));
  if (isRemote) return [...unreadable('It copies to or from another machine.'), ...using('mention')(...sources)];
  return [
    ...(has('--remove-source-files') ? removes(...sources) : reads(...sources)),
    ...(has('-d --directory') && call.program === 'install' ? writes(...sources) : []),
    ...rewrites(...targets),
  ];
};

const tar: Rule = ({ args: [first = '', ...rest] }) => {
  const { operands, has, values } = readArguments(
    [first.replace(/^(?!-)/, '-').replace(/^(-[a-zA-Z]*)f([a-zA-Z]+)$/, '$1$2f'), ...rest],
    '-f --file -C --directory --exclude',
  );
  if (
    has(
      '-P --absolute-names -I --use-compress-program --to-command --checkpoint-action --remove-files -T --files-from -F -h',
    )
  )
    return unreadable('With those options, tar may touch or run anything.');
  const [archives, folders] = [values('-f --file').filter((file) => file !== '-'), values('-C --directory')];
  if (has('-x --extract --get')) return [...reads(...archives), ...writes(...(folders.length > 0 ? folders : ['.']))];
  return [...(has('-t --list') ? reads(...archives) : writes(...archives)), ...reads(...folders, ...operands)];
};

/** The files that a patch on standard input names. */
export function patched(input: string): string[] {
  return [...input.matchAll(/^(?:\+\+\+|---) (?:[ab]\/)?(\S+)/gm)].map(([, file = '']) => file);
}

export const WRITERS = table<Rule>({
  'rm rmdir unlink rimraf del-cli trash premove': ({ args }) => removes(...readArguments(args).operands),
  'shred mkfifo dos2unix unix2dos': ({ args }) => writes(...readArguments(args).operands),
  'touch truncate': ({ args }) => writes(...readArguments(args, '-d -t -r -s --size').operands),
  'mkdir mkdirp': ({ args }) =>
    readArguments(args, '-m --mode').operands.flatMap((file) => [
      ...writes(file),
      { kind: 'make', what: 'folder', file } as const,
    ]),
  mktemp: ({ args }) => {
    const { operands, has, values } = readArguments(args, '-p');
    return has('-t') || operands.length + values('-p --tmpdir').length === 0
      ? prints(FRESH_TEMPORARY)
      : writes(...operands, ...values('-p --tmpdir'));
  },
  tee: ({ args, input }) => [...writes(...readArguments(args).operands), ...prints(input)],
  'cp install rsync cpy ncp': copy,
  mv: (call) => {
    const { sources, targets } = transfer(call);
    return [...removes(...sources), ...reads(...sources), ...rewrites(...targets)];
  },
  ln: (call) => {
    const { sources, targets, has } = transfer(call);
    // A hard link is the file itself, under another name.
    const reached = has('-s --symbolic')
      ? targets.flatMap((link) =>
          using('enter')(...sources.map((source) => absolute(absolute(call.cwd, path.dirname(link)), source))),
        )
      : writes(...sources);
    return [
      ...reached,
      ...writes(...targets),
      ...targets.map((file): Effect => ({ kind: 'make', what: 'link', file })),
    ];
  },
  'chmod chown chgrp': ({ program, args }) => {
    const { operands, has } = readArguments(args.map((arg) => arg.replace(/^-(?=[rwx]+$)/, 'a-')));
    const [mode = '', ...files] = has('--reference') ? ['', ...operands] : operands;
    if (program === 'chmod' && /[+=][rwxX]*s|^0?[2-7]\d{3}$/.test(mode))
      return deny('It raises the privileges of a file.');
    return [
      ...(program === 'chmod' ? [] : ask('It gives files to another owner.')),
      ...(has('-R --recursive') ? rewrites(...files) : writes(...files)),
    ];
  },
  dd: ({ args }) =>
    args.flatMap((arg) =>
      arg.startsWith('of=') ? writes(arg.slice(3)) : arg.startsWith('if=') ? reads(arg.slice(3)) : [],
    ),
  'gzip gunzip bzip2 bunzip2 xz unxz zstd brotli': ({ args }) => {
    const { operands, has, values } = readArguments(args, '-o -S');
    return [...reads(...operands), ...writes(...values('-o --output'), ...(has('-c --stdout -l -t') ? [] : operands))];
  },
  tar,
  zip: ({ args }) => {
    const {
      operands: [archive = '.', ...files],
      has,
    } = readArguments(args, '-x');
    return has('-T -m --move')
      ? unreadable('With those options, zip may delete or run anything.')
      : [...writes(archive), ...reads(...files)];
  },
  unzip: ({ args }) => {
    const { operands, has, values } = readArguments(args, '-d');
    return [...reads(...operands.slice(0, 1)), ...(has('-l -p -t') ? [] : writes(values('-d')[0] ?? '.'))];
  },
  patch: ({ args, input }) => {
    const { operands, values } = readArguments(args, '-p -i --input -d --directory -o --output -r');
    return [
      ...reads(...values('-i --input'), ...operands.slice(1)),
      ...writes('.', ...operands.slice(0, 1), ...values('-d --directory -o --output -r'), ...patched(input)),
    ];
  },
});
