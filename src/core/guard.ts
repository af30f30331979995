import * as z from 'zod';

export type Shell = 'bash' | 'powershell';

export interface CommandAction {
  kind: 'command';
  command: string;
  /** bash, unless it is said. */
  shell?: Shell;
  /** Set where a session that has a sandbox asks to run it outside. */
  leavesSandbox?: boolean;
}

/** What a session wants to do, whichever tool it uses for it. */
export type Action =
  { kind: 'read'; path: string } | { kind: 'write'; path: string } | CommandAction | { kind: 'other'; tool: string };

export interface Ruling {
  decision: 'allow' | 'ask' | 'deny';
  reason: string;
  /** Set for a command that is known to start none of the project's code. */
  startsNoCode?: boolean;
  /** Set where it changes no file either. */
  onlyReads?: boolean;
  /** Set for a command that runs outside the sandbox, if it runs. */
  isUnconfined?: boolean;
  /** With `ask`: the permissions that would let it run from now on, if any would. */
  always?: string[];
}

export const questionSchema = z.object({
  /** The action in full. An answer holds for exactly this text, for the rest of the task. */
  action: z.string(),
  reason: z.string(),
  /** What "Always allow" would remember, where it is offered. */
  always: z.array(z.string()).optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** A person's answer to a question. */
export type Permit = boolean | 'always';

export function describePermissions(permissions: string[]): string {
  return new Intl.ListFormat('en').format(permissions.map((permission) => `"${permission}"`));
}

export function describeAction(action: Action): string {
  switch (action.kind) {
    case 'read':
    case 'write':
      return `${action.kind} ${action.path}`;
    case 'command':
      return `run ${action.leavesSandbox ? 'outside the sandbox: ' : ''}${action.command}`;
    case 'other':
      return `use ${action.tool}`;
  }
}
