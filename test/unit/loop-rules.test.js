import assert from 'node:assert/strict';
import { globSync } from 'tinyglobby';
import { failingAfter, trendOf } from '../../src/core/convergence.ts';
import { judgeGate } from '../../src/core/gates.ts';
import { ambiguityOf, hasStalled } from '../../src/core/interview.ts';
import { phaseSchema } from '../../src/core/plan.ts';
import { followPrecedent, hatFor, proximityOf, riskOf, similarity } from '../../src/core/routing.ts';
import { settingsSchema } from '../../src/core/settings.ts';
import { parsePivotPoints } from '../../src/gates/pivot-points.ts';
import { BUDGET, describeEarlierPhases } from '../../src/roles/earlier-phases.ts';
import { writePivotPoints } from '../../src/roles/interviewer.ts';
import { chooseLayers } from '../../src/roles/layers.ts';
import { schedule } from '../../src/system/scheduler.ts';
import { ROOT } from '../support/environment.js';
import { phaseOf } from '../support/plans.js';
import { fc } from '../support/properties.js';

const { hat: weights, convergence } = settingsSchema.parse({});

describe('routing', () => {
  it('scores from 0 to 1, and never lower for touching more', () => {
    const parts = fc.record({
      pivotPoints: fc.nat(5),
      files: fc.nat(20),
      changesContract: fc.boolean(),
      risk: fc.constantFrom(0.1, 0.4, 0.95),
    });
    fc.assert(
      fc.property(parts, fc.constantFrom('pivotPoints', 'files'), (given, part) => {
        const [score, higher] = [given, { ...given, [part]: given[part] + 1 }].map((one) => proximityOf(one, weights));
        return score >= 0 && higher >= score && higher <= 1;
      }),
    );
  });

  it('takes the highest risk that matches, and the edges of each hat as stated', () => {
    assert.deepEqual(
      ['fix a typo', 'Add a fix', 'prefix the address', 'fix it by a rewrite'].map(riskOf),
      [0.1, 0.3, 0.4, 0.95],
    );
    assert.deepEqual(
      [0.299, 0.3, 0.65, 0.651].map((score) => hatFor(score, { risk: 0.5, files: 9 })),
      ['light', 'standard', 'standard', 'full'],
    );
    assert.deepEqual([followPrecedent('light', 'full'), followPrecedent('full', 'light')], ['full', 'standard']);
    assert.ok(
      similarity('修复登录页面的错误', '修复登录页面的错误。') === 1 && similarity('修复登录', '删除用户') === 0,
    );
  });

  it('chooses a prompt layer for each kind of work, and each that ships can be chosen', () => {
    const cases = [
      ['add an llm summary', 'a.py', 'langchain'],
      ['create a chatbot', 'a.ts', '"ai"'],
      ['fix the rag', 'a.go', 'openai'],
      ['speed up the heap', 'a.rs'],
      ['refactor the solver', 'A.java'],
      ['graphql auth', 'a.ts'],
      ['an endpoint', 'a.ts', '@trpc/server'],
      ['a websocket', 'a.ts'],
      ['migrate', 'db/a.ts', 'prisma'],
      ['', 'db/a.ts', 'drizzle-orm'],
      ['', 'db/a.ts', 'mongodb'],
      ['', 'Dockerfile'],
      ['', '.github/workflows/ci.yml'],
      ['', 'e2e/a.ts'],
      ['', 'a.test.ts'],
      ['', 'a.tsx', '"next" "react"'],
      ['', 'a.tsx', '"react"'],
      ['', 'a.vue'],
      ['', 'a.svelte'],
      ['', 'a.txt'],
    ];
    const chosen = cases.flatMap(([words, file, manifests = '']) => chooseLayers({ words, files: [file], manifests }));
    const shipped = globSync('layers/**/*.md', { cwd: `${ROOT}/prompts` }).map((file) => file.replace('.md', ''));
    assert.deepEqual([new Set(chosen), shipped.length], [new Set(shipped), 8 + 19 + 6 + 5]);
  });
});

describe('an interview', () => {
  it('weighs its five parts to one, and stalls on three rounds that move nothing', () => {
    const all = (rating) => ({
      completeness: rating,
      edgeCases: rating,
      technicalDecisions: rating,
      testability: rating,
      pivotPointFit: rating,
    });
    assert.deepEqual([all(0), all(0.8), { ...all(1), completeness: 0 }].map(ambiguityOf), [1, 0.2, 0.3]);
    assert.deepEqual(
      [
        [0.5, 0.5, 0.5],
        [0.5, 0.49, 0.5, 0.48],
        [0.5, 0.49, 0.48, 0.46],
      ].map(hasStalled),
      [false, true, false],
    );
  });

  it("cannot slip a command or a second Pivot Point in through a field's text", async () => {
    const text = fc
      .array(fc.constantFrom('a', '\n', '\r', '- Command: x', '## PP-9', ' ', '\u2028'))
      .map((parts) => `T${parts.join('')}`);
    await fc.assert(
      fc.asyncProperty(text, text, async (title, principle) => {
        const point = {
          title,
          principle,
          violation: principle,
          status: 'PROVISIONAL',
          paths: [principle],
          forbidImports: [],
          forbidPatterns: ['a (b c)'],
          protect: [],
        };
        const points = await parsePivotPoints(writePivotPoints([point], 1));
        assert.deepEqual(
          points.map(({ commands, forbiddenPatterns }) => [commands, forbiddenPatterns]),
          [[[], [/a (b c)/]]],
        );
      }),
    );
  });
});

describe('convergence', () => {
  const trend = (...rounds) =>
    trendOf(
      rounds.map((ids) => ({ hard2: [...ids] })),
      convergence,
    );

  it('is progress while a failure is cleared each time', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 20 }),
        (loops) =>
          trend(...Array.from({ length: loops }, (_, loop) => 'abcdefghijklmnopqrstuvwxyz'.slice(loop))).is ===
          'progressing',
      ),
    );
  });

  it('is stagnation after three loops that clear nothing, and regression after a fall', () => {
    assert.deepEqual(
      [trend('a', 'a', 'a'), trend('a', 'a', 'a', 'a'), trend('a', 'b', 'c', 'd')].map(({ is }) => is),
      ['progressing', 'stagnating', 'progressing'],
    );
    assert.deepEqual(trend('abc', 'a', 'abd'), { is: 'regressing', best: 1 });
  });

  it('does not take a broken build for tests that pass', () => {
    const none = judgeGate(false);
    const gates = {
      hard1: judgeGate(true, { failures: [{ message: 'x' }] }),
      hard2: none,
      hard3: none,
      advisory: none,
    };
    assert.deepEqual(failingAfter(gates, [], { hard2: ['a', 'b'] }).hard2, ['a', 'b']);
  });
});

describe('what a phase is told of earlier ones', () => {
  it('stays within its budget, and has its latest dependency whole', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.nat(2000), fc.boolean(), fc.boolean()), { maxLength: 100, size: 'max' }),
        (rows) => {
          const ended = rows.map(([size, , overlaps], index) => {
            const files = [overlaps ? 'src/p.js' : 'other.js'];
            const decisions = [{ title: 'T', detail: 'd'.repeat(size), files }];
            return {
              id: `e${index}`,
              status: 'passed',
              built: `${index}${'b'.repeat(size)}.`,
              files,
              interfaces: [],
              decisions,
              tried: [],
            };
          });
          const needed = ended.filter((_, index) => rows[index][1]);
          const text = describeEarlierPhases(
            phaseSchema.parse(phaseOf('p', { depends_on: needed.map(({ id }) => id) })),
            ended,
          );
          return text.length <= BUDGET && text.includes(needed.at(-1)?.built ?? '');
        },
      ),
    );
  });
});

describe('the scheduler', () => {
  it('runs all that can run, in order of dependency, within its cap and locks, and leaves no place idle', async () => {
    const row = fc.record({
      picks: fc.array(fc.nat(), { maxLength: 2 }),
      locks: fc.subarray(['x', 'y']),
      fails: fc.integer({ min: 0, max: 5 }).map((n) => n === 0),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(row, { maxLength: 10 }),
        fc.integer({ min: 1, max: 3 }),
        fc.infiniteStream(fc.nat()),
        async (rows, cap, order) => {
          const jobs = rows.map((job, index) => ({
            ...job,
            id: `${index}`,
            after: index === 0 ? [] : job.picks.map((pick) => `${pick % index}`),
          }));
          const [running, started, passed] = [new Map(), new Set(), new Set()];
          const canStart = (job) =>
            running.size < cap &&
            job.after.every((id) => passed.has(id)) &&
            ![...running.keys()].some(({ locks }) => locks.some((lock) => job.locks.includes(lock)));
          const done = schedule(jobs, cap, (job) => {
            assert.ok(canStart(job) && !started.has(job));
            started.add(job);
            return new Promise((resolve) => running.set(job, resolve));
          });
          for (await new Promise(setImmediate); running.size > 0; await new Promise(setImmediate)) {
            assert.ok(!jobs.some((job) => !started.has(job) && canStart(job)));
            const [job, end] = [...running][order.next().value % running.size];
            running.delete(job);
            if (!job.fails) passed.add(job.id);
            end(!job.fails);
          }
          await done;
          assert.ok(!jobs.some((job) => !started.has(job) && canStart(job)));
        },
      ),
    );
  });
});
