import type { Action, Ruling } from '../core/guard';
import type { Boundary } from './boundary';
import { judgeFile } from './files';
import { absolute } from './paths';
import { strictest } from './rulings';

export type { Boundary };

/** Most roles run no commands, and need no parser. */
let commands: Promise<typeof import('./commands')> | undefined;

/** Decides, without doing it, whether a session may do something. */
export async function judge(action: Action, boundary: Boundary): Promise<Ruling> {
  switch (action.kind) {
    case 'read':
    case 'write':
      return strictest(judgeFile(action.kind, absolute(boundary.cwd, action.path), action.path, boundary));
    case 'command':
      return (await (commands ??= import('./commands'))).judgeCommand(action, boundary);
    case 'other':
      return { decision: 'deny', reason: `${action.tool} is not one of this session's tools.` };
  }
}
