// Where a run asks what earlier ones have taught. With learning off, or its files unreadable, they have taught nothing.
import type { Role } from '../claude/role';
import type { Advice } from '../core/advice';
import type { Finding } from '../core/gates';
import type { Casting, RoleName } from '../core/journal';
import { emptyMemory, type Memory } from '../core/memory';
import { negativeConstraintsOf, repeatedFailures } from '../core/setbacks';
import { oneLine } from '../core/text';
import { recall } from '../learning/recall';
import { Learner } from '../learning/learner';
import { modelWithin } from '../learning/reputation';
import { chooseLayers } from '../roles/layers';
import { say, type Workshop } from './run';

export async function remembered({ project, studied }: Workshop & { studied?: Promise<unknown> }): Promise<Memory> {
  await studied;
  const learner = new Learner(project);
  return learner
    .isOn()
    .then((isOn) => (isOn ? learner.peek() : emptyMemory()))
    .catch(emptyMemory);
}

export async function learnedAdvice(workshop: Workshop, role: RoleName, words: string): Promise<Advice[]> {
  const { state } = workshop.journal;
  return recall(await remembered(workshop), { role, words, state, own: negativeConstraintsOf(state) });
}

/** A role's model is chosen once a task and journalled, so that a resumed run goes on with the same. */
export async function cast<Report>(workshop: Workshop, role: Role<Report>): Promise<Role<Report>> {
  const { journal, project } = workshop;
  const { name, model: usual } = role;
  const chosen = (): Casting | undefined => journal.state.castings.find((casting) => casting.role === name);
  if (!chosen()) {
    const { spec, routing } = journal.state;
    const [layer = ''] = chooseLayers({ words: spec.prompt, files: routing?.scope ?? [], manifests: '' });
    const domain = layer.slice(layer.lastIndexOf('/') + 1);
    const known = (await remembered(workshop)).reputations.find(
      (other) => other.role === name && other.domain === domain,
    );
    const model = known ? modelWithin(known, project.config.models) : usual;
    const why = known && model !== usual ? known.why : '';
    await journal.append({ type: 'cast', role: name, domain, usual, model, why });
    if (why) say(workshop, `The ${name} gets ${model} instead of ${usual} for ${domain} work: ${why}`);
  }
  return { ...role, model: chosen()?.model ?? usual };
}

/** What was wrong with a report becomes a negative constraint for that role's next session. */
export function noteInvalid({ journal }: Workshop, role: RoleName, problem: string): Promise<void> {
  return journal.append({ type: 'invalid-report', role, problem: oneLine(problem, 400) });
}

/** Adds to a message about some failures which of them have come back, and after which fixes. */
export async function withRepeated(
  { journal, prompts }: Workshop,
  message: string,
  failures: Finding[],
): Promise<string> {
  const repeated = repeatedFailures(journal.state.steps, failures).map(({ text }) => text);
  return `${message}\n\n${await prompts.render('shared/repeated', { repeated })}`.trim();
}
