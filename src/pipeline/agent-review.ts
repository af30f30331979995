// What the gates cannot judge: a fresh reviewer's reading, then a person's word on what only they can tell.
import { failuresOf, noFindings, type Findings, type GateReport } from '../core/gates';
import type { StepResult, Work } from '../core/journal';
import { count, excerpt } from '../core/text';
import { idOfPivotPoint, needsJudgement, parsePivotPoints, type PivotPoint } from '../gates/pivot-points';
import { withJudgement, withRulings } from '../gates/rulings';
import { patchOf } from '../git/changes';
import { reviewer, type ReviewReport } from '../roles/reviewer';
import { step } from '../store/step';
import { sourceTreeAt } from '../workspace/source-tree';
import { ask } from './asking';
import { consulting } from './consultant';
import { brief, pivotPointsOf } from './dossier';
import type { Workshop } from './run';

const LONGEST_PATCH = 60_000;
const LATER = { label: 'I will judge it in review', description: 'The task is flagged until then.' };
const MET = { label: 'It is met', description: '' };
const UNMET = { label: 'It is not met', description: 'Or say in your own words what is wrong. A runner mends it.' };

/** `confirmed` holds the criteria that a person has passed, and is not asked about again. */
export async function reviewChange(
  workshop: Workshop,
  work: Work,
  gated: GateReport,
  fixLoop: number,
  confirmed: Set<string>,
): Promise<StepResult<'judgement'>> {
  const path = `fix-${fixLoop}`;
  const points = (await parsePivotPoints(pivotPointsOf(workshop))).filter(needsJudgement);
  const report = await askReviewer(workshop, work, gated, points, fixLoop);
  const review = findingsOf(report);
  let gateReport = withRulings(
    gated,
    points.flatMap(
      (point) =>
        report?.pivotPoints
          .filter(({ id }) => isAbout(id, point))
          .slice(0, 1)
          .map((ruling) => ({ ...ruling, point })) ?? [],
    ),
  );

  const open = gated.criteria.filter(({ severity }) => severity === 'HIGH');
  for (const [index, { text }] of open.entries()) {
    if (review.failures.length + failuresOf(gateReport.gates).length > 0) break;
    const questions = [
      {
        text: `Only you can judge this. Is it met, on the branch mpl/${workshop.journal.state.spec.id}? ${text}`,
        options: [LATER, MET, UNMET],
      },
    ];
    const [answer] = confirmed.has(text)
      ? [MET.label]
      : (await ask(workshop, { path: [path, 'criterion', index], title: 'Your judgement', questions })).answers;
    if (answer === MET.label) confirmed.add(text);
    if (answer !== LATER.label) gateReport = withJudgement(gateReport, text, answer === MET.label ? undefined : answer);
  }
  const judgement = { gateReport, review };
  return step(workshop.journal, { kind: 'judgement', path: [path], inputs: judgement, fixLoop }, () =>
    Promise.resolve(judgement),
  );
}

async function askReviewer(
  workshop: Workshop,
  work: Work,
  { gates, criteria }: GateReport,
  points: PivotPoint[],
  fixLoop: number,
): Promise<ReviewReport | null> {
  const { repository, journal } = workshop;
  const tree = await sourceTreeAt(repository, work.tip);
  const problemsOf = async ({ findings, pivotPoints }: ReviewReport): Promise<string[]> => {
    const problems = points
      .filter((point) => !pivotPoints.some(({ id }) => isAbout(id, point)))
      .map((point) => `There is no ruling on ${idOfPivotPoint(point)}.`);
    for (const { file, line } of findings) {
      const isKnown = tree.files.has(file) || work.files.some(({ path }) => path === file);
      if (!isKnown || line > ((await tree.read(file))?.split('\n').length ?? Infinity))
        problems.push(`There is no line ${line} in ${file}. Give paths from the repository's root.`);
    }
    return problems;
  };
  return consulting(workshop, { role: reviewer, commit: work.tip, base: work.base }, (session) =>
    session.ask({
      path: [`fix-${fixLoop}`, 'review'],
      inputs: [work.base, work.tree, points.map(({ name }) => name)],
      label: 'Agent review',
      fixLoop,
      isOptional: true,
      brief: async () =>
        brief(
          workshop,
          'reviewer/task',
          { work },
          {
            base: work.base,
            patch: excerpt(await patchOf(repository, work), LONGEST_PATCH),
            contracts: journal.state.plan?.plan.phases.map(({ id, contract }) => `${id}: ${contract}`) ?? [],
            evidence: [
              `Tests: ${gates.hard2.summary.replace(/\bnew$/, 'new and passing') || 'none ran'}`,
              ...criteria.map(({ status, text }) => `[${status}] ${text}`),
              ...gates.advisory.notes.map(({ file = 'Plan', message }) => `${file}: ${message}`),
            ],
            toJudge: points.map(idOfPivotPoint),
          },
        ),
      problemsOf,
      outcomeOf: ({ findings }) => (findings.length === 0 ? 'no finding' : count(findings.length, 'finding')),
    }),
  );
}

function findingsOf(report: ReviewReport | null): Findings {
  const found = noFindings();
  for (const { kind, severity, file, line, message } of report?.findings ?? [])
    found[severity === 'failure' ? 'failures' : 'notes'].push({ about: `${kind} ${file}`, file, line, message });
  found.flags = report
    ? report.unchecked.map((what) => ({ message: `The reviewer could not check this: ${what}` }))
    : [{ message: 'The reviewer gave no valid report, so nobody has read this change. Is it sound?' }];
  return found;
}

function isAbout(id: string, point: PivotPoint): boolean {
  return `PP-${/\d+/.exec(id)?.[0]}` === idOfPivotPoint(point);
}
