// The independent tester. Its worktree has the code from before its phase, and never the runner's.
import type { StepResult, Work } from '../core/journal';
import { criteriaOf, type Phase } from '../core/plan';
import { inFolder } from '../core/source-tree';
import { count } from '../core/text';
import type { ClaimedTest, Trial } from '../gates/acceptance';
import { looksLikeTest } from '../gates/file-roles';
import { describeWork } from '../git/changes';
import { commitTree, keepCommit } from '../git/checkpoints';
import { takeFiles } from '../git/trees';
import { tester, type TesterReport } from '../roles/tester';
import { step } from '../store/step';
import { sourceTreeAt } from '../workspace/source-tree';
import { openDesk, type Desk } from './desk';
import { brief } from './dossier';
import { noteInvalid } from './remembering';
import { say, type Workshop } from './run';
import { treeLeftIn } from './worktree-commits';

export type Tests = StepResult<'tests'>;

const RETURNS = 2;

/** `from` is where the phase started, with the tester's earlier files if `complaints` are about those. */
export function writeTests(
  workshop: Workshop,
  phase: Phase,
  from: Work,
  path: (string | number)[],
  complaints: string[] = [],
): Promise<Tests> {
  if (criteriaOf(phase).every(({ kind }) => kind !== 'S')) return Promise.resolve({ work: from, tests: [] });
  const label = complaints.length > 0 ? 'Tester mends its tests' : 'Independent tests';
  return step(
    workshop.journal,
    { kind: 'tests', path, phase: phase.id, inputs: [phase, from.tree, complaints], label },
    async () => {
      const { repository, journal, prompts } = workshop;
      const { files: existing } = await sourceTreeAt(repository, from.base);
      const earlier = journal.state.acceptanceTests.map(({ file }) => file);
      const objectToWrite = (file: string): string | undefined =>
        !looksLikeTest(file)
          ? `${file} is not named or placed as a test. You write only tests.`
          : existing.has(file) && !earlier.includes(file)
            ? `${file} is one of the project's own tests. Put yours in a new file.`
            : undefined;

      const desk = await openDesk(workshop, { role: tester, phase: phase.id, commit: from.tip, objectToWrite });
      try {
        let text = await brief(
          workshop,
          'tester/task',
          { work: from, phase },
          { complaints, earlierTests: [...new Set(earlier)].slice(-40) },
        );
        for (let returns = 0; ; returns++) {
          const report = await desk.send(text);
          const { work, tests, problems } = await tryTests(workshop, phase, from, desk, report);
          if ((report && problems.length === 0) || returns === RETURNS)
            return await keepSound(workshop, phase, work, { tests, problems });
          say(workshop, `Back to the tester: ${count(problems.length || 1, 'problem')}.`, phase.id);
          if (problems[0]) await noteInvalid(workshop, 'tester', problems[0].message);
          text = await prompts.render('shared/invalid', {
            problems: problems.map(({ file, message }) => `${file}: ${message}`),
          });
        }
      } finally {
        await desk.close();
      }
    },
  );
}

async function tryTests(
  workshop: Workshop,
  phase: Phase,
  from: Work,
  desk: Desk<TesterReport>,
  report: TesterReport | null,
): Promise<Trial & { work: Work }> {
  const { repository, checker, journal } = workshop;
  const commit = await commitTree(
    repository,
    await treeLeftIn(repository, desk.checkout),
    [from.base],
    `Tests: ${phase.name}`,
  );
  const work = await describeWork(repository, from.base, commit);
  const criteria = criteriaOf(phase);
  const own = [...work.files.map(({ path }) => path), ...journal.state.acceptanceTests.map(({ file }) => file)];
  const claimed: ClaimedTest[] = [];
  const problems: Trial['problems'] = [];
  for (const { file: given, title, criterion: number } of report?.tests ?? []) {
    const written = given.replaceAll('\\', '/');
    const file = [inFolder('', written), inFolder(journal.state.spec.folder, written)].find((path) =>
      own.includes(path),
    );
    const criterion = criteria[number - 1];
    if (file && criterion)
      claimed.push({ phase: phase.id, commit, file, title, criterion: criterion.text, isNew: criterion.isNew });
    else
      problems.push({
        file: given,
        message: file ? `There is no criterion ${number}.` : 'You have not written this file.',
      });
  }
  // After a circuit break or an edit to the plan, the work so far may already do what a test asks.
  const { pass, phases, work: task } = journal.state;
  const isRepeated = pass > 1 || journal.state.inherited !== null || phases.some(({ id }) => id === phase.id);
  const trial = await checker.tryBefore(work, claimed, isRepeated && task?.base !== from.base ? task?.base : undefined);
  return { work, tests: trial.tests, problems: [...problems, ...trial.problems] };
}

/** A file that is still wrong would fail the runner for the tester's mistake, so it is left out. */
async function keepSound(
  { repository, journal }: Workshop,
  phase: Phase,
  work: Work,
  { tests, problems }: Trial,
): Promise<Tests> {
  const sound = tests.filter(({ file }) => !problems.some((problem) => problem.file === file));
  const dropped =
    sound.length === 0
      ? work.files.map(({ path }) => path)
      : problems.map(({ file }) => file).filter((file) => work.files.some(({ path }) => path === file));
  const commit =
    dropped.length === 0
      ? work.tip
      : await commitTree(
          repository,
          await takeFiles(repository, work.tip, work.base, dropped),
          [work.base],
          `Tests: ${phase.name}`,
        );
  await keepCommit(repository, `${journal.state.spec.id}/${refName(phase)}/tests`, commit);
  return { work: await describeWork(repository, work.base, commit), tests: sound.map((test) => ({ ...test, commit })) };
}

/** git refuses some names with dots in them. */
export function refName({ id }: Phase): string {
  return id.replaceAll('.', '+');
}
