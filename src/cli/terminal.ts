// The command line's side of a run. Progress and questions use standard error, so that output stays clean.
import type { RunOptions } from '../controller/controller';
import type { AskPerson, LiveEvent } from '../core/front-end';
import type { Question } from '../core/guard';
import { printable } from '../core/text';
import { inColor, logLine, withoutColor, type Paint } from '../protocol/log-lines';

export function paintFor(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && stream.hasColors() ? inColor : withoutColor;
}

export function isPersonAtHand(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Progress on standard error, and a signal that Ctrl-C aborts. */
export function watchInTerminal(): { signal: AbortSignal; show: (event: LiveEvent) => void } {
  const leaving = new AbortController();
  // A second signal finds no listener and ends the process at once. The watchdog then ends its children.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => leaving.abort(new Error('Interrupted.')));
  return {
    signal: leaving.signal,
    show: (event) => process.stderr.write(`${logLine(event, paintFor(process.stderr))}\n`),
  };
}

export function runInTerminal(unattended: boolean | undefined): RunOptions {
  const paint = paintFor(process.stderr);
  const { signal, show } = watchInTerminal();
  const askPerson: AskPerson = (_, question, answered) => askToAllow(question, answered);
  return {
    signal,
    onStart: ({ spec }) => process.stderr.write(`${paint('bold', `MPL ${spec.id}`)} ${paint('plain', spec.title)}\n`),
    frontEnd: {
      person: unattended ? 'unattended' : isPersonAtHand() ? askPerson : 'absent',
      show: (_, event) => show(event),
      claudePath: undefined,
    },
  };
}

export async function askToAllow({ action, reason }: Question, signal?: AbortSignal): Promise<boolean | undefined> {
  const { confirm } = await import('@inquirer/prompts');
  process.stderr.write(`\nThe runner asks to ${printable(action)}\n${printable(reason)}\n`);
  return unlessPutOff(confirm({ message: 'Allow it?', default: false }, { output: process.stderr, signal }));
}

export async function askWhy(): Promise<string | undefined> {
  const { input } = await import('@inquirer/prompts');
  return unlessPutOff(input({ message: 'What is wrong with it?', required: true }, { output: process.stderr }));
}

async function unlessPutOff<T>(prompt: Promise<T>): Promise<T | undefined> {
  try {
    return await prompt;
  } catch (error) {
    if (error instanceof Error && ['ExitPromptError', 'AbortPromptError'].includes(error.name)) return undefined;
    throw error;
  }
}
