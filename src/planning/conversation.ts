// The planner asks, a person answers, and the planner goes on until it has nothing more to ask.
import type { Role } from '../claude/role';
import { transcript, type Exchange } from '../core/interview';
import type { Talk } from '../roles/planner';
import type { Consultation, Studio } from './studio';

export interface Topic<Report> {
  /** Tells the step's conversations apart. */
  name: string;
  label: string;
  /** The template that says what to do, and its values. */
  template: string;
  values: () => Promise<object>;
  /** How often it may come back with questions. */
  rounds: number;
  /** What is wrong with a report that has none. */
  problemsOf: (report: Report) => string[] | Promise<string[]>;
}

export class Conversation<Report extends Talk> {
  private readonly exchanges: Exchange[] = [];
  private readonly consult: (request: Consultation<Report>) => Promise<Report>;
  private turn = 0;
  private roundsLeft: number;
  private last: Report | undefined;

  constructor(
    private readonly studio: Studio,
    role: Role<Report>,
    private readonly topic: Topic<Report>,
  ) {
    this.consult = studio.session(role);
    this.roundsLeft = topic.rounds;
  }

  get assumed(): string[] {
    return this.exchanges.flatMap(({ question, answer, isAssumed }) => (isAssumed ? [`${question} ${answer}`] : []));
  }

  get answers(): string[] {
    return transcript(this.exchanges);
  }

  /** Resolves to a report with no question. A remark says what to change in the last one. */
  async settle(remark = ''): Promise<Report> {
    const { studio, topic } = this;
    for (let latest: Exchange[] = []; ; this.roundsLeft--) {
      const path = [topic.name, this.turn++];
      const state = { remark, roundsLeft: this.roundsLeft };
      const earlier = remark && this.last ? JSON.stringify(this.last) : '';
      const report = await this.consult({
        path,
        label: topic.label,
        brief: async () =>
          studio.render(topic.template, { ...(await topic.values()), ...state, earlier, answers: this.answers }),
        followUp: () => studio.render('planner/next', { ...state, earlier: '', answers: transcript(latest) }),
        problemsOf: async (given) => {
          if (given.questions.length === 0) return topic.problemsOf(given);
          return this.roundsLeft > 0 ? [] : ['No more questions can be asked. Decide, and say what you assumed.'];
        },
      });
      const { questions } = report;
      if (questions.length === 0) return (this.last = report);
      const { answers, isAssumed } = await studio.ask({ path, title: topic.label, questions });
      latest = questions.map(({ text }, index) => ({ question: text, answer: answers[index] ?? '', isAssumed }));
      this.exchanges.push(...latest);
      // Nobody is there, so further rounds would only be the planner answering itself.
      if (isAssumed) this.roundsLeft = 1;
    }
  }
}
