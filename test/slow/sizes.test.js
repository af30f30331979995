// Input past each stated limit is refused with that limit, before any work on it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { Readable } from 'node:stream';
import { stringify } from 'yaml';
import { phaseOf } from '../support/plans.js';
import { createWorld } from '../support/world.js';

describe('input that is too large', function () {
  this.timeout(60_000);

  it('is refused as a task, even if it never ends', async () => {
    const world = await createWorld();
    const endless = new Readable({ read: () => setImmediate(() => endless.push('x'.repeat(10_000))) });
    const { error } = await world.mpl(['add', '-'], { input: endless }).finally(() => endless.destroy());
    assert.match(error, /longer than 200000 characters/);
  });

  it('is refused as a plan', async () => {
    const world = await createWorld();
    const file = path.join(world.folder, 'plan.yaml');
    for (const [text, limit] of [
      ['- a\n'.repeat(5_000_000), /1,?000,?000/],
      [stringify({ phases: Array.from({ length: 101 }, (_, index) => phaseOf(`p${index}`)) }), /100/],
    ]) {
      world.write({ [file]: text });
      assert.match((await world.mpl(['add', 'build it', '--plan', file])).error, limit);
    }
    assert.deepEqual(await world.mpl(['list']), []);
  });

  /** A branch with the given blobs as its new files, made with no checkout. */
  async function branchWith(world, blobs, files) {
    const data = (text) => `data ${text.length}\n${text}\n`;
    const stream = [
      ...blobs.map((text, index) => `blob\nmark :${index + 1}\n${data(text)}`),
      `commit refs/heads/large\ncommitter A <a@example.com> 0 +0000\n${data('Large')}from refs/heads/main\n`,
      ...Array.from({ length: files }, (_, index) => `M 100644 :${(index % blobs.length) + 1} made/${index}.txt\n`),
    ];
    await world.exec('git', ['fast-import', '--quiet'], { input: Readable.from(stream), reject: true });
  }

  it('is refused as a change of too many files, before any check runs', async () => {
    const world = await createWorld();
    await branchWith(world, ['a'], 20_001);
    assert.match((await world.mpl(['verify', 'large'])).error, /20001 files, and the gates take 20000/);
    assert.equal(world.has('.git/mpl/cache/checks'), false);
  });

  it('is refused as a change of too many bytes', async () => {
    const world = await createWorld();
    const filler = 'x'.repeat(1_990_000);
    await branchWith(
      world,
      Array.from({ length: 110 }, (_, index) => filler + index),
      110,
    );
    assert.match((await world.mpl(['verify', 'large'])).error, /hold 219 MB, and the gates take 200 MB/);
  });

  it('is never a pass as a test report', async () => {
    const world = await createWorld({
      files: {
        '.mpl/config.json': { checks: { test: { run: 'node report.cjs', report: 'out.xml' } } },
        'report.cjs': `const fs = require('fs');
fs.writeFileSync('out.xml', '<testsuite><testcase name="a"/></testsuite>');
if (fs.existsSync('large')) fs.truncateSync('out.xml', 100_000_001);`,
      },
    });
    world.write({ large: '' });
    const { verdict, gates } = await world.mpl(['verify']);
    assert.equal(verdict, 'failed');
    assert.match(JSON.stringify(gates.hard2.failures), /over 100 MB/);
  });
});
