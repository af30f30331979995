import { lackOfRoom } from '../workspace/pool-folder';
import type { Records } from './decisions';

/** Why no more work should start, if the volume of the repository or of the data folder is nearly full. */
export async function lowDisk({ repository }: Records): Promise<string | undefined> {
  const lack = await lackOfRoom(repository);
  return lack && `${lack} Free some space, then try again.`;
}
