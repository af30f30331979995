// What a person can see of the memory, and do to it.
import path from 'node:path';
import { messageOf, MplError } from '../core/errors';
import { drop, emptyMemory, keep, LESSON_KINDS, MAX_LESSON_CHARACTERS } from '../core/memory';
import type { LearningAction, Memory, Update } from '../core/memory';
import { PROJECT_FILES } from '../core/project-files';
import { count, oneLine } from '../core/text';
import { exportRecords, type Exported } from '../learning/export';
import { Learner } from '../learning/learner';
import { LearningsFile } from '../learning/learnings-file';
import { fingerprintOf, rateWithout, totalsOf } from '../learning/lessons';
import { modelWithin, rateOf } from '../learning/reputation';
import { lessonView, routeView, scoresOf, trendsOf, type LearningView } from '../protocol/learning-view';
import { tryClaim } from '../system/claims';
import { exists, watchFolder } from '../system/files';
import type { Project } from '../workspace/project';
import { currentProject } from './capturing';
import type { Records } from './decisions';
import type { RunOptions } from './running';

const DELETED_LESSONS = 2000;

export class Learning {
  private readonly learner: Learner;

  private constructor(private readonly project: Project) {
    this.learner = new Learner(project);
  }

  /** With the project's settings as they are now. */
  static async open(records: Records): Promise<Learning> {
    return new Learning(await currentProject(records));
  }

  async view(): Promise<LearningView> {
    const { learner, project } = this;
    await this.catchUp();
    const memory = await learner
      .peek()
      .catch((error: unknown) => (learner.problems.add(messageOf(error)), emptyMemory()));
    const { file } = await LearningsFile.open(learner.files.learnings);
    const all = totalsOf(memory);
    const order = ({ status, isPinned, kind }: Memory['lessons'][number]): number =>
      status !== 'active' ? 10 : isPinned ? -1 : LESSON_KINDS.indexOf(kind);
    return {
      offBy: !project.config.learning.enabled ? 'config' : (await learner.isOn()) ? null : 'you',
      file: (await exists(file)) ? file : null,
      problems: [...learner.problems],
      pending: [...new Set(memory.pending.map(({ task }) => task))],
      checks: memory.checks.toReversed(),
      lessons: memory.lessons
        .toReversed()
        .sort((one, other) => order(one) - order(other))
        .map((lesson) => lessonView(lesson, all.tried > lesson.uses ? rateWithout(lesson, all) : undefined)),
      constraints: memory.constraints.toReversed(),
      flows: memory.flows.toReversed().map(({ id, at, task, title, steps }) => ({ id, at, task, title, steps })),
      routes: memory.routes.toReversed().map(routeView),
      reputations: memory.reputations
        .toSorted((one, other) => one.id.localeCompare(other.id))
        .map((known) => {
          const { id, role, domain, usual, why } = known;
          const model = modelWithin(known, project.config.models);
          return {
            id,
            role,
            domain,
            usual,
            model,
            why: model === known.model ? why : '',
            scores: scoresOf(known, rateOf),
          };
        }),
      ...trendsOf(memory.days),
    };
  }

  /** Resolves to a sentence on what was done. */
  async act(action: LearningAction): Promise<string> {
    const { learner, project } = this;
    if ('id' in action) {
      await this.catchUp();
      let said = '';
      await learner.change(async (memory) => {
        const id = resolve(memory, action.id);
        const done = await this.apply(memory, { ...action, id });
        said = done.said;
        return done.change ? [{ id, change: done.change }] : [];
      }, true);
      return [said, ...learner.problems].join('\n');
    }
    if (action.verb === 'erase') {
      await learner.erase();
      return 'Erased all that MPL had learned. What you wrote in learnings.md, and the checks that you accepted, are still there.';
    }
    if (action.verb === 'on' && !project.config.learning.enabled)
      throw new MplError(
        'usage',
        `${PROJECT_FILES.config} turns learning off.`,
        'Set "learning.enabled" to true there.',
      );
    // What was judged while it was off stays unlearned.
    if (action.verb === 'on' && !(await learner.isOn()))
      await learner.change((memory, at) => (keep(memory.starts, { id: 'on', at }, 1), []));
    await learner.files.switchOff(action.verb === 'off');
    return action.verb === 'on'
      ? 'Learning is on.'
      : 'Learning is off in this clone. What was learned is kept, and not used.';
  }

  /** Makes the Compound role's pending calls now. Resolves to a sentence on what came of them. */
  async distil({ frontEnd, signal }: RunOptions, say: (text: string) => void): Promise<string> {
    const { learner, project } = this;
    if (!(await learner.isOn())) throw new MplError('usage', 'Learning is off.', 'Turn it on first.');
    await this.catchUp();
    const [{ distil }, { Prompts }] = await Promise.all([import('../pipeline/distilling'), import('../roles/prompts')]);
    const study = { learner, project, frontEnd, signal, say, prompts: await Prompts.load(project.files.prompts) };
    const claim = await tryClaim(project.layout.lock('named-distilling'));
    if (!claim) return 'A run is distilling already.';
    try {
      const before = await learner.peek();
      const updates: Update[] = [];
      for (const item of before.pending) updates.push(...(await distil(study, item)));
      const checks = (await learner.peek()).checks.filter(({ id }) => !before.checks.some((old) => old.id === id));
      const lessons = updates.filter(({ change }) => change !== 'dropped');
      return before.pending.length === 0
        ? 'There is nothing to distil.'
        : `Distilled ${count(lessons.length, 'lesson')}, and proposed ${count(checks.length, 'check')}.`;
    } finally {
      await claim.release();
    }
  }

  async export(folder: string, withDataset: boolean): Promise<Exported> {
    await this.catchUp();
    return exportRecords(this.learner.files, path.resolve(folder), withDataset);
  }

  /** Calls back when any process changes the memory, until the returned function is called. */
  watch(onChange: () => void): () => void {
    const { folder, learnings } = this.learner.files;
    const stops = [path.dirname(folder), folder, path.dirname(learnings)].map((place) => watchFolder(place, onChange));
    return () => stops.forEach((stop) => stop?.());
  }

  private async catchUp(): Promise<void> {
    const { learner } = this;
    if (await learner.isOn()) await learner.catchUp().catch((error: unknown) => learner.problems.add(messageOf(error)));
  }

  private async apply(
    memory: Memory,
    action: Extract<LearningAction, { id: string }>,
  ): Promise<{ said: string; change?: string }> {
    const { id, verb } = action;
    const lesson = memory.lessons.find((other) => other.id === id);
    const check = memory.checks.find((other) => other.id === id);
    if (verb === 'delete' || verb === 'dismiss') {
      for (const list of listsOf(memory)) drop(list, id);
      if (lesson) keep(memory.deleted, { id: fingerprintOf(lesson.text) }, DELETED_LESSONS);
      if (check?.status === 'accepted')
        return { said: `Its Pivot Point holds until you take it out of ${PROJECT_FILES.pivotPoints}.` };
      return check ? { said: `Dismissed ${id}.` } : { said: `Forgot ${id}.`, change: 'deleted' };
    }
    if (verb === 'accept') {
      if (!check) throw new MplError('usage', `${id} is not a proposed check.`, 'Only a check can be accepted.');
      const { addPivotPoints } = await import('../pipeline/pivot-points');
      const [name] = await addPivotPoints(this.project.repository, check.pivotPoint);
      if (!name && check.status === 'proposed')
        throw new MplError(
          'usage',
          `${PROJECT_FILES.pivotPoints} already has a Pivot Point called "${check.title}".`,
          'Add the check to it by hand, or dismiss this one.',
        );
      check.status = 'accepted';
      return name
        ? { said: `Added ${name} to ${PROJECT_FILES.pivotPoints}.`, change: 'accepted' }
        : { said: 'It was accepted already.' };
    }
    if (!lesson) throw new MplError('usage', `${id} is not a lesson.`, `You can ${verb} only a lesson.`);
    if (action.verb === 'edit') {
      if (!/\p{L}/u.test(action.text) || action.text.length > MAX_LESSON_CHARACTERS)
        throw new MplError(
          'usage',
          `A lesson needs words, and at most ${MAX_LESSON_CHARACTERS} characters.`,
          'Reword it, or delete it.',
        );
      const text = oneLine((await this.learner.redactorFor(action.text))(action.text), MAX_LESSON_CHARACTERS);
      Object.assign(lesson, { text, isYours: true, status: 'active' });
      return { said: `Edited ${id}.`, change: 'edited' };
    }
    lesson.isPinned = verb === 'pin';
    if (verb === 'pin') lesson.status = 'active';
    return verb === 'pin'
      ? { said: `Pinned ${id}: every session gets it.`, change: 'pinned' }
      : { said: `Unpinned ${id}.`, change: 'unpinned' };
  }
}

function listsOf({ lessons, constraints, flows, routes, reputations, checks }: Memory): { id: string }[][] {
  return [lessons, constraints, flows, routes, reputations, checks];
}

/** Takes an id, or the start of one that only one thing has. */
function resolve(memory: Memory, given: string): string {
  const wanted = given.trim().toLowerCase();
  const ids = listsOf(memory).flatMap((list) => list.map(({ id }) => id));
  const [match, ...others] = ids.includes(wanted)
    ? [wanted]
    : ids.filter((id) => wanted !== '' && id.startsWith(wanted));
  if (match === undefined)
    throw new MplError(
      'usage',
      `Nothing that MPL has learned has the id "${given}".`,
      'Run "mpl learning show" to see the ids.',
    );
  if (others.length > 0)
    throw new MplError('usage', `"${given}" could be ${match} or ${others[0]}.`, 'Give more of the id.');
  return match;
}
