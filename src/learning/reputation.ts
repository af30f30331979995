// Which model a role gets in a domain, by how its first tries have gone there.
import type { Reputation } from '../core/memory';
import { MODELS, type Model } from '../core/models';

/** A role stays on a model for at least so many tasks, and no rate over fewer is trusted. */
export const LEAST_SAMPLES = 20;
const WINDOW = 50;
/** After so many tasks, what is known of the other models is out of date. */
const LAPSE = 100;
const POOR = 0.6;
const GOOD = 0.9;
/** How much better a stronger model must do to be worth its price. */
const MARGIN = 0.1;

export interface Limits {
  weakest: Model;
  strongest: Model;
}

export function newReputation(role: string, domain: string, usual: Model): Reputation {
  return { id: `model-${role}-${domain}`, role, domain, usual, model: usual, why: '', tries: {}, sinceMove: 0 };
}

/** With one success and one failure added, so that a few tries say little. */
export function rateOf(tries: string): number {
  return (winsIn(tries) + 1) / (tries.length + 2);
}

export function winsIn(tries: string): number {
  return tries.replaceAll('0', '').length;
}

/** The limits may have been narrowed since it moved. They bound a move, and never a role's own model. */
export function modelWithin({ model, usual }: Reputation, { weakest, strongest }: Limits): Model {
  const [least, most] = [Math.min(rank(weakest), rank(usual)), Math.max(rank(strongest), rank(usual))];
  return MODELS[Math.min(Math.max(rank(model), least), most)] ?? usual;
}

export function afterTry(before: Reputation, model: Model, isWin: boolean, limits: Limits): Reputation {
  const current = modelWithin(before, limits);
  const now: Reputation = {
    ...before,
    ...(current === before.model ? {} : { model: current, why: 'Your limits hold it there.' }),
    tries: { ...before.tries, [model]: `${before.tries[model] ?? ''}${Number(isWin)}`.slice(-WINDOW) },
    sinceMove: before.sinceMove + Number(model === current),
  };
  if (model !== current || now.sinceMove < LEAST_SAMPLES) return now;
  const move = chooseMove(now, limits);
  const tries = now.sinceMove >= LAPSE ? { [model]: now.tries[model] } : now.tries;
  return move ? { ...now, ...move, tries: { ...tries, [move.model]: '' }, sinceMove: 0 } : { ...now, tries };
}

function chooseMove(now: Reputation, limits: Limits): Pick<Reputation, 'model' | 'why'> | undefined {
  const { model, usual, tries, sinceMove } = now;
  const own = tries[model] ?? '';
  const rate = rateOf(own);
  const said = (name: Model): string =>
    `${name} succeeded at the first try in ${winsIn(tries[name] ?? '')} of ${tries[name]?.length} tasks`;
  const neighbour = (step: number): { name: Model; rate: number | undefined } | undefined => {
    const name = MODELS[rank(model) + step];
    if (!name || modelWithin({ ...now, model: name }, limits) !== name) return undefined;
    const known = tries[name] ?? '';
    return { name, rate: known.length >= LEAST_SAMPLES ? rateOf(known) : undefined };
  };
  const [stronger, cheaper] = [neighbour(1), neighbour(-1)];

  if (stronger?.rate !== undefined && stronger.rate - rate > MARGIN)
    return { model: stronger.name, why: `${said(model)}, and ${said(stronger.name)}.` };
  // Half the margin, so that two models near it do not take turns.
  if (cheaper?.rate !== undefined && rate - cheaper.rate < MARGIN / 2 && rank(model) > rank(usual))
    return { model: cheaper.name, why: `${said(model)}, no better than ${cheaper.name}.` };
  if (stronger && stronger.rate === undefined && rate < POOR) return { model: stronger.name, why: `${said(model)}.` };
  if (cheaper && cheaper.rate === undefined && rate >= GOOD) return { model: cheaper.name, why: `${said(model)}.` };
  const home = rank(model) > rank(usual) ? cheaper : rank(model) < rank(usual) ? stronger : undefined;
  return home && sinceMove >= LAPSE
    ? { model: home.name, why: `After ${sinceMove} tasks on ${model}, ${home.name} is measured again.` }
    : undefined;
}

function rank(model: Model): number {
  return MODELS.indexOf(model);
}
