// The planning steps, and what each needs to start from.
import { MplError } from '../core/errors';
import { PLANNING_STEPS, type PlanningStep, type Yield } from '../core/planning';
import { isUiFile } from '../gates/file-roles';
import { PlanningRecords } from '../store/planning';
import { designFoundation, designReview } from './design';
import { ownFiles } from './dossier';
import { Manuscript } from './manuscript';
import { engineeringReview, officeHour, strategyReview } from './reviews';
import type { Studio } from './studio';
import { writeTasks, type Backlog } from './task-writing';

const STEPS: Record<PlanningStep, (studio: Studio, backlog: Backlog) => Promise<Yield>> = {
  'office-hour': officeHour,
  'strategy-review': strategyReview,
  'engineering-review': engineeringReview,
  'design-foundation': designFoundation,
  'design-review': designReview,
  'write-tasks': writeTasks,
};

const GO = 'Go on';
const SKIP = { label: 'Skip it', description: 'You can run it later, as a command of its own.' };

/** Resolves to why the step was skipped, if it was. Only a step that is part of a whole can be. */
export async function takeStep(
  studio: Studio,
  step: PlanningStep,
  backlog: Backlog,
  isPartOfWhole: boolean,
): Promise<Yield | string> {
  const manuscript = await Manuscript.open(studio);
  const has = (name: string): boolean => Boolean(manuscript.textOf(name)?.trim());
  const { label, does } = PLANNING_STEPS[step];
  if (step === 'design-review' && !has('DESIGN.md') && !has('UIUX.md')) {
    if (isPartOfWhole) return 'There are no design docs.';
    throw new MplError(
      'usage',
      'There is no DESIGN.md or UIUX.md to review.',
      'Write them with "mpl design-foundation".',
    );
  }
  if (isPartOfWhole && step === 'design-foundation' && !(await hasUi(studio))) return 'The project has no UI.';
  if ((isPartOfWhole && studio.attendance === 'person') || studio.hasReached(['begin'])) {
    const options = [{ label: GO, description: 'Or type anything that the planner should know.' }, SKIP];
    const [answer = GO] = (
      await studio.ask({ path: ['begin'], title: label, questions: [{ text: `${label}: ${does}.`, options }] })
    ).answers;
    if (answer === SKIP.label) return '';
    if (answer !== GO) studio.words = `${studio.words}\n\n${answer}`.trim();
  }
  if (studio.words === '' && backlog.goal === null && !has('PROJECT.md') && ownFiles(studio).length === 0)
    throw new MplError(
      'usage',
      'The project is empty, so the planner has nothing to go by.',
      'Say what you want to build, as in: mpl init "a lending register for a tool library"',
    );
  return STEPS[step](studio, backlog);
}

async function hasUi(studio: Studio): Promise<boolean> {
  const said = (await new PlanningRecords(studio.layout).notes()).findLast((note) => note.type === 'learned');
  return said?.hasUi ?? ownFiles(studio).some(isUiFile);
}
