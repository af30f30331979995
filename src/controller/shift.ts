// A queue run's own life: its record, its limits, and whatever stops all of its tasks together.
import { randomUUID } from 'node:crypto';
import type { ClaudeFault } from '../core/errors';
import { clockTime, Pause, reachedLimit, readStopTime, spentSince, totalOf, type Spend } from '../core/limits';
import { applyRunRecord, type Ending, type Orders, type QueueRun, type RunRecord } from '../core/queue-run';
import type { Settings } from '../core/settings';
import type { TaskState } from '../core/state';
import { oneAtATime } from '../core/turns';
import type { Purse } from '../pipeline/run';
import { readTask } from '../store/journal';
import type { Layout } from '../store/layout';
import { QueueRuns } from '../store/queue-runs';
import type { Claim } from '../system/claims';

const DAY_MS = 86_400_000;
/** This many tasks in a row that cannot reach Claude are an outage, and no fault of theirs. */
const OUTAGE_TASKS = 3;
const OUTAGE_MINUTES = [1, 2, 5, 10, 20, 30, 30, 30, 30, 30];

type Happening = RunRecord extends infer Each ? (Each extends RunRecord ? Omit<Each, 'at'> : never) : never;

export class Shift implements Purse {
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly inTurn = oneAtATime();
  private ending: Ending | undefined;
  private unreachable = new Set<string>();
  private outages = 0;
  /** No task starts before this time. */
  quietUntil = 0;

  private constructor(
    private readonly store: QueueRuns,
    private readonly claim: Claim,
    readonly run: QueueRun,
    /** Each task's totals, as last heard. */
    private readonly spends: Map<string, Spend>,
  ) {}

  /** A run that was cut off goes on, with its stop time and with what it has spent. */
  static async open(layout: Layout, orders: Orders, { limits }: Settings, isUnattended: boolean): Promise<Shift> {
    const { until, maxTokens, maxCostUsd, ...selection } = orders;
    const store = new QueueRuns(layout);
    const now = new Date();
    const stopTime = until === undefined ? undefined : readStopTime(until, now).toISOString();
    const latest = selection.isSingle ? undefined : await store.latestNight();
    const taken = latest && canGoOn(latest) ? await store.claim(latest.id) : undefined;
    const earlier = taken && latest;
    const id = earlier?.id ?? `${now.toISOString().replace(/\D/g, '')}-${randomUUID().slice(0, 4)}`;
    const claim = taken ?? (await store.claim(id));
    if (!claim) throw new Error(`The new queue run ${id} is taken.`);
    const allowance = {
      tokens: maxTokens ?? earlier?.terms.allowance.tokens ?? limits.queue_tokens,
      costUsd: maxCostUsd ?? earlier?.terms.allowance.costUsd ?? limits.queue_cost_usd,
    };
    const terms = { selection, allowance, until: stopTime ?? earlier?.terms.until ?? null, isUnattended };
    const run = earlier ?? { id, startedAt: now.toISOString(), lastAt: '', terms, tasks: new Map(), ending: null };
    const shift = new Shift(store, claim, run, await spendsOf(layout, run));
    await shift
      .record({ type: 'started', terms })
      .catch((error: unknown) => claim.release().then(() => Promise.reject(error as Error)));
    return shift;
  }

  get spend(): Spend {
    return totalOf([...this.run.tasks].map(([id, { before }]) => spentSince(this.spends.get(id) ?? before, before)));
  }

  leftUsd(): number {
    return (this.run.terms.allowance.costUsd ?? Infinity) - this.spend.costUsd;
  }

  enforce(state?: TaskState): void {
    if (state) this.spends.set(state.spec.id, state);
    const limit = reachedLimit(this.spend, this.run.terms.allowance);
    if (limit) this.stop({ why: 'limit', message: `The queue run reached its limit of ${limit}.` });
  }

  /** Looks at the clock, and for a request to stop from another process. */
  async look(): Promise<void> {
    const { until } = this.run.terms;
    if (until !== null && Date.now() >= Date.parse(until))
      this.stop({ why: 'limit', message: `The queue run reached its stop time, ${clockTime(until)}.` });

    if (await this.store.isAskedToStop(this.run.id))
      this.stop({ why: 'stopped', message: 'The queue run was stopped.' });
  }

  /** Each running task stops at a checkpoint, and the next queue run takes it up. */
  stop(ending: Ending): void {
    this.ending ??= ending;
    const cause = ending.why === 'fault' ? 'The queue run stopped.' : ending.message;
    this.stopping.abort(
      new Pause({ status: 'waiting', on: 'resume', message: `${cause} This task's finished steps are kept.` }),
    );
  }

  /** Returns the tasks that get another try, after a pause, if the fault shows an outage. */
  hear(task: string, fault: ClaudeFault): string[] {
    if (fault.remedy === 'account')
      this.stop({ why: 'fault', message: fault.message.replace('resume the task', 'resume the queue') });
    if (fault.remedy !== 'retry' || (this.unreachable.add(task).size < OUTAGE_TASKS && this.quietUntil < Date.now()))
      return [];
    if (this.quietUntil < Date.now()) {
      const minutes = OUTAGE_MINUTES[this.outages++];
      if (minutes === undefined)
        this.stop({ why: 'fault', message: `Claude has been out of reach for three hours. ${fault.message}` });
      else this.quietUntil = Date.now() + minutes * 60_000;
    }
    const again = [...this.unreachable];
    this.unreachable = new Set();
    return again;
  }

  note(type: 'took' | 'rested', { spec, status, tokens, costUsd }: TaskState): Promise<void> {
    const spend = { tokens, costUsd };
    this.spends.set(spec.id, spend);
    if (type === 'rested' && (status === 'review' || status === 'failed'))
      [this.unreachable, this.outages] = [new Set(), 0];
    return this.record({ type, task: spec.id, spend });
  }

  /** `otherwise` is how it ended unless something stopped it first. */
  close(otherwise: Ending): Promise<void> {
    return this.record({ type: 'ended', ending: this.ending ?? otherwise }).finally(() => this.claim.release());
  }

  private record(happening: Happening): Promise<void> {
    const record = { at: new Date().toISOString(), ...happening };
    applyRunRecord(this.run, record);
    return this.inTurn(() => this.store.append(this.run.id, record));
  }
}

/** Whether a run was cut off, and its night is not over. */
export function canGoOn({ ending, terms, lastAt }: QueueRun): boolean {
  const end = terms.until === null ? Date.parse(lastAt) + DAY_MS : Date.parse(terms.until);
  return (ending?.why ?? 'interrupted') === 'interrupted' && Date.now() < end;
}

async function spendsOf(layout: Layout, { tasks }: QueueRun): Promise<Map<string, Spend>> {
  const spends = [...tasks].map(
    async ([id, { before, after }]) => [id, after ?? (await readTask(layout, id).catch(() => before))] as const,
  );
  return new Map(await Promise.all(spends));
}
