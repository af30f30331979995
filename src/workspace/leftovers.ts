import type { TaskState } from '../core/state';
import { dropKeptCommits } from '../git/checkpoints';
import type { Repository } from '../git/repository';
import { endTrial } from './trials';

/** Removes what a closed task no longer needs. Its branch stays. */
export async function clearLeftovers(repository: Repository, state: TaskState): Promise<void> {
  await endTrial(repository, state);
  // A cancelled task can be resumed, and its phases then go on from their checkpoints.
  if (state.status !== 'cancelled') await dropKeptCommits(repository, state.spec.id);
}
