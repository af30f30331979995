// Asks what the code cannot answer, until the task is clear enough to plan.
import { messageOf } from '../core/errors';
import type { Hat } from '../core/hats';
import {
  ambiguityOf,
  claritySchema,
  hasStalled,
  TOPICS,
  transcript,
  weakestPart,
  type Clarity,
  type Exchange,
  type Understanding,
} from '../core/interview';
import type { Work } from '../core/journal';
import { CANCEL_OPTION, type PollQuestion } from '../core/poll';
import { count } from '../core/text';
import { nextPivotPointNumber, parsePivotPoints } from '../gates/pivot-points';
import { interviewer, scorer, writePivotPoints, type InterviewReport } from '../roles/interviewer';
import { step } from '../store/step';
import { ask, type Inquiry } from './asking';
import { consulting, type Consultant } from './consultant';
import { brief } from './dossier';
import type { Workshop } from './run';
import { callWithoutTools } from './without-tools';

const DENSE = 4;
const MAX_SCORED_ROUNDS = 6;
const GO_ON = { label: 'Go on', description: 'What is still open is left to the planner.' };
const ACCEPT = { label: 'Accept the risk', description: 'Plan it as it stands.' };
const CHANGE = { label: 'Change the approach', description: 'Look for another way to the same end.' };
const RELAX = { label: 'Relax a constraint', description: 'You are asked which.' };

/** What the interviewer is to ask about next. With nothing set, it only takes in the answers. */
interface Focus {
  topics?: string[];
  weakest?: keyof Clarity;
  concern?: string;
}

interface Depth {
  hat: Hat;
  density: number;
  isScored?: boolean;
}

export async function interview(
  workshop: Workshop,
  work: Work,
  { hat, density, isScored = hat === 'full' }: Depth,
): Promise<void> {
  const { journal } = workshop;
  const { understanding: earlier, pass, setback } = journal.state;
  const concern = setback?.cause === 're-interview' ? setback.concern : undefined;
  if (earlier?.hat === hat && (earlier.pass === pass || concern === undefined)) return;
  const topics = hat === 'full' && density < DENSE ? TOPICS.length : 2;
  const understanding = await consulting(workshop, { role: interviewer, commit: work.tip }, (session) =>
    new Interview(workshop, session, work).hold(hat, topics, isScored, concern),
  );
  await journal.append({ type: 'interviewed', understanding });
}

/** Whether the user has been told that the task may not work out, and wants it planned all the same. */
export function acceptsRisk(understanding: Understanding | null): boolean {
  return understanding?.exchanges.some(({ answer }) => answer === ACCEPT.label) ?? false;
}

class Interview {
  private readonly earlier: Understanding | null;
  private readonly exchanges: Exchange[];
  private told: number;
  private rounds = 0;
  private latest: InterviewReport | undefined;

  constructor(
    private readonly workshop: Workshop,
    private readonly session: Consultant<InterviewReport>,
    private readonly work: Work,
  ) {
    this.earlier = workshop.journal.state.understanding;
    this.exchanges = [...(this.earlier?.exchanges ?? [])];
    this.told = this.exchanges.length;
  }

  async hold(hat: Hat, topics: number, isScored: boolean, concern: string | undefined): Promise<Understanding> {
    const { pass } = this.workshop.journal.state;
    if (concern !== undefined && this.earlier) {
      if (await this.isAccepted('It cannot be planned as it stands', concern, false))
        return { ...this.earlier, pass, exchanges: this.exchanges };
      await this.round({ concern });
    }
    let left: string[] = TOPICS.slice(this.earlier?.topics ?? 0, topics);
    while (left.length > 0 && (await this.round({ topics: left }))) left = left.slice(1);
    await this.takeIn();
    const ambiguity = isScored ? await this.clarify() : null;
    return {
      hat,
      pass,
      topics,
      exchanges: this.exchanges,
      requirements: this.latest?.requirements ?? [],
      pivotPoints: await this.pivotPoints(),
      ambiguity,
    };
  }

  /** Asks about the weakest part until the task is clear enough. Resolves to its ambiguity. */
  private async clarify(): Promise<number | null> {
    const scores: number[] = [];
    for (;;) {
      const clarity = await this.score();
      if (!clarity) return null;
      const ambiguity = ambiguityOf(clarity);
      scores.push(ambiguity);
      if (ambiguity <= this.workshop.project.config.ambiguity.threshold) return ambiguity;
      if (hasStalled(scores) || scores.length > MAX_SCORED_ROUNDS) {
        const text = `More questions are not making the task clearer (its ambiguity is ${ambiguity.toFixed(2)}). Go on?`;
        await this.put('stall', 'The interview has stalled', [{ text, options: [GO_ON, CANCEL_OPTION] }]);
        return ambiguity;
      }
      if (!(await this.round({ weakest: weakestPart(clarity) }))) return ambiguity;
    }
  }

  /** Resolves to whether there was anything to ask. */
  private async round(focus: Focus): Promise<boolean> {
    const report = await this.report(focus);
    if (report.infeasible && !this.exchanges.some(({ answer }) => answer === ACCEPT.label)) {
      const isAccepted = await this.isAccepted('The task may be infeasible', report.infeasible, true);
      return this.round(isAccepted ? focus : { concern: report.infeasible });
    }
    if (report.questions.length === 0 || Object.keys(focus).length === 0) return false;
    await this.put('questions', 'Your answers', report.questions);
    return true;
  }

  /** Has the interviewer bring its account up to date with the last answers. */
  private async takeIn(): Promise<void> {
    while (!this.latest || this.told < this.exchanges.length) await this.round({});
  }

  private async report({ topics = [], weakest, concern = '' }: Focus): Promise<InterviewReport> {
    const { workshop, work, latest } = this;
    const focus = { topics, weakest: weakest ?? '', concern };
    const news = transcript(this.exchanges.slice(this.told));
    this.told = this.exchanges.length;
    return (this.latest = await this.session.ask({
      path: ['interview', ++this.rounds],
      inputs: [focus, this.exchanges],
      label: `Interview, round ${this.rounds}`,
      brief: async () =>
        brief(
          workshop,
          'interviewer/task',
          { work },
          {
            ...focus,
            pivotPoints: workshop.project.files.pivotPoints.trim(),
            answers: transcript(this.exchanges),
            soFar: [
              ...((latest ?? this.earlier)?.requirements ?? []),
              latest ? await this.pivotPoints() : (this.earlier?.pivotPoints ?? ''),
            ].filter(Boolean),
          },
        ),
      followUp: () => workshop.prompts.render('interviewer/next', { ...focus, answers: news }),
      problemsOf: ({ pivotPoints }) =>
        parsePivotPoints(writePivotPoints(pivotPoints, 1)).then(
          () => [],
          (error: unknown) => [messageOf(error)],
        ),
      outcomeOf: ({ questions, pivotPoints, infeasible }) =>
        infeasible
          ? 'infeasible'
          : questions.length > 0
            ? count(questions.length, 'question')
            : count(pivotPoints.length, 'Pivot Point'),
    }));
  }

  private async score(): Promise<Clarity | null> {
    await this.takeIn();
    const { workshop, work } = this;
    const values = {
      answers: transcript(this.exchanges),
      requirements: this.latest?.requirements ?? [],
      pivotPoints: `${workshop.project.files.pivotPoints}\n\n${await this.pivotPoints()}`.trim(),
    };
    const { report } = await step(
      workshop.journal,
      { kind: 'session', path: ['score', this.rounds], inputs: values, label: 'Ambiguity' },
      async () => {
        const clarity = await callWithoutTools(
          workshop,
          scorer,
          await brief(workshop, 'scorer/task', { work }, values),
        );
        return { report: clarity, outcome: clarity ? ambiguityOf(clarity).toFixed(2) : 'no valid report' };
      },
    );
    return claritySchema.nullable().parse(report);
  }

  private async isAccepted(title: string, concern: string, needsPerson: boolean): Promise<boolean> {
    const question = { text: `${concern} What should happen?`, options: [CHANGE, RELAX, ACCEPT, CANCEL_OPTION] };
    await this.put('concern', title, [question], { needsPerson });
    return this.exchanges.at(-1)?.answer === ACCEPT.label;
  }

  private async put(
    what: string,
    title: string,
    questions: PollQuestion[],
    more: Partial<Inquiry> = {},
  ): Promise<void> {
    const { answers, isAssumed } = await ask(this.workshop, {
      path: ['interview', this.rounds, what],
      title,
      questions,
      ...more,
    });
    this.exchanges.push(
      ...questions.map(({ text }, index) => ({ question: text, answer: answers[index] ?? '', isAssumed })),
    );
  }

  /** Nobody has confirmed what was settled with nobody there. */
  private async pivotPoints(): Promise<string> {
    const { frontEnd, project } = this.workshop;
    const isUnconfirmed =
      this.exchanges.every(({ isAssumed }) => isAssumed) &&
      (this.exchanges.length > 0 || frontEnd.person === 'unattended');
    const points = (this.latest?.pivotPoints ?? []).map((point) =>
      isUnconfirmed ? { ...point, status: 'PROVISIONAL' as const } : point,
    );
    return writePivotPoints(points, await nextPivotPointNumber(project.files.pivotPoints));
  }
}
