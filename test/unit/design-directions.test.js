import assert from 'node:assert/strict';
import { exampleOf } from '../../src/controller/catalogue.ts';
import { directionSchema } from '../../src/core/design.ts';
import { entriesOf } from '../../src/design/catalogue.ts';
import { problemsOfDirections, resolveDirection } from '../../src/design/directions.ts';
import { tokenFiles } from '../../src/design/token-files.ts';
import { entryPage } from '../../src/protocol/design-entry.ts';
import { previewPage } from '../../src/protocol/design-preview.ts';
import { DIRECTIONS } from '../support/directions.js';

const [calm, letterhead, loud] = DIRECTIONS;

describe('design directions', () => {
  it('pass when they differ, also under one brand colour', async () => {
    assert.deepEqual(await problemsOfDirections(directionSchema.array().parse(DIRECTIONS)), []);
    assert.deepEqual(await problemsOfDirections(DIRECTIONS.map((one) => ({ ...one, brandColor: '#1F5C45' }))), []);
  });

  it('name the likely entry for an unknown id', async () => {
    assert.deepEqual(
      await problemsOfDirections([{ ...calm, style: 'editoral', palette: 'Taxi Yellow', fonts: 'fraunces' }]),
      [
        '"Calm desk": The catalogue has no style "editoral". Did you mean editorial?',
        '"Calm desk": The catalogue has no font pairing "fraunces". Did you mean fraunces-source-sans?',
      ],
    );
    await assert.rejects(resolveDirection({ ...calm, palette: 'editorial' }), /no palette "editorial"/);
  });

  it('are refused when two leave no real choice', async () => {
    const problemOf = async (change) => String(await problemsOfDirections([calm, letterhead, { ...loud, ...change }]));
    assert.match(await problemOf({ style: calm.style }), /"Calm desk" and "Pay me" have the same style/);
    assert.match(await problemOf({ palette: 'iris', fonts: calm.fonts }), /nearly the same main colour/);
    assert.match(await problemOf({ name: calm.name }), /Two directions are named/);
  });

  it("put their own choices before the style's and the palette's", async () => {
    const design = await resolveDirection({ ...letterhead, brandColor: '#1F5C45', density: 'compact', radiusPx: 8 });
    assert.deepEqual([design.colors.light.primary, design.textPx.md, design.radiusPx.md], ['#1f5c45', 14, 8]);
  });
});

describe('token files', () => {
  it('hold the same values as CSS, as a module and in the W3C format', async () => {
    const design = await resolveDirection(loud);
    const files = tokenFiles(design);
    const { tokens } = await import(`data:text/javascript,${encodeURIComponent(files['tokens.js'])}`);
    const json = JSON.parse(files['tokens.json']);
    const [light, dark] = files['tokens.css'].split("[data-theme='dark']");
    for (const [mode, css] of Object.entries({ light, dark }))
      for (const [role, hex] of Object.entries(design.colors[mode])) {
        assert.ok(css.includes(`--color-${role}: ${hex};`), role);
        assert.equal(tokens[mode].color[role], hex);
        assert.equal(json[mode].color[role].$value.hex, hex.slice(0, 7));
      }
    assert.deepEqual(json.light.color.primary, {
      $type: 'color',
      $value: { colorSpace: 'srgb', components: [1, 0.7765, 0.102], hex: '#ffc61a' },
    });
    assert.deepEqual(json.space[4], { $type: 'dimension', $value: { value: 1, unit: 'rem' } });
    assert.equal(json.dark.shadow.raised.$value[0].color, '{dark.color.text}');
    assert.equal(tokens.dark.shadow.raised, `4px 4px 0px ${design.colors.dark.text}`);
    assert.match(light, /--space-4: 1rem;/);
    assert.match(light, /--font-heading: 'Space Grotesk', .*, sans-serif;/);
  });
});

describe('the design preview', () => {
  it("keeps a model's words as text", async () => {
    const text = `</style><img src=x>"'&`;
    const sample = {
      product: text,
      headline: text,
      action: text,
      field: text,
      things: text,
      examples: [text, text, text],
    };
    const page = previewPage([await resolveDirection({ ...calm, name: text, why: text, sample })], { nonce: 'n' });
    assert.doesNotMatch(page, /<img|x>"/);
    assert.match(page, /&#60;img src=x&#62;&#34;&#39;&#38;/);
  });

  it('has no script or button outside the editor, and loads nothing', async () => {
    const page = previewPage(await Promise.all(DIRECTIONS.map(resolveDirection)));
    assert.doesNotMatch(page, /<script|<button|url\(|src=|href=/);
    for (const state of ['Loading', 'Empty', 'Error', 'Partial', 'Complete'])
      assert.equal(page.split(`>${state}<`).length - 1, 3, state);
  });

  it('uses only tokens that it defines, for each entry of the catalogue', async () => {
    for (const entry of await entriesOf()) {
      const example = await exampleOf(entry);
      const page = entryPage(entry, example);
      assert.doesNotMatch(page, /undefined|NaN|\[object/, entry.id);
      if (entry.kind !== 'style') continue;
      for (const [, name] of page.matchAll(/var\((--(?!vscode)[\w-]+)/g)) assert.ok(page.includes(`${name}:`), name);
    }
  });
});
