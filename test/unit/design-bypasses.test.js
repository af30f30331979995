import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { resolveDirection } from '../../src/design/directions.ts';
import { literalsIn } from '../../src/design/literals.ts';
import { tokenFiles } from '../../src/design/token-files.ts';
import { bypassesOf, guidelinesFor } from '../../src/design/ui-review.ts';
import { DIRECTIONS } from '../support/directions.js';
import { fc } from '../support/properties.js';

const DOCS = {
  'tokens/tokens.css': `:root {
    --color-primary: #1a5fa8; --color-surface: #fff; --color-on-primary: #fff; --color-text: #222222;
    --color-danger: rgb(200 30 30); /* --color-old: #ff0000; */
    --space-1: 8px; --space-2: 1rem; --text-sm: 14px; --radius-md: 6px; --control-height: 40px; --breakpoint-sm: 13px;
  }
  [data-theme='dark'] { --color-surface: #111111 }`,
};
const whole = (file, text) => ({
  file,
  text,
  added: text.split('\n').map((text, index) => ({ line: index + 1, text })),
});
const report = (file, text, docs = DOCS) =>
  bypassesOf([whole(file, text)], docs).map(
    ({ line, message }) => `${line}: ${message.replace(/^This [^:]*: |\.$/g, '')}`,
  );

describe('values that bypass the design tokens', () => {
  const reported = [
    ['a.css', 'a { color: #1A5FA8 }', '1: #1A5FA8 is --color-primary'],
    ['a.css', 'a {\r\n\tCOLOR : RED;\r\n}', '2: RED is nearest to --color-danger (rgb(200 30 30))'],
    ['a.css', 'a { background: white }', '1: white is --color-surface'],
    ['a.css', 'a { color: white }', '1: white is --color-on-primary'],
    ['a.css', 'a { color: #121212 }', '1: #121212 is nearest to --color-text (#222222)'],
    ['a.css', 'a { background: #111 }', '1: #111 is --color-surface'],
    ['a.css', 'a{padding:0 13px;margin:-.5rem}', '1: 13px is nearest to --space-2 (1rem); -.5rem is --space-1'],
    ['a.css', 'a { font: 13px/20px serif }', '1: 13px is nearest to --text-sm (14px)'],
    ['a.css', 'a { height: 40px; width: 300px }', '1: 40px is --control-height'],
    ['a.css', 'a {\n box-shadow:\n 0 0 2px\n rgb(34, 34, 34);\n}', '4: rgb(34, 34, 34) is --color-text'],
    ['a.css', '@media (min-width: 40px) { a:hover { gap: 8px } }', '1: 8px is --space-1'],
    ['a.css', ':root { --card-radius: 6px }', '1: 6px is --radius-md'],
    ['a.scss', '$brand: #1a5fa8; // not #fff', '1: #1a5fa8 is --color-primary'],
    ['a.sass', 'a\n  color: #222\n\n#add\n  top: 0', '2: #222 is --color-text'],
    ['a.html', '<input accept="image/*">\n<a style="color: #222" href="#add">#123</a>', '2: #222 is --color-text'],
    ['a.html', '<style>\np { background: white }\n</style>', '2: white is --color-surface'],
    ['a.vue', '<p class="md:p-[8px] text-[#222] w-[9px]">', '1: 8px is --space-1; #222 is --color-text'],
    [
      'a.tsx',
      "<p style={{ fontSize: 14, backgroundColor: 'white' }} />",
      '1: 14 is --text-sm; white is --color-surface',
    ],
    ['a.tsx', "const s = { color: on ? '#222' : '#1a5fa8' };", '1: #222 is --color-text; #1a5fa8 is --color-primary'],
    ['a.tsx', '<Icon fill={"#222"} />', '1: #222 is --color-text'],
    ['a.ts', 'styled.p`\n  margin: ${gap};\n  border-radius: 6px;\n`', '3: 6px is --radius-md'],
    ['a.js', "box.style.paddingTop = '8px';", '1: 8px is --space-1'],
    ['a.js', "const SERIES = [\n  '#1a5fa8',\n];", '2: #1a5fa8 is --color-primary'],
  ];
  for (const [file, text, expected] of reported)
    it(`reports ${JSON.stringify(text)}`, () => assert.deepEqual(report(file, text), [expected]));

  const passed = [
    ['a.css', '#add, a:hover #fade, .border:not(#bad) { margin: 0 auto; border: 1px solid var(--line, #ccc) }'],
    ['a.css', '/* was\n color: #f00; */ a { color: inherit; background: transparent; padding: 0px 2em 5% }'],
    ['a.css', 'a { background: url(red.png#fff); color: rgb(var(--ink) / 50%); fill: currentColor; content: "#fff" }'],
    ['a.css', '@media (min-width: 40px) and (height: 40px) { a { line-height: 20px; letter-spacing: 2px } }'],
    ['a.css', ':root { --color-primary: #1a5fa8; --space-1: 8px; --bold: 700; --font: "Archivo Black" }'],
    ['a.scss', 'a { color: $red; background: map.get($theme, blue); border-color: darken($tan, 5%) }'],
    ['a.html', '<!-- color: #f00; --><p>Background: see #123, 12px &#160;</p><a href="#c0ffee">red</a>'],
    ['a.html', '<svg width="40" viewBox="0 0 24 24"><path d="M12 2c5 0 8-3 8px" fill="url(#abc)"/></svg>'],
    ['a.tsx', '<Badge color="red" gap={8} sx={{ padding: 2 }}>Fixes #1234</Badge> // color: #f00'],
    ['a.js', "const apple = { color: 'red', order: '#123456', padding: 8 };\nconst el = $('#c0ffee');"],
    ['a.js', "const red = 1;\nlet color = red;\nlog('background: fixed in #123');\nconst o = {\n  color: red,\n};"],
    ['src/design-tokens.css', 'a { color: #f00 }'],
    ['.mpl/docs/tokens/more.css', 'a { color: #f00 }'],
    ['public/lib.min.css', 'a { color: #f00 }'],
  ];
  for (const [file, text] of passed)
    it(`passes over ${JSON.stringify(text)} in ${file}`, () => assert.deepEqual(report(file, text), []));

  it('looks only at added lines, and only for what the project has tokens for', () => {
    const change = whole('a.css', 'a { color: #f00 }\nb { color: #00f; font-size: 13px }');
    assert.deepEqual(
      bypassesOf([{ ...change, added: change.added.slice(1) }], DOCS).map(({ line }) => line),
      [2],
    );
    assert.deepEqual(bypassesOf([change], { 'DESIGN.md': '--color-a: #f00;' }), []);
    assert.deepEqual(bypassesOf([change], { 'tokens/a.css': ':root { --space-1: 8px }' }), []);
  });

  it('reads the tokens that MPL writes, from either file', async () => {
    const files = tokenFiles(await resolveDirection(DIRECTIONS[0]));
    const sheet = 'a { background: #4f46c8; gap: 12px; border: 3px solid }';
    const from = (...names) =>
      report('a.css', sheet, Object.fromEntries(names.map((name) => [`tokens/${name}`, files[name]])));
    assert.deepEqual(from(...Object.keys(files)), [
      '1: #4f46c8 is --color-primary; 12px is --space-3; 3px is nearest to --border-width (1px)',
    ]);
    assert.deepEqual(from('tokens.json'), [
      '1: #4f46c8 is light.color.primary; 12px is space.3; 3px is nearest to border.width (1px)',
    ]);
  });

  it('reads JSON as people write it, and says which file it cannot', () => {
    const json = '// ours\n{ "Brand": { "value": "#00f" }, "spacing": { "s": 4, "m": { "$value": "8px" }, }, }';
    assert.deepEqual(report('a.css', 'a { color: blue; gap: 4px 8px }', { 'tokens/ours.json': json }), [
      '1: blue is Brand; 4px is spacing.s; 8px is spacing.m',
    ]);
    const [{ message }] = bypassesOf([], { 'tokens/ours.json': '{\n"a" 1 }' });
    assert.match(message, /^The tokens in \.mpl\/docs\/tokens\/ours\.json were not used\. Line 2: \w/);
  });

  it("reads MPM's tokens", function () {
    if (!process.env.MPL_CONFORMANCE_DATA) this.skip();
    const css = readFileSync(path.join(process.env.MPL_CONFORMANCE_DATA, 'mpm/.mpm/docs/tokens/tokens.css'), 'utf8');
    const [note] = report('a.css', 'a { color: green; margin: 9px }', { 'tokens/tokens.css': css });
    assert.match(note, /green is nearest to --color-primary .*9px is nearest to --space-1/);
  });

  it('counts the lines past its limit', () => {
    const notes = bypassesOf([whole('a.css', 'a { color: #f00 }\n'.repeat(5000))], DOCS);
    assert.deepEqual([notes.length, notes.at(-1).message], [31, 'The design tokens are bypassed on 4970 more lines.']);
  });

  it('gives only values that are on the line that it names, whatever the text', () => {
    const parts = ['color', 'gap', 'style', ':', '=', ';', '{', '}', '"', "'", '\n', ' ', '/*', '*/', '(', ')'];
    const values = ['color: #f00', 'gap: 8px', 'color: rgb(', 'rgb(1 2 3)', 'color(a b)', '1px', '%', 'p-[9px]', '😀'];
    const texts = fc.array(fc.constantFrom(...parts, ...values), { size: 'medium' }).map((chosen) => chosen.join(''));
    fc.assert(
      fc.property(fc.constantFrom('a.css', 'a.tsx', 'a.html'), texts, (file, source) =>
        literalsIn(file, source).every(({ line, text }) => source.split('\n')[line - 1].includes(text.split(/\s/)[0])),
      ),
    );
  });
});

describe('the guidelines for a change', () => {
  it('are those that its added lines call for, within their budget', async () => {
    const form = '<form onsubmit="send()"><input type="password" placeholder="Password"></form>';
    const lines = await guidelinesFor([whole('a.html', form), whole('a.css', 'a:focus { outline: none }')]);
    for (const id of ['passwords', 'visible-labels', 'visible-focus'])
      assert.ok(
        lines.some((line) => line.startsWith(`${id}:`)),
        id,
      );
    assert.ok(lines.join('').length <= 1500);
    assert.deepEqual(await guidelinesFor([{ ...whole('a.html', form), added: [] }]), []);
  });
});
