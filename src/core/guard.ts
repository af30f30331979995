import * as z from 'zod';

/** What a session wants to do, whichever tool it uses for it. */
export type Action =
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string }
  | { kind: 'command'; command: string }
  | { kind: 'other'; tool: string };

export interface Ruling {
  decision: 'allow' | 'ask' | 'deny';
  reason: string;
  /** Set for a command that is known to start none of the project's code. */
  onlyReads?: boolean;
}

export const questionSchema = z.object({
  /** The action in full. An answer holds for exactly this text, for the rest of the task. */
  action: z.string(),
  reason: z.string(),
});
export type Question = z.infer<typeof questionSchema>;

export function describeAction(action: Action): string {
  switch (action.kind) {
    case 'read':
    case 'write':
      return `${action.kind} ${action.path}`;
    case 'command':
      return `run ${action.command}`;
    case 'other':
      return `use ${action.tool}`;
  }
}
