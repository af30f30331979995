import assert from 'node:assert/strict';
import { fingerprintOf, isOneSection, partsOf, withSections } from '../../src/planning/sections.ts';
import { fc } from '../support/properties.js';

const text = fc
  .array(
    fc.oneof(
      fc.constantFrom('- a', '\t* b', '### Deep', '```\n## not one\n```', '<!-- mine -->', ''),
      fc.string({ unit: 'grapheme' }),
    ),
    { maxLength: 6 },
  )
  .map((lines) => `x\n${lines.join('\n')}`)
  .filter(isOneSection);
const doc = fc
  .tuple(fc.constantFrom('', '\ufeff'), text, text, fc.constantFrom('\n', '\r\n'))
  .map(([mark, first, second, end]) =>
    `${mark}# Title\n\n##  FIRST\n${first}\n\n\n## Second ##\n\n${second}`.replaceAll('\n', end),
  );

describe("MPL's edit to a doc", () => {
  it('replaces one section, in any letter case, and leaves every other byte', () => {
    fc.assert(
      fc.property(doc, text, (before, body) => {
        const after = withSections(before, [{ heading: 'First', text: body }]);
        const [first, second] = partsOf(after);
        assert.equal(fingerprintOf(first.body), fingerprintOf(body));
        assert.equal(second.source, partsOf(before)[1].source);
        assert.ok(after.startsWith(before.slice(0, before.indexOf('##'))));
      }),
    );
  });

  it('adds a section at the end, with the line ends of the file, and only once', () => {
    fc.assert(
      fc.property(doc, text, (before, body) => {
        const sections = [{ heading: 'Third', text: body }];
        const after = withSections(before, sections);
        assert.ok(after.startsWith(before));
        assert.equal(/(?<!\r)\n/.test(after), !before.includes('\r\n'));
        assert.equal(withSections(after, sections), after);
      }),
    );
  });

  it('takes no text that would start another section or swallow the next', () => {
    assert.deepEqual(['a\n## B', 'a\n```', 'a\n\nB\n---', 'a\n### B'].map(isOneSection), [false, false, false, true]);
  });
});
