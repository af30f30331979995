import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Layout } from '../../src/store/layout.ts';
import { editRoadmap, parseRoadmap } from '../../src/store/roadmap.ts';

const PLAIN = `# Ours
milestones:
  - name: Launch # in May

    goals:
      # The big one
      - CSV export
      - id: admin
        name: Admin

  - name: 나중에
`;
const WAYS = {
  plain: (text) => text,
  'CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  capitals: (text) => text.replace(/milestones:|goals:|name:/g, (key) => key[0].toUpperCase() + key.slice(1)),
  tabs: (text) => text.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
  stars: (text) => text.replace(/^( *)- /gm, '$1* '),
  'a title': (text) => `Our roadmap\n\n${text}`,
  'lists at the margin': (text) => text.replace(/^ {2}( {2}(?= {2}))?/gm, ''),
};

describe('roadmap.yaml', () => {
  let folder, layout;
  beforeEach(() => {
    folder = mkdtempSync(path.join(tmpdir(), 'mpl-roadmap-'));
    layout = new Layout(folder, path.join(folder, '.git'));
    mkdirSync(path.dirname(layout.roadmap));
  });
  afterEach(() => rmSync(folder, { recursive: true }));
  const edited = async (text, ...edits) => {
    writeFileSync(layout.roadmap, text);
    for (const edit of edits) await editRoadmap(layout, edit);
    return readFileSync(layout.roadmap, 'utf8');
  };

  for (const [name, way] of Object.entries(WAYS))
    it(`reads the same, and keeps its lines through edits: ${name}`, async () => {
      const text = way(PLAIN);
      assert.deepEqual(parseRoadmap(text), parseRoadmap(PLAIN));
      const added = await edited(text, { type: 'add', name: 'Mail', milestone: 'launch' });
      assert.equal(added.replace(/.*: mail\r?\n.*: Mail\r?\n/, ''), text);
      assert.equal(await edited(added, { type: 'remove', id: 'mail' }), text);
      const renamed = await edited(
        text,
        { type: 'rename', id: 'csv-export', name: 'Export' },
        { type: 'move', id: 'admin', milestone: '나중에' },
      );
      assert.deepEqual(
        parseRoadmap(renamed).map(({ goals }) => goals),
        [[{ id: 'csv-export', name: 'Export' }], [{ id: 'admin', name: 'Admin' }]],
      );
      assert.match(renamed, /# Ours[^]*# in May[^]*# The big one/);
    });

  it('keeps a goal that stood for a list of one, and a file of comments', async () => {
    const text = await edited('milestones:\n  - name: A\n    goals: One\n', {
      type: 'add',
      name: 'Two',
      milestone: 'a',
    });
    assert.deepEqual(
      parseRoadmap(text)[0].goals.map(({ id }) => id),
      ['one', 'two'],
    );
    assert.match(await edited('# To come\n', { type: 'add', name: 'A' }), /^# To come\n[^]*name: A/);
  });

  it('names the line and cause of a fault', () => {
    assert.throws(
      () => parseRoadmap(PLAIN.replace('goals', 'gaols')),
      /roadmap\.yaml is broken: line 5: .*Did you mean "goals"/,
    );
    assert.throws(() => parseRoadmap(PLAIN.replace('CSV export', 'Admin')), /line 8: two entries have the id "admin"/);
    assert.throws(
      () => parseRoadmap(PLAIN.replace('milestones', 'phases')),
      /line 2: it must start with "milestones:"/,
    );
  });
});
