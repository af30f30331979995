// PowerShell's own commands, with their aliases.
import { mentions } from '../arguments';
import {
  ask,
  deny,
  prints,
  reads,
  removes,
  rewrites,
  START,
  table,
  unreadable,
  using,
  writes,
  type Effect,
  type Rule,
} from '../effects';
import { blur, isKnown, names, UNKNOWN } from '../words';
import { requests } from './network';
import { arrivals } from './writers';

/** Parameters that take no value. Like all others, they can be cut short. */
const SWITCHES =
  names(`recurse force append raw nonewline passthru file directory hidden whatif verbose confirm wait simplematch
  casesensitive quiet list notmatch allmatches usebasicparsing nonewwindow noclobber container rf fr`);

interface Parameters {
  /** The values of a parameter, or else those at some positions. */
  get: (name: string, from?: number, to?: number) => string[];
  has: (name: string) => boolean;
}

export function readParameters(args: string[]): Parameters {
  const named: [string, string[]][] = [];
  const positional: string[][] = [];
  for (let index = 0; index < args.length; index++) {
    const [, name, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(args[index] ?? '') ?? [];
    const list = (text = ''): string[] => text.split(',');
    if (name === undefined) positional.push(list(args[index]));
    else if (attached || SWITCHES.some((known) => known.startsWith(name.toLowerCase()) && name.toLowerCase() !== 'pa'))
      named.push([name.toLowerCase(), list(attached)]);
    else named.push([name.toLowerCase(), list(args[++index])]);
  }
  const given = (wanted: string): string[][] =>
    named.filter(([name]) => names(wanted).some((full) => full.startsWith(name))).map(([, values]) => values);
  return {
    has: (name) => given(name).length > 0,
    get: (name, from = 0, to = from) =>
      [...given(name), ...positional.slice(from, to)].flat().filter((value) => value !== ''),
  };
}

const PATH = 'path literalpath lp pspath filepath';

/** A drive such as `Env:` or `HKLM:` is outside any worktree. */
export function onDisk(file: string): string {
  return /^([a-z]\w+:|[a-z]:(?!\/))/i.test(file) ? `/${file}` : file;
}

/** The files that a cmdlet is given by name, by position or through the pipeline. */
const onFiles =
  (effects: (...files: string[]) => Effect[], positions = Infinity): Rule =>
  ({ args, input }) => {
    const files = readParameters(args).get(PATH, 0, positions);
    return effects(...(files.length > 0 ? files : input.split('\n').filter(Boolean)).map(onDisk));
  };

const transfer =
  (taking: (...files: string[]) => Effect[]): Rule =>
  ({ args, input, cwd }) => {
    const { get, has } = readParameters(args);
    const hasSource = has(PATH) || input !== '';
    const sources = (hasSource ? [...get(PATH), ...input.split('\n').filter(Boolean)] : get(PATH, 0, 1)).map(onDisk);
    const targets = get('destination destinationpath', hasSource ? 0 : 1, Infinity).map(onDisk);
    return [
      ...taking(...sources),
      ...(targets.length > 0 ? targets : ['.']).flatMap((target) => rewrites(...arrivals(sources, target, cwd))),
    ];
  };

export const CMDLETS = table<Rule>({
  'write-output echo write': ({ args }) => prints(args.join('\n')),
  'write-host write-error write-warning write-verbose write-information out-null out-host out-string start-sleep sleep':
    () => [],
  'measure-object measure group-object compare-object format-table ft format-list fl get-member gm get-unique':
    () => [],
  'convertfrom-json convertto-json convertfrom-csv convertto-csv get-date get-command gcm get-process get-module':
    () => [],
  'split-path set-strictmode clear-host cls get-help': () => [],
  // The reader has been through its blocks. Given a plain word, it calls the method of that name.
  'foreach-object foreach %': ({ args }) =>
    args.every((arg) => !isKnown(arg) || /^(-(begin|process|end)|(full)?name)$/i.test(arg))
      ? []
      : unreadable('It calls a method that MPL does not follow.'),
  'where-object where ? sort-object sort': ({ input }) => prints(input),
  'select-object select': ({ args, input }) =>
    prints(args.every((arg) => /^(-first|-last|-skip|-unique|\d+)$/i.test(arg)) ? input : blur(input)),
  'get-location gl pwd': ({ cwd }) => prints(cwd),
  'join-path': ({ args }) => prints(args.some((arg) => arg.startsWith('-')) ? UNKNOWN : args.join('/')),
  'test-path': () => [],
  'get-childitem gci ls dir get-item gi resolve-path rvpa': ({ args, input }) => {
    const { get, has } = readParameters(args);
    const given = [...get(PATH, 0, 1), ...input.split('\n').filter(Boolean)].map(onDisk);
    const folders = given.length > 0 ? given : ['.'];
    const filters = get('filter include', 1, 2);
    const found = folders.flatMap((folder) =>
      folder.includes('*') && !has('recurse')
        ? [folder]
        : (filters.length > 0 ? filters : ['*']).map(
            (filter) => `${folder.replace(/[^/]*\*[^/]*$/, '.')}/**/${filter}`,
          ),
    );
    return [...using('list')(...folders), ...prints(found.join('\n'))];
  },
  'get-content gc cat type import-csv get-filehash': onFiles(reads),
  'select-string sls': ({ args, input }) => {
    const { get, has } = readParameters(args);
    return reads(
      ...get(PATH, has('pattern') ? 0 : 1, Infinity).map(onDisk),
      ...input.split('\n').filter((line) => line.includes('*')),
    );
  },
  'remove-item ri rm del erase rd rmdir': onFiles(removes),
  'set-content sc add-content ac clear-content clc out-file tee-object tee export-csv': onFiles(writes, 1),
  'new-item ni mkdir md': ({ args }) => {
    const { get } = readParameters(args);
    if (/link|junction/i.test(get('itemtype type').join()))
      return unreadable('It makes a link, which may lead anywhere.');
    const [name] = get('name');
    const folders = get(PATH, 0, Infinity).map(onDisk);
    const files =
      name === undefined ? folders : (folders.length > 0 ? folders : ['.']).map((folder) => `${folder}/${name}`);
    return files.flatMap((file) => [...writes(file), { kind: 'make', what: 'folder', file } as const]);
  },
  'copy-item cpi cp copy compress-archive expand-archive': transfer(reads),
  'move-item mi mv move': transfer((...files) => [...removes(...files), ...reads(...files)]),
  'rename-item rni ren': onFiles((...files) => [...removes(...files), ...reads(...files)], 1),
  'invoke-webrequest iwr invoke-restmethod irm': ({ program, args }) => {
    const { get, has } = readParameters(args);
    return [
      ...(has('proxy unixsocket') ? unreadable('It connects by another way.') : []),
      ...writes(...get('outfile').map(onDisk)),
      ...reads(...get('infile')),
      ...requests(program, get('uri', 0, 1).length > 0 ? get('uri', 0, 1) : [UNKNOWN], get('method')[0]),
    ];
  },
  'invoke-expression iex': ({ args, input }) => [
    { kind: 'script', shell: 'powershell', text: args.filter((arg) => !/^-c\w*$/i.test(arg)).join(' ') || input },
  ],
  'start-process saps start': ({ args }) =>
    /-verb[ :]runas/i.test(args.join(' '))
      ? deny('It raises its privileges.')
      : unreadable('It starts a program that MPL cannot follow.'),
  'invoke-pester invoke-scriptanalyzer invoke-build invoke-psake import-module ipmo test-modulemanifest': ({
    args,
  }) => [START, ...mentions(args)],
  'stop-process spps kill': () => ask('It can end processes that are not its own.'),
  'stop-computer restart-computer format-volume clear-disk remove-partition set-executionpolicy remove-itemproperty':
    () => deny('It changes or stops the machine.'),
  'publish-module publish-script publish-psresource': () => deny('It publishes.'),
});
