// Many tasks with their goals, to be queued all together or not at all.
import type { Hat } from './hats';

export interface BatchTask {
  /** What other tasks of the batch call it. */
  key: string;
  /** Its first line is the title. */
  text: string;
  /** A goal's id or name. One that the roadmap does not have is added, to `milestone` or to the active one. */
  goal?: string;
  milestone?: string;
  /** Keys of the batch, or ids of tasks in the queue. */
  after: string[];
  acceptance: string[];
  verification: string[];
  hat?: Hat;
}

export interface Batch {
  /** Names where the tasks come from. A task with the same source and key is not added twice. */
  source: string;
  tasks: BatchTask[];
}
