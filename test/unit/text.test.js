import assert from 'node:assert/strict';
import { readTaskText } from '../../src/core/task.ts';
import { excerpt, fenced, oneLine, printable } from '../../src/core/text.ts';
import { fc } from '../support/properties.js';

const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }),
    fc.constantFrom('`', '```', '\n', '\r', '\x1b', '😀'),
  ),
  size: 'medium',
});

describe('text', () => {
  it('is printed without control characters', () => {
    fc.assert(fc.property(anyText, (text) => !/[^\P{Cc}\n\t]/u.test(printable(text))));
  });

  it('is shortened to one well-formed line', () => {
    fc.assert(
      fc.property(anyText, fc.integer({ min: 1, max: 40 }), (text, limit) => {
        const line = oneLine(text, limit);
        return [...line].length <= limit && line.isWellFormed() && !/[\r\n]/.test(line);
      }),
    );
  });

  it('keeps its start and its end in an excerpt', () => {
    assert.match(excerpt(`start${'x'.repeat(1000)}end`, 40), /^startx{5}\n.*\nx{27}end$/);
  });

  it('cannot close its own fence', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const block = fenced(text);
        return block.split(block.split('\n')[0]).length === 3;
      }),
    );
  });

  it('is the same task with CRLF, a BOM and blank lines around it', () => {
    fc.assert(
      fc.property(fc.array(fc.lorem(), { minLength: 1 }), (lines) => {
        assert.deepEqual(readTaskText(`\ufeff\r\n\r\n${lines.join('\r\n')}\r\n`), readTaskText(lines.join('\n')));
      }),
    );
  });
});
