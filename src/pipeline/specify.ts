// Phase 0: what exists, and what must hold, written down before any code is.
import type { Work } from '../core/journal';
import { partsFor, writtenParts } from '../core/specification';
import { analyzer, type Analysis } from '../roles/analyzer';
import { specifier } from '../roles/specifier';
import { sourceTreeAt } from '../workspace/source-tree';
import { consulting } from './consultant';
import { brief } from './dossier';
import type { Workshop } from './run';
import { measureComplexity } from './scope';

export function analyze(workshop: Workshop, work: Work, scope: string[]): Promise<Analysis | null> {
  return consulting(workshop, { role: analyzer, commit: work.tip }, (session) =>
    session.ask({
      path: ['analysis'],
      inputs: [work.tree, scope],
      label: 'Analyze the code',
      isOptional: true,
      cachedOn: scope,
      brief: () => brief(workshop, 'analyzer/task', { work }),
      outcomeOf: () => 'done',
    }),
  );
}

export async function specify(
  workshop: Workshop,
  work: Work,
  scope: string[],
  analysis: Analysis | null,
): Promise<void> {
  const { repository, journal } = workshop;
  const complexity = await measureComplexity(repository, work.tip, await sourceTreeAt(repository, work.tip), scope);
  const parts = partsFor(complexity);
  await consulting(workshop, { role: specifier, commit: work.tip }, (session) =>
    session.ask({
      path: ['phase-0'],
      inputs: [work.tree, parts, journal.state.understanding],
      label: 'Phase 0',
      cachedOn: scope,
      brief: () => brief(workshop, 'specifier/task', { work }, { analysis, parts }),
      problemsOf: (report) => parts.filter((part) => report[part].trim() === '').map((part) => `${part} is empty.`),
      outcomeOf: (report) =>
        writtenParts(report)
          .map(({ title }) => title.toLowerCase().replace('api', 'API'))
          .join(', '),
      onReport: (specification) => journal.append({ type: 'specified', specification }),
    }),
  );
}
