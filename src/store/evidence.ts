import { writeFile } from 'atomically';
import type { Layout } from './layout';

/** Stores the output of one check of one step, and returns the name that leads back to it. */
export async function saveEvidence(
  layout: Layout,
  id: string,
  stepKey: string,
  check: string,
  text: string,
): Promise<string> {
  const name = `${stepKey.replaceAll('/', '-')}-${check}.log`;
  await writeFile(layout.evidence(id, name), text);
  return name;
}
