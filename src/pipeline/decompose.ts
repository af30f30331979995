// Makes the plan, and lets the user read and edit it.
import { MplError } from '../core/errors';
import type { Setback, Work } from '../core/journal';
import { planSchema, type Plan } from '../core/plan';
import { readPlan, renderPlan, type PlanReading } from '../core/plan-file';
import { planProblems } from '../core/plan-rules';
import { CANCEL_OPTION } from '../core/poll';
import { specificationSchema } from '../core/specification';
import { count } from '../core/text';
import type { Analysis } from '../roles/analyzer';
import { decomposer } from '../roles/decomposer';
import { phaseSpecifier } from '../roles/specifier';
import { writePlan } from '../store/views';
import { readText } from '../system/files';
import { sourceTreeAt } from '../workspace/source-tree';
import { ask } from './asking';
import { consulting } from './consultant';
import { brief } from './dossier';
import { acceptsRisk } from './interview';
import type { Workshop } from './run';

const RUN = { label: 'Run the plan', description: 'With any edits that you have saved.' };
const MAX_RE_INTERVIEWS = 2;

/** The Standard hat's plan: an error spec and one phase. */
export async function planOnePhase(workshop: Workshop, work: Work): Promise<void> {
  const { journal } = workshop;
  const problemsOf = await problemFinder(workshop, work);
  const planOf = ({ title, phase }: { title: string; phase: object }): Plan =>
    planSchema.parse({ title, phases: [phase] });
  const report = await consulting(workshop, { role: phaseSpecifier, commit: work.tip }, (session) =>
    session.ask({
      path: ['one-phase'],
      inputs: [work.tree, journal.state.understanding],
      label: 'Specify',
      cachedOn: journal.state.routing?.scope,
      brief: () => brief(workshop, 'specifier-phase/task', { work }),
      problemsOf: (found) => problemsOf(planOf(found)),
      outcomeOf: ({ phase }) => count(phase.todos.length, 'TODO'),
    }),
  );
  await journal.append({
    type: 'specified',
    specification: specificationSchema.parse({ errorSpec: report.errorSpec }),
  });
  await publish(workshop, planOf(report), true);
}

/** Resolves to why the task must go back to the interview, if it must. */
export async function decompose(
  workshop: Workshop,
  work: Work,
  analysis: Analysis | null,
): Promise<Setback | undefined> {
  const { journal, prompts } = workshop;
  const { understanding, specification, steps } = journal.state;
  const problemsOf = await problemFinder(workshop, work);
  const planOf = ({ title, phases }: Pick<Plan, 'title' | 'phases'>): Plan => ({
    title,
    criteria: understanding?.requirements ?? [],
    phases,
  });
  const mustPlan =
    acceptsRisk(understanding) ||
    steps.filter(({ key }) => key.includes('/interview/0/concern')).length >= MAX_RE_INTERVIEWS;

  return consulting(workshop, { role: decomposer, commit: work.tip }, async (session) => {
    for (let round = 0, wish = ''; ; round++) {
      const revision = async (): Promise<object> => ({ wish, draft: wish && ((await readPlanFile(workshop)) ?? '') });
      const report = await session.ask({
        path: ['outline', round],
        inputs: [work.tree, understanding, specification, wish],
        label: round === 0 ? 'Decompose' : 'Revise the plan',
        brief: async () => brief(workshop, 'decomposer/task', { work }, { analysis, mustPlan, ...(await revision()) }),
        followUp: async () => prompts.render('decomposer/revise', await revision()),
        problemsOf: (found) =>
          found.reInterview && !mustPlan
            ? []
            : found.phases.length === 0
              ? ['There is no phase.']
              : problemsOf(planOf(found)),
        outcomeOf: ({ phases, reInterview }) =>
          reInterview && !mustPlan ? 'back to the interview' : count(phases.length, 'phase'),
        onReport: async (found) =>
          void (found.reInterview && !mustPlan ? undefined : await publish(workshop, planOf(found), false)),
      });
      if (report.reInterview && !mustPlan) return { cause: 're-interview', concern: report.reInterview };
      wish = await askToRun(workshop, work, round, report.phases.length);
      if (wish === '') return undefined;
    }
  });
}

/** Takes in what a person has changed in decomposition.yaml since the plan was accepted. */
export async function takeInEdits(workshop: Workshop, work: Work): Promise<void> {
  const reading = await accept(workshop, work);
  if ('problems' in reading) {
    const file = workshop.layout.plan(workshop.journal.state.spec.id);
    throw new MplError(
      'environment',
      `${file} has problems:\n${reading.problems.join('\n')}`,
      'Mend them, or delete the file to keep the plan as it was, then resume the task.',
    );
  }
}

/** Resolves to what the user wants changed, or to nothing once the plan is accepted. */
async function askToRun(workshop: Workshop, work: Work, round: number, phases: number): Promise<string> {
  let text = `The plan has ${count(phases, 'phase')}. Read it, and edit it or say what should change. Run it?`;
  for (let tries = 0; ; tries++) {
    const questions = [{ text, options: [RUN, CANCEL_OPTION] }];
    const {
      answers: [answer = ''],
      isAssumed,
    } = await ask(workshop, {
      path: ['plan', round, tries],
      title: 'The plan',
      questions,
      isAboutPlan: true,
      needsPerson: tries > 0,
    });
    if (!isAssumed && answer !== RUN.label && !/^(y|yes|ok|go|run)$/i.test(answer)) return answer;
    const reading = await accept(workshop, work);
    if ('plan' in reading) return '';
    text = `The plan has problems. Mend them, then run it.\n${reading.problems.join('\n')}`;
  }
}

async function accept(workshop: Workshop, work: Work): Promise<PlanReading> {
  const { repository, journal } = workshop;
  const current = journal.state.plan;
  if (!current) throw new Error('There is no plan to accept.');
  const text = (await readPlanFile(workshop)) ?? current.text;
  const { files } = await sourceTreeAt(repository, work.tip);
  const reading = text === current.text ? current : readPlan(text, (file) => files.has(file));
  if ('plan' in reading && (text !== current.text || !current.isAccepted))
    await journal.append({ type: 'planned', plan: reading.plan, text, isAccepted: true });
  return reading;
}

async function publish({ layout, journal }: Workshop, plan: Plan, isAccepted: boolean): Promise<void> {
  const text = renderPlan(plan);
  await writePlan(layout, journal.state.spec.id, text);
  await journal.append({ type: 'planned', plan, text, isAccepted });
}

function readPlanFile({ layout, journal }: Workshop): Promise<string | undefined> {
  return readText(layout.plan(journal.state.spec.id));
}

async function problemFinder({ repository }: Workshop, work: Work): Promise<(plan: Plan) => string[]> {
  const { files } = await sourceTreeAt(repository, work.tip);
  return (plan) => planProblems(plan, (file) => files.has(file)).map(({ message }) => message);
}
