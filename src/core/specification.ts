// Phase 0: what is fixed before any code is written.
import * as z from 'zod';

const part = z.string().max(6000).default('');
export const specificationSchema = z.object({ errorSpec: part, examples: part, apiContracts: part, typePolicy: part });
export type Specification = z.infer<typeof specificationSchema>;

export const SPECIFICATION_TITLES: Record<keyof Specification, string> = {
  apiContracts: 'API contracts',
  examples: 'Examples',
  typePolicy: 'Type policy',
  errorSpec: 'Error spec',
};

export function complexityOf(scope: { modules: number; outsideDependencies: number; testFiles: number }): number {
  return 10 * scope.modules + 5 * scope.outsideDependencies + 3 * scope.testFiles;
}

export function partsFor(complexity: number): (keyof Specification)[] {
  return specificationSchema.keyof().options.slice(0, complexity < 30 ? 1 : complexity < 80 ? 2 : 4);
}

export function writtenParts(specification: Specification | null): { title: string; text: string }[] {
  return (Object.entries(SPECIFICATION_TITLES) as [keyof Specification, string][]).flatMap(([name, title]) =>
    specification?.[name].trim() ? [{ title, text: specification[name].trim() }] : [],
  );
}
