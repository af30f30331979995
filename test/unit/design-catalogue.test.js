import assert from 'node:assert/strict';
import { differenceEuclidean, oklch, wcagContrast } from 'culori';
import { MODES, paletteSchema } from '../../src/core/design.ts';
import { describeEntry, entriesOf, searchCatalogue } from '../../src/design/catalogue.ts';
import { colorsOf } from '../../src/design/palette.ts';
import { fc } from '../support/properties.js';

const TEXTS = ['text', 'text-muted', 'primary-text', 'accent-text', 'success', 'warning', 'danger'];

function weakPairs(recipe) {
  return MODES.flatMap((mode) => {
    const colors = colorsOf(recipe, mode);
    const roles = Object.keys(colors);
    const grounds = roles.filter((role) => /^(background|surface)|-soft$/.test(role));
    const pairs = [
      ...grounds.flatMap((ground) => TEXTS.map((text) => [text, ground, 4.5])),
      ...grounds.flatMap((ground) => ['border-control', 'focus'].map((edge) => [edge, ground, 3])),
      ...roles.filter((role) => role.startsWith('on-')).map((role) => [role, role.slice(3), 4.5]),
      ['on-primary', 'primary-hover', 4.5],
    ];
    assert.equal(pairs.length, 77);
    return pairs
      .filter(([one, other, least]) => !(wcagContrast(colors[one], colors[other]) >= least))
      .map(([one, other]) => `${recipe.seed} ${mode}: ${one} on ${other}`);
  });
}

const idsFor = async (query, options) => (await searchCatalogue(query, options)).map(({ id }) => id);

describe('the design catalogue', () => {
  it('has enough of each kind, and says nothing twice', async () => {
    for (const [kind, least] of Object.entries({ style: 50, palette: 161, fonts: 57, guideline: 99 }))
      assert.ok((await entriesOf(kind)).length >= least, kind);
    const all = await entriesOf();
    for (const field of ['id', 'name', 'suits', 'avoid', 'look', 'rule', 'rules', 'why', 'seed']) {
      const values = all.flatMap((entry) => entry[field] ?? []);
      assert.deepEqual(
        values.filter((value, index) => values.indexOf(value) !== index),
        [],
      );
    }
  });

  it('draws each style differently, with companions that exist', async () => {
    const styles = await entriesOf('style');
    const kindOf = new Map((await entriesOf()).map(({ id, kind }) => [id, kind]));
    assert.equal(new Set(styles.map(({ shape, page }) => JSON.stringify([shape, page]))).size, styles.length);
    for (const style of styles)
      assert.deepEqual(
        style.with.map((id) => kindOf.get(id)),
        ['palette', 'fonts'],
        style.id,
      );
  });

  it('has no two palettes of the same rule whose seeds look the same', async () => {
    const palettes = await entriesOf('palette');
    const twins = palettes.flatMap((one, index) =>
      palettes
        .slice(index + 1)
        .filter(({ harmony, neutral }) => harmony === one.harmony && neutral === one.neutral)
        .filter(({ seed }) => differenceEuclidean('oklab')(seed, one.seed) < 0.03)
        .map(({ id }) => `${one.id} ${id}`),
    );
    assert.deepEqual(twins, []);
  });

  it('names an open licence for each font, and ends each stack in a generic family', async () => {
    for (const { heading, body, mono } of await entriesOf('fonts'))
      for (const { family, licence, stack } of [heading, body, mono]) {
        assert.equal(licence, 'OFL-1.1', family);
        assert.match(stack.at(-1), /^(serif|sans-serif|monospace|cursive)$/, family);
      }
  });

  it('describes each entry in one short line that starts with its id', async () => {
    for (const entry of await entriesOf()) assert.match(describeEntry(entry), new RegExp(`^${entry.id}: .{40,400}$`));
  });

  it('finds entries by product, topic, a slip or a start, but not by what they are to avoid', async () => {
    assert.equal((await idsFor('lab results for clinicians', { kind: 'style' }))[0], 'clinical');
    assert.equal((await idsFor('Bookkeeping', { kind: 'palette' }))[0], 'ledger-green');
    assert.deepEqual(await idsFor('japanse', { kind: 'fonts' }), ['noto-japanese']);
    assert.ok((await idsFor('passw', { limit: 2 })).includes('passwords'));
    assert.deepEqual(await idsFor('gray colors'), await idsFor('grey colour'));
    assert.deepEqual(await idsFor('grief', { kind: 'style' }), []);
    assert.ok(!(await idsFor('banking')).includes('cocoa'));
    assert.ok((await idsFor('kids', { kind: 'style' })).includes('clay-toy'));
    assert.equal((await idsFor(' Search '))[0], 'search');
    assert.deepEqual(await idsFor('', { kind: 'fonts', limit: 2 }), ['inter-alone', 'geist-alone']);
  });

  it('takes any query', () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('constructor', '__proto__')),
        async (query) => (await searchCatalogue(query, { kind: 'style' })).every(({ kind }) => kind === 'style'),
      ),
    ));
});

describe('a palette', () => {
  it('has 4.5:1 for each text pair and 3:1 for edges, in light and dark, throughout the catalogue', async () => {
    assert.deepEqual((await entriesOf('palette')).flatMap(weakPairs), []);
  });

  it('has the same for any seed, which stays the primary colour', () => {
    const channel = fc.oneof(fc.nat(255), fc.constantFrom(0, 119, 255));
    const recipes = fc.record({
      seed: fc.tuple(channel, channel, channel).map((bytes) => `#${Buffer.from(bytes).toString('hex')}`),
      harmony: fc.constantFrom(...paletteSchema.shape.harmony.options),
      neutral: fc.constantFrom(...paletteSchema.shape.neutral.options),
    });
    fc.assert(
      fc.property(recipes, (recipe) => {
        const light = colorsOf(recipe, 'light');
        assert.deepEqual(weakPairs(recipe), []);
        assert.equal(light.primary, recipe.seed);
        assert.notEqual(light['primary-hover'], light.primary);
      }),
    );
  });

  it('turns its accent round the hue circle by its harmony rule', () => {
    const seed = '#1a5fa8';
    for (const [harmony, turn] of Object.entries({ analogous: 320, complementary: 180, split: 150, triadic: 120 })) {
      const { accent } = colorsOf({ seed, harmony, neutral: 'pure' }, 'light');
      assert.ok(Math.abs(((oklch(accent).h - oklch(seed).h + 360) % 360) - turn) < 3, harmony);
    }
  });
});
