import type { CheckResult } from './gates';
import type { Question } from './guard';
import type { TaskSpec } from './task';

/** What happens while a task runs, for a person to watch. None of it is stored. */
export type LiveEvent =
  | { type: 'said'; text: string }
  | { type: 'tool'; name: string; subject: string }
  | { type: 'tool-failed'; message: string }
  | { type: 'note'; text: string }
  | { type: 'check-started'; command: string[] }
  | { type: 'check-finished'; result: CheckResult };

/** Resolves to a yes, a no, or nothing when the person put the question off. */
export type AskPerson = (task: TaskSpec, question: Question, signal: AbortSignal) => Promise<boolean | undefined>;

/** What only a front end can do for a run. The editor and the command line each supply theirs. */
export interface FrontEnd {
  /** Who answers questions. `unattended` refuses them; with `absent` the task waits for an answer. */
  person: AskPerson | 'unattended' | 'absent';
  show(task: TaskSpec, event: LiveEvent): void;
  /** The user's own choice of Claude Code, if they made one. A repository can never set it. */
  claudePath: string | undefined;
}
