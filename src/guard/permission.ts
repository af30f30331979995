// What "Always allow" remembers of a command.
import { isOption, subcommandPlaces } from './arguments';
import { isKnown } from './words';

/** Where the first subcommand only names a group of others. */
const GROUPS =
  /^(gh|glab|aws|az|gcloud|doctl) |^(docker|podman) .*\b(compose|image|container|buildx|volume|network|system|exec|run)$| (run|run-script|tool|config|rollout|exec)$/;

/** The command with its subcommand, and any options between them. With no subcommand, it is the whole command. */
export function permissionFor(words: string[]): string | undefined {
  const end = endOfSubcommand(words, 1);
  return exactly(words.slice(0, GROUPS.test(words.slice(0, end).join(' ')) ? endOfSubcommand(words, end) : end));
}

/** Undefined if a part of the command is not known. */
export function exactly(words: string[]): string | undefined {
  const quoted = words.map((word) => (/^[\w./:=@%+,~*-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return words.length > 0 && words.every(isKnown) ? quoted.join(' ') : undefined;
}

function endOfSubcommand(words: string[], start: number): number {
  const last = start + (subcommandPlaces(words.slice(start)).at(-1) ?? words.length);
  const before = words[last - 1] ?? '';
  return isOption(before) && !before.includes('=') ? words.length : last + 1;
}
