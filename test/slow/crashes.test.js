// With MPL_CRASH_EVERY_WRITE=1 it also resumes a copy of the project from each write, which takes about ten minutes.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fullTaskWorld, journalOf, killAt, resumeAndCheck, runCrashing } from '../support/crashes.js';
import { fc } from '../support/properties.js';

const PHASES = ['a', 'b'];
const SAMPLES = 12;

describe('a Full run that is cut off', function () {
  this.timeout(300_000);
  let whole, copies, tree;
  before(async () => {
    whole = await fullTaskWorld(PHASES, { lasting: true });
    copies = path.join(whole.folder, 'copies');
    await runCrashing(whole, { CRASH_COPIES: copies });
    tree = await resumeAndCheck(whole);
  });
  after(() => whole?.close());

  // One from each stretch of the run.
  fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), SAMPLES).forEach((drawn, stretch) => {
    const share = (stretch + drawn / 1000) / SAMPLES;
    it(`ends in the same tree after a kill ${Math.round(share * 100)}% of the way through its journal`, async () => {
      const world = await fullTaskWorld(PHASES);
      await killAt(world, String(1 + Math.floor(share * journalOf(whole).length)));
      assert.equal(await resumeAndCheck(world), tree);
    });
  });

  it('ends in the same tree from every write, and from just before each step ends', async function () {
    if (!process.env.MPL_CRASH_EVERY_WRITE) this.skip();
    this.timeout(0);
    const moments = readdirSync(copies);
    assert.ok(moments.length > journalOf(whole).length);
    const failures = [];
    for (const moment of moments) {
      const world = await fullTaskWorld(PHASES);
      rmSync(world.project, { recursive: true });
      cpSync(path.join(copies, moment), world.project, { recursive: true, preserveTimestamps: true });
      const found = await resumeAndCheck(world).catch(({ message }) => message);
      if (found !== tree) failures.push(`${moment}: ${found}`);
      console.log(`      ${moment}: ${found === tree ? 'the same' : found}`);
      world.close();
    }
    assert.deepEqual(failures, []);
  });
});
