import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import { readPlan, renderPlan } from '../../src/core/plan-file.ts';
import { planProblems } from '../../src/core/plan-rules.ts';
import { criteriaOf, filesOf, phaseSchema, planSchema, readDeclared, splitPhase } from '../../src/core/plan.ts';
import { runAdvisory } from '../../src/gates/advisory.ts';
import { phaseOf } from '../support/plans.js';
import { fc } from '../support/properties.js';

const nothing = () => false;
const sentence = fc.string({ minLength: 1 }).filter((text) => text === text.trim());
/** Each phase depends on some of those before it. */
const soundPlan = fc.array(fc.tuple(fc.array(fc.nat()), sentence), { minLength: 1, maxLength: 8 }).map((rows) =>
  planSchema.parse({
    phases: rows.map(([picks, text], index) =>
      phaseOf(`p${index}`, {
        contract: text,
        acceptance: [text],
        depends_on: index === 0 ? [] : picks.map((pick) => `p${pick % index}`),
      }),
    ),
  }),
);

describe('a plan', () => {
  it('is read back as it was written, with any line ends', () => {
    fc.assert(
      fc.property(soundPlan, fc.boolean(), (plan, isWindows) => {
        const text = renderPlan(plan);
        assert.deepEqual(readPlan(isWindows ? `\ufeff${text.replaceAll('\n', '\r\n')}` : text, nothing), { plan });
      }),
    );
  });

  it('has a cycle exactly when a dependency is turned round', () => {
    fc.assert(
      fc.property(soundPlan, ({ phases }) => {
        const last = phases.at(-1);
        const closed = phases.map((phase) =>
          phase.id === last.depends_on[0] ? { ...phase, depends_on: [last.id] } : phase,
        );
        return (
          planProblems({ criteria: [], phases: closed }, nothing).some(({ message }) => message.includes('cycle')) ===
          last.depends_on.length > 0
        );
      }),
    );
  });

  it('gives a plan or problems for any text, and never throws', () => {
    fc.assert(
      fc.property(
        fc.oneof(
          fc.string(),
          fc.jsonValue().map((phases) => stringify({ phases })),
        ),
        (text) => readPlan(text, nothing).problems.length > 0,
      ),
    );
  });

  it('takes what people type for what they mean', () => {
    const text =
      'Phases:\n- ID: 1.10\n  name: N\n  Priority: Support\n  depends-on:\n  impact: {create: .\\src\\a.js}\n  contract: C\n  produces:\n  - src/a.js: a(x)\n  acceptance:\n  - a(1): is 2\n';
    const [{ id, priority, impact, produces, acceptance }] = readPlan(text, nothing).plan.phases;
    assert.deepEqual(
      [id, priority, impact.create, produces, acceptance],
      ['1.10', 'support', ['src/a.js'], ['src/a.js: a(x)'], ['a(1): is 2']],
    );
  });

  it('reads the same with a title, a fence, tabs, other bullets and keys in capitals', () => {
    const changes = [
      (text) => text.replace(/^[ -]*[a-z_]+:(?=\s)/gm, (line) => line.toUpperCase().replace('_', '-')),
      (text) => text.replace(/^( *)- /gm, '$1* '),
      (text) => text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2)),
      (text) => `Here is the plan:\n\n\`\`\`yaml\n${text}\`\`\`\n`,
      (text) => `결제 계획\n\n${text}`,
    ];
    fc.assert(
      fc.property(soundPlan, fc.subarray(changes), (plan, picked) => {
        const text = picked.reduce((typed, change) => change(typed), renderPlan(plan));
        assert.deepEqual(readPlan(text, nothing), { plan });
      }),
    );
  });

  it('takes a checkbox for a bullet and commas for a list, and names the likely key for a slip', () => {
    const read = (lines) =>
      readPlan(`phases:\n- id: a\n  name: N\n  contract: C\n  impact:\n    create: a.js, b.js\n${lines}`, nothing);
    const [{ impact, acceptance }] = read('  acceptance:\n  - [X] Works\n  - [ ] Is quick').plan.phases;
    assert.deepEqual(
      [impact.create, acceptance],
      [
        ['a.js', 'b.js'],
        ['Works', 'Is quick'],
      ],
    );
    assert.deepEqual(read('  depend_on: []\n  acceptance:\n  - comand: npm test').problems, [
      'Line 7: there is no key "depend_on" here. Did you mean "depends_on"?',
      'Line 9: there is no key "comand" here. Did you mean "command"?',
    ]);
    assert.equal(read('  acceptance: Works\ntitle:').plan.title, undefined);
    assert.match(read('  keeps: &a [*a]').problems[0], /^Line 7: this alias is inside/);
  });

  it('may require only what the project has or a dependency produces', () => {
    const problems = (more, exists = nothing) =>
      planProblems(
        planSchema.parse({ phases: [phaseOf('a', { produces: ['src/a.js: a(x)'] }), phaseOf('b', more)] }),
        exists,
      )
        .map(({ message }) => message)
        .join();
    assert.equal(problems({ requires: ['src/a.js: a'], depends_on: ['a'] }), '');
    assert.match(problems({ requires: ['src/a.js: a'] }), /does not depend on that phase/);
    assert.match(problems({ requires: ['old.js: old'] }), /neither the project nor/);
    assert.equal(
      problems({ requires: ['old.js: old'] }, () => true),
      '',
    );
  });

  it('splits a phase only so that each file, criterion and TODO has one place', () => {
    const todo = fc.record({
      do: fc.constant('x'),
      group: fc.constantFrom('a', 'b'),
      files: fc.subarray(['1', '2', '3', '4'], { minLength: 1, maxLength: 1 }),
      criteria: fc.subarray([1, 2]),
    });
    let splits = 0;
    fc.assert(
      fc.property(fc.array(todo, { minLength: 1, maxLength: 3 }), (todos) => {
        const parts = splitPhase(phaseSchema.parse(phaseOf('p', { acceptance: ['one'], keeps: ['two'] })), todos);
        if (parts.length === 0) return;
        splits++;
        assert.deepEqual(
          parts
            .flatMap(criteriaOf)
            .map(({ text }) => text)
            .sort(),
          ['one', 'two'],
        );
        assert.equal(parts.flatMap(filesOf).length, new Set(todos.flatMap(({ files }) => files)).size);
        assert.equal(parts.flatMap((part) => part.todos).length, todos.length);
      }),
    );
    assert.ok(splits > 0);
  });
});

describe('the advisory gate', () => {
  const warningsFor = async (produces, texts) => {
    const change = { files: new Set(Object.keys(texts)), read: async (file) => texts[file] };
    const work = { files: Object.keys(texts).map((path) => ({ path })) };
    return (
      await runAdvisory({ trees: { change }, work }, [phaseSchema.parse(phaseOf('p', { produces: [produces] }))])
    ).notes
      .map(({ message }) => message)
      .join('\n');
  };

  it('reads a signature with brackets inside it', () => {
    assert.deepEqual(readDeclared('a.ts: export function f<T>(g: (x) => T): T'), {
      file: 'a.ts',
      name: 'f',
      parameters: 'g: (x) => T',
      result: ': T',
    });
  });

  it('is silent where definition and callers agree, in each language', async () => {
    for (const [file, signature, text] of [
      [
        'pay.ts',
        'pay(amount: number, { note }?)',
        'export const pay = async (amount: number, options: Options = {}) => 1;',
      ],
      ['pay.js', 'pay(amount, unit)', 'exports.pay = function (amount, unit) {};'],
      ['pay.py', 'Till.pay(amount, unit="EUR")', 'class Till:\n  def pay(self, amount: int, unit="EUR"): pass'],
      ['pay.go', 'pay(amount int, unit string)', 'package a\nfunc (t Till) pay(amount int, unit string) {}'],
      ['pay.rs', 'pay(amount, unit)', 'pub fn pay(mut amount: u32, unit: &str) {}'],
      ['Pay.java', 'pay(amount, unit)', 'class Pay { void pay(final int amount, Map<String, Long> unit) {} }'],
    ])
      assert.equal(await warningsFor(`${file}: ${signature}`, { [file]: text }), '', file);
  });

  it('warns of a name, a parameter or a shape that differs', async () => {
    const promised = 'pay.js: pay({ amount, unit }) -> { ok, error }';
    const called = (call) =>
      warningsFor(promised, {
        'pay.js': 'export function pay({ amount, unit }) {}',
        'a.js': `import { pay } from './pay.js';\n${call}`,
      });
    assert.match(await warningsFor(promised, { 'pay.js': 'export function charge() {}' }), /promises pay in pay\.js/);
    assert.match(await warningsFor('a.py: f(text)', { 'a.py': 'def f(value): pass' }), /takes \(value\)/);
    assert.equal(await called('const { ok } = pay({ amount: 1, unit });'), '');
    assert.match(await called('pay(1, 2);'), /with 2 arguments/);
    assert.match(await called('pay({ sum: 1 });'), /passes "sum"/);
    assert.match(await called('const { success } = await pay(order);'), /reads "success"/);
  });
});
