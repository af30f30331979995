export interface Job {
  id: string;
  /** No two jobs that share one of these run together. */
  locks: string[];
}

/** `stepAside` gives up the job's place under the cap, and keeps its locks. */
export type RunJob<J, Result> = (job: J, stepAside: () => void) => Promise<Result>;

export interface JobSource<J> {
  /** The jobs that could start now, the most urgent first. */
  ready(): Promise<J[]> | J[];
  /** Whether, with nothing to do, to wait for `wake` instead of ending. */
  expectsMore?(): boolean;
  /** Is given a function to call when more may have become ready. */
  listen?(wake: () => void): void;
}

/** Starts each job the moment that it is ready. After an error no more start, and it is thrown once the rest have ended. */
export async function drain<J extends Job>(source: JobSource<J>, cap: number, run: RunJob<J, unknown>): Promise<void> {
  const running = new Map<string, J>();
  const counted = new Set<J>();
  const errors: unknown[] = [];
  let ended = 0;
  let wake = (): void => undefined;
  source.listen?.(() => wake());

  const start = async (job: J): Promise<void> => {
    running.set(job.id, job);
    counted.add(job);
    await run(job, () => counted.delete(job) && wake()).catch((error: unknown) => errors.push(error));
    running.delete(job.id);
    counted.delete(job);
    ended++;
    wake();
  };
  for (;;) {
    const woken = new Promise<void>((resolve) => (wake = resolve));
    const endedBefore = ended;
    const ready =
      errors.length > 0 ? [] : await (async () => source.ready())().catch((error: unknown) => (errors.push(error), []));
    // A list that was read while a job ended may still hold that job.
    if (ended > endedBefore) continue;
    for (const job of ready) {
      if (counted.size >= cap) break;
      const held = [...running.values()].flatMap(({ locks }) => locks);
      if (!running.has(job.id) && !job.locks.some((lock) => held.includes(lock))) void start(job);
    }
    if (running.size === 0 && (errors.length > 0 || !source.expectsMore?.())) break;
    await woken;
  }
  if (errors.length > 0) throw errors[0];
}

/** Runs a fixed graph of jobs, each once. One whose dependency did not succeed never starts, and an unknown one counts as done. */
export function schedule<J extends Job & { after: string[] }>(
  jobs: J[],
  cap: number,
  run: RunJob<J, boolean>,
): Promise<void> {
  const waiting = new Set(jobs);
  const unfinished = new Set(jobs.map(({ id }) => id));
  const ready = (): J[] => [...waiting].filter(({ after }) => !after.some((id) => unfinished.has(id)));
  return drain({ ready }, cap, async (job, stepAside) => {
    waiting.delete(job);
    if (await run(job, stepAside)) unfinished.delete(job.id);
  });
}
