import { execa } from 'execa';
import { createWorld } from '../support/world.js';

/** Module `index` of a project in which each imports up to three earlier ones. Every tenth has a test. */
function moduleText(index) {
  const imported = [...new Set([index >> 1, index >> 2, index - 7])].filter((other) => other >= 0 && other < index);
  const functions = Array.from(
    { length: 6 },
    (
      _,
      part,
    ) => `export function group${index}_${part}<T extends Item${index}>(items: readonly T[], limit = ${part + 1}) {
  const groups = new Map<T['kind'], Pick<T, 'id' | 'tags'>[]>();
  for (const { kind, id, tags } of items.filter((item) => item.tags.length >= limit)) {
    groups.set(kind, [...(groups.get(kind) ?? []), { id, tags }]);
  }
  return [...groups].map(([kind, members]) => ({ kind, total: members.reduce((sum, { id }) => sum + id, 0) }));
}`,
  );
  return `${imported.map((other) => `import { weight${other} } from './m${other}';`).join('\n')}
export interface Item${index} { id: number; kind: 'a' | 'b' | 'c'; tags: string[] }
export function weight${index}(size: number): number {
  const own: number = size + ${index};
  return size > 0 ? own : ${['own', ...imported.map((other) => `weight${other}(1)`)].join(' + ')};
}
${functions.join('\n')}
`;
}

/** A TypeScript 5.9 project with Vitest, installed from its lockfile. */
export async function createLargeProject(size) {
  const files = {
    '.gitignore': 'node_modules\n',
    'package.json': {
      type: 'module',
      scripts: { typecheck: 'tsc --noEmit', test: 'vitest run --no-isolate' },
      devDependencies: { typescript: '5.9', vitest: '4' },
    },
    'tsconfig.json': {
      compilerOptions: { strict: true, target: 'es2022', module: 'preserve', skipLibCheck: true, types: [] },
    },
  };
  for (let index = 0; index < size * 0.9; index++) {
    files[`src/m${index}.ts`] = moduleText(index);
    if (index % 9 !== 0) continue;
    files[`test/m${index}.test.ts`] = `import { expect, test } from 'vitest';
import { weight${index} } from '../src/m${index}';
test('weighs ${index}', () => {
  expect(weight${index}(1)).toBe(${index + 1});
});
`;
  }
  const world = await createWorld({ example: false, name: 'large', files });
  // Only the install sees the user's own npm settings, which name their registry.
  await execa('npm', ['install', '--no-audit', '--no-fund'], { cwd: world.project });
  world.commit({});
  return world;
}
