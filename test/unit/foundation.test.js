import assert from 'node:assert/strict';
import { sizeOf } from '../../src/core/advice.ts';
import { sectionsOf } from '../../src/core/foundation.ts';
import { rankByRelevance } from '../../src/core/relevance.ts';
import { chooseSections } from '../../src/roles/doc-sections.ts';
import { DOCS } from '../support/docs.js';
import { fc } from '../support/properties.js';

const holds = (...parts) => fc.assert(fc.property(...parts));

const line = fc.oneof(
  fc.constantFrom('# A', '## form', '```', '~~~', '---', '===', '', 'form', '##\tB ##'),
  fc.string({ unit: 'grapheme' }),
);
const markdown = fc
  .tuple(fc.array(line, { maxLength: 40 }), fc.constantFrom('\n', '\r\n'))
  .map(([lines, end]) => lines.join(end));
const docs = Object.fromEntries(Object.entries(DOCS).map(([file, text]) => [file.split('/').at(-1), text]));
const titlesFor = (given, subject) =>
  chooseSections(given, { role: 'runner', isAboutUi: false, ...subject }, 7000).map(({ title }) => title);

describe('Foundation docs', () => {
  it('split into sections that join to the file again', () =>
    holds(markdown, (text) =>
      assert.equal(
        sectionsOf(text)
          .map(({ source }) => source)
          .join(''),
        text,
      ),
    ));

  it('have no heading inside a code block, and may underline one', () => {
    const text =
      'Title\n=====\n\n## Run\n\n````sh\n# a comment\n```\n# still one\n````\n\nOld style\n---\n\n### Deep\n';
    assert.deepEqual(
      sectionsOf(text).map(({ parents, heading, line }) => [...parents, heading, line]),
      [
        ['Title', 1],
        ['Run', 4],
        ['Old style', 12],
        ['Old style', 'Deep', 15],
      ],
    );
  });

  it('give the same sections however they were saved', () => {
    const saved = (text) =>
      `\ufeff${text.replace(/^## (.*)/gm, (_, name) => `\n##\t${name.toUpperCase()}`).replaceAll('\n', '\r\n')}`;
    const subject = { words: 'fix handleSubmit' };
    assert.deepEqual(
      titlesFor(Object.fromEntries(Object.entries(docs).map(([name, text]) => [name, saved(text)])), subject),
      ['PROJECT.md › CONSTRAINTS', 'ARCHITECTURE.md › FORM HANDLING'],
    );
  });

  it('give work on a UI the colours and the names of the tokens', () => {
    const given = { ...docs, 'tokens/tokens.css': ':root { --ink: #111; }\n[data-theme=dark] { --ink: #eee; }' };
    const chosen = chooseSections(given, { role: 'runner', words: 'move the logo', isAboutUi: true }, 7000);
    assert.deepEqual(
      chosen.map(({ text }) => text),
      ['- It runs with no network.', 'The primary is moss green.', '--ink: #111'],
    );
  });

  it('never pass the budget', () =>
    holds(markdown, fc.nat(300), (text, budget) =>
      assert.ok(
        sizeOf(chooseSections({ 'A.md': text }, { role: 'runner', words: text, isAboutUi: true }, budget)) <= budget,
      ),
    ));

  it('are matched in any script', () => {
    const items = ['결제는 정수로 반올림한다', '登录表单不能抛出异常', 'Счета округляются вверх'].map((text) => ({
      title: '',
      text,
    }));
    for (const [index, query] of ['결제를 고쳐', '修复登录的问题', 'почини счета'].entries())
      assert.deepEqual(rankByRelevance(items, query), [items[index]]);
  });
});
