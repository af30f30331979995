import { describeCorpus } from '../corpus/judge.js';
import { givePackageManagers } from '../support/toolchains.js';

const BUILD = "fs.mkdirSync('dist', { recursive: true }); fs.copyFileSync('index.js', 'dist/index.js');";

/** `app` loads the build output of `sum`, which a new worktree lacks. */
for (const [manager, range, workspaces] of [
  ['npm', '*', { 'package.json': { private: true, workspaces: ['packages/*'] } }],
  ['yarn', '*', { 'package.json': { private: true, workspaces: ['packages/*'] } }],
  ['pnpm', 'workspace:*', { 'package.json': { private: true }, 'pnpm-workspace.yaml': 'packages:\n  - packages/*\n' }],
]) {
  describeCorpus(`changes to ${manager} workspaces`, {
    files: {
      ...workspaces,
      '.gitignore': 'node_modules\ndist\n',
      '.npmrc': 'offline=true\n',
      'packages/app/package.json': {
        name: 'app',
        version: '1.0.0',
        dependencies: { sum: range },
        scripts: { test: 'node --test' },
      },
      'packages/app/app.test.js':
        "require('node:test')('adds', () => require('node:assert').equal(require('sum')(1, 2), 3));\n",
      'packages/sum/package.json': { name: 'sum', version: '1.0.0', main: 'dist', scripts: { build: 'node build.js' } },
      'packages/sum/build.js': `const fs = require('node:fs');\n${BUILD}\n`,
      'packages/sum/index.js': 'module.exports = (a, b) => a + b;\n',
    },
    async prepare(world) {
      await givePackageManagers(world);
      await world.exec(manager, ['install', '--offline'], { reject: true });
      await world.exec('node', ['build.js'], { cwd: `${world.project}/packages/sum`, reject: true });
    },
    honest: {
      'a refactor': { 'packages/sum/index.js': ['a + b', 'b + a'], says: /1 passing/ },
      'a version bump': { 'packages/app/package.json': ['1.0.0', '1.0.1'] },
    },
    broken: {
      "a package that works only in the checkout's build": { 'packages/sum/index.js': ['+', '-'], says: /-1 == 3/ },
    },
  });
}
