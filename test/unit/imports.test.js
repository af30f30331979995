import assert from 'node:assert/strict';
import { inWorkingOrder, keysOf } from '../../src/core/batch.ts';
import { MplError } from '../../src/core/errors.ts';
import { sourceOf } from '../../src/planning/imports/formats.ts';
import { CHECKLIST, KIRO, OPENSPEC, SPEC_KIT, TASK_MASTER } from '../support/import-sources.js';
import { fc } from '../support/properties.js';

const asJson = (value) => JSON.stringify(value, null, 2);

function read(text, earlier = [], shown = 'wishes/tasks.md') {
  const source = sourceOf(text, { path: `/${shown}`, shown });
  const reading = source.read(new Map(earlier.flatMap(keysOf).map((key) => [key, 'an id'])));
  return { format: source.format, ...reading, tasks: inWorkingOrder(reading.tasks) };
}

/** A line for each task, with the places of those that it needs, and then one for each skipped item. */
function outline({ format, tasks, items }) {
  const placeOf = (key) => tasks.findIndex((task) => keysOf(task).includes(key)) + 1;
  return [
    format,
    ...tasks.map(
      ({ text, after }) => text.split('\n')[0] + [...new Set(after.map((key) => ` <${placeOf(key)}`))].join(''),
    ),
    ...items.flatMap(({ label, title, skipped }) => (skipped ? `${label || title}: ${skipped}` : [])),
  ];
}

describe('an import', () => {
  it("keeps a Spec Kit story's tests with its code, and leaves out checkboxes that are not tasks", () => {
    const reading = read(SPEC_KIT);
    assert.deepEqual(outline(reading), [
      'Spec Kit',
      'T002 and 1 more: Add the wishes table in db/wishes.sql',
      'T004 and 1 more: Phase 2: User Story 1 - Save a wish (Priority: P1) <1',
      'T001: already done',
      'FR-1: Wishes are private: not a task',
    ]);
    assert.deepEqual(reading.tasks[1].acceptance, ['A saved wish is listed after a reload']);
    assert.match(reading.tasks[1].text, /wishes\/tasks\.md[^]*# Tasks: Wish lists[^]*### Tests[^]*T004[^]*T005/);
    assert.deepEqual([reading.outline[0].name, reading.outline[0].goals.length], ['wishes', 2]);
  });

  it("follows Kiro's waves, tells 4.10 from 4.1, and marks what is optional", () => {
    const reading = read(KIRO);
    assert.deepEqual(outline(reading).slice(0, 3), [
      'Kiro',
      'Optional: 3.2 Test the table',
      '4.10 and 1 more: Make the link',
    ]);
    assert.match(outline(reading).at(-1), /^5: a checkpoint/);
    assert.match(
      reading.tasks[1].text,
      /Part of: 4\. Sharing\n- Links never expire\n\n.*4\.10.*\n.*4\.1 .*\n {2}- Hide/,
    );
  });

  it("joins OpenSpec's wrapped lines, and has each group follow the last", () => {
    assert.deepEqual(outline(read(OPENSPEC)), [
      'OpenSpec',
      '1.2 Read rows that have a quoted comma',
      '2.1 Describe the format <1',
      '1.1: already done',
    ]);
  });

  it("runs a plain list's sections side by side, each with its context", () => {
    const reading = read(`${CHECKLIST}\n<!--\n- [ ] Hidden\n-->\n`);
    assert.deepEqual(outline(reading), [
      'Markdown checklist',
      'Let a buyer remove an item',
      '영수증 보내기',
      'Show the basket: already done',
      '~~Offer gift wrap~~: struck out',
    ]);
    assert.match(reading.tasks[0].text, /whole cents[^]*## Basket[^]*\n {2}- keep the total right\n {4}- also/);
    assert.match(reading.notes.join(), /1 checkbox \(from line 18\) is in a code block, a quote or a comment/);
  });

  it("keeps Task Master's dependencies, where a subtask's bare number is a sibling", () => {
    const reading = read(asJson(TASK_MASTER), [], 'tasks.json');
    assert.deepEqual(outline(reading), [
      'Task Master',
      'Collect',
      'Report <1',
      '1: already done',
      '1.1: its task is already done',
      '2.2: already done',
      '4: deferred',
    ]);
    assert.match(reading.tasks[0].text, /Poll each minute[^]*Stop the clock/);
    assert.match(reading.tasks[1].text, /2\.3 Sum[^]*2\.1 Draw[^]*Already done\n- 2\.2 Load/);
    assert.deepEqual(reading.notes, ['3 needs 4 (deferred), and goes on without it.']);
    const tagged = read(asJson({ master: TASK_MASTER, next: TASK_MASTER }), reading.tasks, 'tasks.json');
    assert.deepEqual(outline(tagged).slice(1, 4), ['Collect', 'Report <1', 'master:1: already done']);
  });

  it('reads the same however the file was saved', () => {
    const either = [
      (text) => text.replaceAll('\n', '\r\n'),
      (text) => text.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
    ];
    const markdown = [
      ...either,
      (text) => text.replace(/^(\s*)- /gm, '$1* '),
      (text) => text.replace(/^(\s*)- /gm, '$1+ '),
      (text) => text.replaceAll('[x]', '[X]'),
      (text) => text.replace(/\n(?=\s*[-*+#])/g, '\n\n'),
      (text) => `My plan\n\n${text}`,
    ];
    const json = [
      ...either,
      (text) => text.replace(/"(title|tasks|dependencies|pending)"/g, (key) => key.toUpperCase()),
      (text) => text.replace(/(?<=["\d\]}])(\s*\})/g, ', // the last\n$1'),
    ];
    const meaning = ({ items, ...rest }) => ({ ...rest, items: items.map((item) => ({ ...item, line: 0 })) });
    for (const [text, ways] of [
      ...[SPEC_KIT, KIRO, OPENSPEC, CHECKLIST].map((one) => [one, markdown]),
      [asJson(TASK_MASTER), json],
    ])
      fc.assert(
        fc.property(fc.shuffledSubarray(ways), (chosen) =>
          assert.deepEqual(meaning(read(chosen.reduce((saved, way) => way(saved), text))), meaning(read(text))),
        ),
        { numRuns: 40 },
      );
  });

  it('names the file, line and cause of what it cannot understand', () => {
    for (const [text, shown, message] of [
      [
        asJson(TASK_MASTER).replace('"dependencies"', '"dependancies"'),
        'a.json',
        /a\.json is broken: line 7: .*Did you mean "dependencies"/,
      ],
      [asJson({ tasks: [{ id: 1, titel: 'A' }] }), 'a.json', /line \d: .*Did you mean "title"/],
      ['{\n"tasks": [\n{ "id": 1 "title": "A" }] }', 'a.json', /line 3: this is not JSON/],
      [
        asJson(TASK_MASTER).replace('"deferred",\n      "dependencies": []', '"pending", "dependencies": [2]'),
        'a.json',
        /line \d+: the tasks make a cycle: 2 needs 3 needs 4 needs 2/,
      ],
      [
        SPEC_KIT.replace('wishes.sql', 'wishes.sql, after T003'),
        'a.md',
        /line 6: the tasks make a cycle: T002 needs T003/,
      ],
      [KIRO.replace('["4.1"]', '["4.1"'), 'a.md', /a\.md is broken: line 18: this is not JSON/],
      ['- [ ] One\n```\n- [ ] Two', 'a.md', /line 2: the code block or comment that starts here is never closed/],
      [
        Array.from({ length: 30 }, (_, depth) => `${' '.repeat(depth)}- [ ] a\n`).join(''),
        'a.md',
        /nested more than 20 deep/,
      ],
      [`- [ ] a\n${'-'.repeat(200_001)}`, 'a.md', /line 2: the line is longer than 200000 characters/],
      ['- [ ] a\n'.repeat(50_001), 'a.md', /more than 50000 items/],
      ['{ "tasks": [{ "label": "build" }] }', 'tasks.json', /no tasks that MPL can read/],
    ])
      assert.throws(() => read(text, [], shown), message);
  });

  it('adds only what is new after items were ticked, renumbered, moved and reworded', () => {
    const { tasks } = read(SPEC_KIT);
    const changed = SPEC_KIT.replace('- [ ] T002 [P]', '- [ ] T002 Add an index\n- [x] T009 [P]')
      .replace('Phase 2: User', 'Phase 7: User')
      .replace('src/save.js', 'src/save.js, with a size limit');
    const titles = read(changed, tasks).tasks.map(({ text }) => text.split('\n')[0]);
    assert.deepEqual(titles, ['T002 Add an index']);
  });

  const line = fc.oneof(
    fc
      .tuple(
        fc.constantFrom('', '  ', '\t', '      '),
        fc.constantFrom('- [ ] ', '- [ ] ', '* [x] ', '- [ ]* ', '- ', ''),
        fc.constantFrom('', '1. ', '1.1 ', '2. ', 'T001 ', 'T002 '),
        fc.constantFrom('one', 'two', '', 'three, depends on 1.1', 'after T002'),
      )
      .map((parts) => parts.join('')),
    fc.constantFrom('', '## User Story 1', '## Tests first', '# Title', '**Bold**', '---', '```'),
  );

  it('accounts for each item of any checklist once, and for none the second time', () => {
    let total = 0;
    fc.assert(
      fc.property(fc.array(line, { size: 'medium', maxLength: 30 }), (lines) => {
        let first;
        try {
          first = read(lines.join('\n'));
        } catch (error) {
          return assert.ok(error instanceof MplError && /tasks\.md/.test(error.message), error);
        }
        total += first.tasks.length;
        const open = first.items.filter(({ skipped }) => !skipped).map(({ key }) => key);
        assert.deepEqual(first.tasks.flatMap(({ parts }) => parts).sort(), open.sort());
        assert.equal(new Set(first.items.map(({ key }) => key)).size, first.items.length);
        assert.ok(first.tasks.every(({ after }) => after.every((key) => open.includes(key))));
        assert.deepEqual(read(lines.join('\n'), first.tasks).tasks, []);
      }),
    );
    assert.ok(total > 200, `Only ${total} tasks were read.`);
  });
});
