import type { Ruling } from '../core/guard';

const REASONS_SHOWN = 3;

/** One ruling for all of the objections to an action. It can be always allowed only if each of them can. */
export function strictest(objections: Ruling[]): Ruling {
  const denial = objections.find(({ decision }) => decision === 'deny');
  if (denial) return denial;
  if (objections.length === 0) return { decision: 'allow', reason: 'It stays inside the worktree.' };
  const reasons = [...new Set(objections.map(({ reason }) => reason))];
  const always = [...new Set(objections.flatMap((objection) => objection.always ?? []))];
  return {
    decision: 'ask',
    reason: reasons.slice(0, REASONS_SHOWN).join(' '),
    ...(objections.every((objection) => objection.always) && { always }),
  };
}
