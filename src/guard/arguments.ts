// Reads a program's arguments in the common way, for programs whose options MPL knows only in part.
import { using, type Effect } from './effects';
import { names } from './words';

export interface Arguments {
  operands: string[];
  /** Every option's name, with clusters such as `-rf` taken apart. */
  options: string[];
  has: (list: string) => boolean;
  values: (list: string) => string[];
}

const OUTPUT_OPTION = /^-o|^-[^=]*(out|dir|prefix|dest|target|root|profile|report|log|xml)/i;

/** `valued` lists the options that take a value. With `stopsEarly`, all from the first operand on are operands. */
export function readArguments(args: string[], valued = '', stopsEarly = false): Arguments {
  const takesValue = new Set(names(valued));
  const found: [name: string, value?: string][] = [];
  const operands: string[] = [];
  let index = 0;
  while (index < args.length) {
    const arg = args[index++] ?? '';
    if (arg === '--') break;
    if (!isOption(arg)) {
      operands.push(arg);
      if (stopsEarly) break;
    } else if (arg.startsWith('--') || takesValue.has(arg)) {
      const [name = '', value] = arg.split(/=(.*)/s);
      found.push([name, value ?? (takesValue.has(name) ? args[index++] : undefined)]);
    } else {
      const letters = arg.slice(1).split('');
      const end = letters.findIndex((letter) => takesValue.has(`-${letter}`));
      for (const letter of end < 0 ? letters : letters.slice(0, end)) found.push([`-${letter}`]);
      if (end >= 0) found.push([`-${letters[end]}`, arg.slice(end + 2) || args[index++]]);
    }
  }
  // A long option can be cut short.
  const among = (list: string): typeof found =>
    found.filter(([name]) =>
      names(list).some((wanted) => wanted === name || (name.startsWith('--') && wanted.startsWith(name))),
    );
  return {
    operands: operands.concat(args.slice(index)),
    options: found.map(([name]) => name),
    has: (list) => among(list).length > 0,
    values: (list) => among(list).flatMap(([, value]) => value ?? []),
  };
}

export function isOption(arg: string): boolean {
  return /^-./s.test(arg);
}

/** Where the subcommand may be. A word after an option may be that option's value, so the next one counts too. */
export function subcommandPlaces(args: string[]): number[] {
  const places: number[] = [];
  for (const [index, arg] of args.entries()) {
    if (/^[-+]/.test(arg)) continue;
    places.push(index);
    if (!/^-[^=]+$/.test(args[index - 1] ?? '') || args[index - 1] === '--') break;
  }
  return places;
}

/** The operands from each place where the subcommand may be, joined by spaces. */
export function phrasesOf(args: string[]): string[] {
  const places = subcommandPlaces(args).slice(0, 20);
  return places.map((place) =>
    args
      .slice(place)
      .filter((arg) => !isOption(arg))
      .join(' '),
  );
}

/** Every part of some arguments that may be a path, as in `-I../x`, `--out=/x` and `a:../b`. */
export function mentions(args: string[]): Effect[] {
  return args.flatMap((arg) => {
    if (!isOption(arg) && !/[=,:;]/.test(arg)) return using('mention')(arg.replace(/^@/, ''));
    const paths = arg
      .replace(/\bfile:\/\/|\b[a-z][\w+]{1,20}:\/\/\S*|^-[a-zA-Z](?=[./~])/g, '')
      .split(/[=,;]|(?<!(?:^|\W)[a-zA-Z]):/)
      .filter((part) => part !== '' && !isOption(part));
    return paths.flatMap((file) => using(OUTPUT_OPTION.test(arg) ? 'mention' : 'load')(file));
  });
}
