// How much a task and a queue run may spend, and until when.
import * as z from 'zod';
import { MplError } from './errors';
import type { Stop } from './journal';

export const spendSchema = z.object({ tokens: z.number(), costUsd: z.number() });
export type Spend = z.infer<typeof spendSchema>;
export const NO_SPEND: Spend = { tokens: 0, costUsd: 0 };

export const allowanceSchema = spendSchema.partial({ costUsd: true });
export type Allowance = z.infer<typeof allowanceSchema>;

/** A signal that is aborted with this has its tasks come to rest as given, instead of as interrupted. */
export class Pause extends Error {
  constructor(readonly stop: Stop) {
    super('Paused.');
  }
}

export function spentSince({ tokens, costUsd }: Spend, start: Spend): Spend {
  return { tokens: tokens - start.tokens, costUsd: costUsd - start.costUsd };
}

export function totalOf(spends: Spend[]): Spend {
  return spends.reduce(
    (sum, { tokens, costUsd }) => ({ tokens: sum.tokens + tokens, costUsd: sum.costUsd + costUsd }),
    NO_SPEND,
  );
}

/** The limit that a spend has reached, in words, if it has reached one. */
export function reachedLimit(spend: Spend, { tokens, costUsd = Infinity }: Allowance): string | undefined {
  if (spend.tokens >= tokens) return `${tokens.toLocaleString('en')} tokens`;
  return spend.costUsd >= costUsd ? `$${costUsd}` : undefined;
}

/** Takes a time of day, as in 07:00 or 7am, for the next time that the local clock shows it; or a date with a time. */
export function readStopTime(given: string, now: Date): Date {
  const text = given.trim();
  const [, hours, minutes, seconds = '0', half] =
    /^(\d\d?)(?:[:.h](\d\d)(?::(\d\d))?)?\s*(?:([ap])\.?m\.?)?$/i.exec(text) ?? [];
  const refusal = (cause: string): MplError =>
    new MplError('usage', cause, 'Give a stop time as in 07:00, 7am or 2030-01-31T07:00.');
  if (hours === undefined) {
    const time = new Date(/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(text) ? text : NaN);
    if (time > now) return time;
    throw refusal(Number.isNaN(time.getTime()) ? `"${text.slice(0, 40)}" is not a time.` : `${text} has passed.`);
  }
  // A bare 7 could be morning, evening or seven hours.
  const isTime =
    (half ? +hours >= 1 && +hours <= 12 : minutes !== undefined && +hours < 24) &&
    +(minutes ?? 0) < 60 &&
    +seconds < 60;
  if (!isTime) throw refusal(`"${text}" is not a time.`);
  const hour = half ? (+hours % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hours;
  const on = (days: number): Date =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, hour, +(minutes ?? 0), +seconds);
  return on(0) > now ? on(0) : on(1);
}

/** On the local clock, with the day where it is not within a day of `now`. */
export function clockTime(time: string | number | Date, now = Date.now()): string {
  const day =
    Math.abs(new Date(time).getTime() - now) < 86_400_000 ? {} : ({ day: 'numeric', month: 'short' } as const);
  return new Date(time).toLocaleString('en-GB', { ...day, hour: '2-digit', minute: '2-digit' });
}
