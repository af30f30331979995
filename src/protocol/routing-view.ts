import type { Routing } from '../core/routing';
import { count } from '../core/text';

/** The proximity score with its parts, and what overruled it. */
export function describeRouting({ score, parts, density, overruledBy }: Routing): string {
  const contract = parts.changesContract ? 'a contract changes' : 'no contract changes';
  const measured = `${count(parts.pivotPoints, 'Pivot Point')}, ${count(parts.files, 'file')}, ${contract}, risk ${parts.risk}`;
  return `${overruledBy ? `Set by ${overruledBy}. ` : ''}Proximity ${score.toFixed(2)}: ${measured}. Prompt density ${density}.`;
}
