export interface Job {
  id: string;
  /** Jobs that must have succeeded first. An id that is not among the jobs counts as done. */
  after: string[];
  /** No two jobs that share one of these run together. */
  locks: string[];
}

/** Resolves to whether the job succeeded. `stepAside` gives up its place under the cap, and keeps its locks. */
export type RunJob<J> = (job: J, stepAside: () => void) => Promise<boolean>;

/**
 * Starts each job the moment that it is ready, the earlier in the list first. One whose dependency failed never
 * starts. After an error no more start, and it is thrown once the running ones have ended.
 */
export function schedule<J extends Job>(jobs: J[], cap: number, run: RunJob<J>): Promise<void> {
  const waiting = new Set(jobs);
  const unfinished = new Set(jobs.map(({ id }) => id));
  const running = new Set<J>();
  const counted = new Set<J>();
  const held = new Set<string>();
  const errors: Error[] = [];

  return new Promise((resolve, reject) => {
    const dispatch = (): void => {
      for (const job of waiting) {
        if (errors.length > 0 || counted.size >= cap) break;
        if (!job.after.some((id) => unfinished.has(id)) && !job.locks.some((lock) => held.has(lock))) void start(job);
      }
      if (running.size > 0) return;
      if (errors[0]) reject(errors[0]);
      else resolve();
    };
    const start = async (job: J): Promise<void> => {
      waiting.delete(job);
      running.add(job);
      counted.add(job);
      for (const lock of job.locks) held.add(lock);
      try {
        // Waiting a tick first keeps a job that steps aside at once out of the loop that starts it.
        if (await Promise.resolve().then(() => run(job, () => counted.delete(job) && dispatch())))
          unfinished.delete(job.id);
      } catch (error) {
        errors.push(error as Error);
      }
      running.delete(job);
      counted.delete(job);
      for (const lock of job.locks) held.delete(lock);
      dispatch();
    };
    dispatch();
  });
}
