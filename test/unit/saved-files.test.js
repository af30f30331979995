import assert from 'node:assert/strict';
import { stringify } from 'yaml';
import * as z from 'zod';
import { parseJson, readJson } from '../../src/core/saved-json.ts';
import { rewriteYaml } from '../../src/core/saved-yaml-edits.ts';
import { parseYaml, readYaml } from '../../src/core/saved-yaml.ts';
import { brokenFile } from '../../src/core/saved.ts';
import { fc } from '../support/properties.js';

const task = z.strictObject({
  name: z.string(),
  depends_on: z.array(z.string()).default([]),
  size: z.int().optional(),
  urgent: z.boolean().optional(),
  hat: z.enum(['light', 'full']).optional(),
});
const schema = z.strictObject({ tasks: z.array(task) });
const problemsOf = ({ problems }) => problems.map(({ line, message }) => `${line}: ${message}`);

const typing = fc.record({
  end: fc.constantFrom('\n', '\r\n', '\r'),
  mark: fc.constantFrom('', '\ufeff'),
  around: fc.constantFrom('*', '# Ours\n\n*', 'Our tasks\n=========\n\n*', 'Here it is:\n\n```yaml\n*```\nThanks.\n'),
  indent: fc.constantFrom('  ', '\t', '\u00a0\u00a0'),
  bullet: fc.constantFrom('-', '*', '+'),
  key: fc.constantFrom(String, (key) => key.toUpperCase().replace('_', '-')),
});

function typed(yaml, { end, mark, around, indent, bullet, key }) {
  const body = yaml
    .replace(/^([ -]*)(tasks|name|depends_on|size):/gm, (_, start, name) => `${start}${key(name)}:`)
    .replace(/^( *)- /gm, `$1${bullet} `)
    .replace(/^( {2})+/gm, (spaces) => indent.repeat(spaces.length / 2));
  return mark + around.replace('*', () => body).replaceAll('\n', end);
}

describe('YAML as people save it', () => {
  it('reads the same however it was typed, in any script', () => {
    const word = fc.oneof(
      fc.constantFrom('1.10', 'no', '결제: 완료', 'إصلاح', '* a', '#1'),
      fc.string({ minLength: 1 }),
    );
    const tasks = fc.array(
      fc.record({ name: word, depends_on: fc.array(word), size: fc.nat() }, { noNullPrototype: true }),
    );
    fc.assert(
      fc.property(tasks, typing, (tasks, style) =>
        assert.deepEqual(readYaml(typed(stringify({ tasks }), style), schema).value, { tasks }),
      ),
    );
  });

  it('leaves the bullets, tabs and fences of a long text as they are', () => {
    const line = fc.constantFrom('* a', '+ b', '\tcode', '```', 'key: value', '# c', '', `${'long + '.repeat(30)}end`);
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        const name = ['Do', ...lines, 'it'].join('\n');
        assert.equal(readYaml(stringify({ tasks: [{ name }] }), schema).value.tasks[0].name, name);
      }),
    );
    assert.equal(readYaml('tasks:\n\t* name: |\n\t\t\tif:\n\t\t\t\t* a\n', schema).value.tasks[0].name, 'if:\n\t* a\n');
  });

  it('gives the schema the numbers, booleans, words and lists that it wants', () => {
    assert.deepEqual(
      readYaml('tasks:\n  - name: 7\n\tdependsOn: a\n\tsize: 7\n\turgent: Yes\n\that: FULL', schema).value,
      {
        tasks: [{ name: '7', depends_on: ['a'], size: 7, urgent: true, hat: 'full' }],
      },
    );
  });

  it('gives the line and cause of each problem', () => {
    for (const [text, expected] of [
      ['Title\n\ntasks:\n- nmae: a', /^4: there is no key "nmae" here\. Did you mean "name"\?$/],
      [
        'tasks:\n- name: a\n  owner: b\n- size: big',
        /^3: .*There are: name, .*\n4: "name" is missing\n4: tasks\.size: /,
      ],
      ['tasks:\n- name: a\n  Name: b', /^3: "name" is given twice$/],
      ['tasks: []\ntasks: []', /^2: "tasks" is given twice$/],
      ['tasks:\n- name: *bold*', /^2: .* is an alias/],
      ['```\ntasks:\n- name: "a\n```', /^3: this is not YAML/],
      ['```\ntasks:\n```\n- name: a', /^4: this is outside the code block/],
      ['tasks: []\n---\ntasks: []', /^2: .*a second document/],
      [`tasks: ${'['.repeat(300)}${']'.repeat(300)}`, /^1: it is nested more than 100 deep/],
    ])
      assert.match(problemsOf(readYaml(text, schema)).join('\n'), expected);
  });

  it('never throws', () => {
    const piece = fc.constantFrom(
      'tasks:',
      'name: ',
      '\n',
      '\t',
      ' ',
      '- ',
      '* ',
      '&a ',
      '*a',
      '[',
      '}',
      '|',
      '"',
      '```',
      '?',
    );
    fc.assert(fc.property(fc.array(piece, { size: 'medium' }), (pieces) => void readYaml(pieces.join(''), schema)));
  });

  it('changes only the lines of an edit', () => {
    const start = '# Mine\ntasks:\n  - name:   a    # first\n\n\n  - name: "b"\n    depends_on: [a]\n';
    fc.assert(
      fc.property(typing, (style) => {
        const text = typed(`${start}  - name: old\n`, style);
        const { document } = readYaml(text, schema);
        assert.equal(rewriteYaml(text, document), text);
        document.setIn(['tasks', 2, 'name'], 'new');
        document.addIn(['tasks'], document.createNode({ hat: 'full' }));
        assert.equal(
          rewriteYaml(text, document).replaceAll('\u00a0', ' '),
          typed(`${start}  - name: new\n  - hat: full\n`, style).replaceAll('\u00a0', ' '),
        );
      }),
    );
  });

  it('keeps the meaning and the comments of an uneven or empty file', () => {
    for (const text of ['tasks:\n       -   name: a # mine\n', '# mine\n', 'tasks: [{name: a}] # mine']) {
      const { document } = parseYaml(text);
      if (!document.has('tasks')) document.contents = document.createNode({ tasks: [] });
      document.addIn(['tasks'], document.createNode({ name: 'b' }));
      const result = rewriteYaml(text, document);
      assert.equal(readYaml(result, schema).value.tasks.at(-1).name, 'b');
      assert.match(result, /# mine/);
    }
  });
});

describe('JSON as people save it', () => {
  it('reads any value with comments, a BOM and a title', () => {
    fc.assert(
      fc.property(fc.json(), fc.constantFrom('\n', '\r\n'), (json, end) => {
        fc.pre(!json.includes('__proto__'));
        const text = `\ufeff# Ours\n// a\n${JSON.stringify(JSON.parse(json), null, '\t')} /* b */\n`;
        assert.equal(JSON.stringify(parseJson(text.replaceAll('\n', end)).raw), JSON.stringify(JSON.parse(json)));
      }),
    );
  });

  it('keeps, ignores or refuses an unknown key as the schema says', () => {
    const text = '{\n"Title": "a",\n"colour": 1,\n}';
    const shape = { title: z.string() };
    assert.deepEqual(readJson(text, z.looseObject(shape)).value, { title: 'a', colour: 1 });
    assert.deepEqual(readJson(text, z.object(shape)).ignoredKeys, ['colour']);
    assert.match(problemsOf(readJson(text, z.strictObject(shape)))[0], /^3: there is no key "colour"/);
    for (const object of [z.looseObject, z.object, z.strictObject])
      assert.match(problemsOf(readJson('{"titel": "a"}', object(shape))).join(), /Did you mean "title"\?$/);
  });

  it('gives the line of any path', () => {
    const { lineOf } = parseJson('\n{"Tasks": [\n{"id": 1},\n{\n"id": 2}]}');
    assert.deepEqual([[], ['tasks', 0], ['tasks', 1, 'id'], ['tasks', 1, 'gone']].map(lineOf), [2, 3, 5, 4]);
  });

  it('names the file, line and cause', () => {
    for (const [text, expected] of [
      ['{\n"a": 1\n"b": 2}', 'line 3: this is not JSON (comma expected).'],
      ['{"a": 1,\n"a": 2}', 'line 2: "a" is given twice.'],
      ['['.repeat(100_000), 'line 1: it is nested more than 100 deep.'],
    ])
      assert.equal(
        brokenFile('a.json', parseJson(text).problems).message,
        `a.json is broken: ${expected} Mend it, then try again.`,
      );
  });
});
