import { tmpdir } from 'node:os';
import { findClaude } from '../claude/binary';
import { callDirectly } from '../claude/direct';
import type { Usage } from '../claude/meter';
import type { Role } from '../claude/role';
import { Session } from '../claude/session';
import { timed, traceLine } from './desk';
import { say, type Workshop } from './run';

const TRIES = 2;

/** A role with no tools calls the API directly if the user has given MPL a key, and otherwise gets a bare session. */
export async function callWithoutTools<Report>(
  workshop: Workshop,
  role: Role<Report>,
  text: string,
): Promise<Report | null> {
  const { frontEnd, journal, prompts, signal } = workshop;
  const [apiKey, systemPrompt] = await Promise.all([frontEnd.readApiKey(), prompts.render(`${role.job}/system`)]);
  const onSpent = (spent: Usage): Promise<void> =>
    journal.append({ type: 'spent', role: role.name, ...spent, durationMs: 0 });
  const first = `${traceLine(workshop, role)}\n\n${text}`;
  const again = await prompts.render('shared/invalid', { problems: [] });
  const insist = (send: (isFirst: boolean) => Promise<Report | null>): Promise<Report | null> =>
    timed(workshop, role, undefined, async () => {
      let report: Report | null = null;
      for (let tries = 0; report === null && tries < TRIES; tries++) report = await send(tries === 0);
      return report;
    });

  say(workshop, `Scoring, billed to ${apiKey ? 'your API key' : "Claude Code's account"}.`);
  if (apiKey) return insist(() => callDirectly(role, { apiKey, systemPrompt, signal, onSpent }, first));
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
  return insist((isFirst) => session.send(isFirst ? first : again)).finally(() => session.close());
}
