import { tmpdir } from 'node:os';
import { findClaude } from '../claude/binary';
import { callDirectly } from '../claude/direct';
import type { Usage } from '../claude/meter';
import type { Role } from '../claude/role';
import { Session } from '../claude/session';
import type { FrontEnd } from '../core/front-end';
import type { Prompts } from '../roles/prompts';
import { timed, traceLine } from './desk';
import { say, type Workshop } from './run';

const TRIES = 2;

export interface Caller {
  frontEnd: FrontEnd;
  prompts: Prompts;
  signal: AbortSignal;
  /** Told which account is billed, before the call. */
  onAccount(account: string): void;
  onSpent: (spent: Usage) => Promise<void>;
}

/** As a part of a task, which pays for it. */
export function callWithoutTools<Report>(workshop: Workshop, role: Role<Report>, text: string): Promise<Report | null> {
  const caller: Caller = {
    ...workshop,
    onAccount: (account) => say(workshop, `Scoring, billed to ${account}.`),
    onSpent: (spent) => workshop.journal.append({ type: 'spent', role: role.name, ...spent, durationMs: 0 }),
  };
  return timed(workshop, role, undefined, () => callRole(caller, role, `${traceLine(workshop, role)}\n\n${text}`));
}

/** A role with no tools calls the API directly if the user has given MPL a key, and otherwise gets a bare session. */
export async function callRole<Report>(caller: Caller, role: Role<Report>, text: string): Promise<Report | null> {
  const { frontEnd, prompts, signal, onSpent } = caller;
  const [apiKey, systemPrompt] = await Promise.all([frontEnd.readApiKey(), prompts.render(`${role.job}/system`)]);
  caller.onAccount(apiKey ? 'your API key' : "Claude Code's account");
  if (apiKey) {
    for (let tries = 0, message = text; tries < TRIES; tries++) {
      const answer = await callDirectly(role, { apiKey, systemPrompt, signal, onSpent }, message);
      if ('report' in answer) return answer.report;
      message = `${text}\n\n${await prompts.render('shared/invalid-answer', answer)}`;
    }
    return null;
  }
  const refusal = 'This role has no tools.';
  const session = new Session(role, {
    binary: await findClaude(frontEnd.claudePath),
    systemPrompt,
    cwd: tmpdir(),
    env: {},
    signal,
    permissions: {
      judge: () => Promise.resolve({ decision: 'deny', reason: refusal }),
      confirm: () => Promise.resolve(refusal),
    },
    afterTools: { redact: undefined, onRead: () => undefined, onEdit: () => Promise.resolve(undefined) },
    onEvent: () => undefined,
    onSpent,
  });
  try {
    return (await session.send(text)) ?? (await session.send(await prompts.render('shared/invalid', { problems: [] })));
  } finally {
    await session.close();
  }
}
