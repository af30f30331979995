// What a group of commands needs to declare itself.
import type { Command } from 'commander';

/** Takes the command's words and options, and resolves to the exit code. */
export type Action<Given> = (words: string[], options: Given) => Promise<number>;

/** Declares a command. Its action is loaded only when it runs, so that `--help` stays quick. */
export type Define = <Given>(
  usage: string,
  description: string,
  load: () => Promise<Action<Given>>,
  parent?: Command,
) => Command;

export const UNATTENDED = [
  '-y, --yes',
  'unattended: take recommended answers, accept the plan, refuse what needs permission',
] as const;

/** Collects an option that is given more than once. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
