import type { CommandAction, Ruling } from '../core/guard';
import type { Boundary } from './boundary';
import { Hearing } from './hearing';
import { strictest } from './rulings';

const MAX_CHARACTERS = 100_000;
/** Shells and parsers disagree on these, and the guard's own marks are among them. */
const MISREAD = /[^\P{Cc}\t\n]|[\uE000-\uE00F]/u;

export function judgeCommand({ command, shell = 'bash', leavesSandbox }: CommandAction, boundary: Boundary): Ruling {
  if (command.length > MAX_CHARACTERS)
    return { decision: 'ask', reason: `It is longer than the ${MAX_CHARACTERS} characters that MPL reads.` };
  const text = shell === 'powershell' ? command.replaceAll('\r\n', '\n') : command;
  const hearing = new Hearing(boundary);
  if (MISREAD.test(text)) hearing.unreadable('It holds control characters.');
  hearing.hear(shell, text);

  const isCheck = boundary.checks.some((check) => check.shell && check.command[0] === command.trim());
  const { objections, startsCode, changesFiles, parts } = hearing;
  const needsNoSandbox = isCheck || (parts.needFreedom > 0 && parts.needConfining === 0);
  if (leavesSandbox && !needsNoSandbox) hearing.askOnce('It would run outside the sandbox.', undefined);
  const isUnconfined = needsNoSandbox || leavesSandbox;
  const ruling = strictest(isCheck ? objections.filter(({ decision }) => decision === 'deny') : objections);
  if (ruling.decision !== 'allow') return { ...ruling, isUnconfined };
  const vouchedFor = isCheck ? "It is one of the project's checks." : hearing.vouchedFor;
  return {
    ...ruling,
    reason: vouchedFor ?? ruling.reason,
    onlyReads: !startsCode && !changesFiles && !vouchedFor,
    startsNoCode: !startsCode && !vouchedFor,
    isUnconfined,
  };
}
