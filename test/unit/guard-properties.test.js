// What holds for any line. The guard is only asked for its decision.
import assert from 'node:assert/strict';
import { execaSync } from 'execa';
import { BASH, POWERSHELL } from '../support/guard-lines.js';
import { createSite } from '../support/guard-site.js';
import { fc } from '../support/properties.js';

const all = (kinds) => Object.values(kinds).flat();
const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
/** Lines that leave the folder, the links and the variables as they were, and that another line can follow. */
const isSelfContained = (line) => !/<<|#|cd|pushd|=|exit|ln /.test(line);
const NESTINGS = [
  (line) => `(${line})`,
  (line) => `{ ${line}; }`,
  (line) => `echo "$( ${line})"`,
  (line) => `cat <( ${line})`,
  (line) => `if true; then ${line}; fi`,
  (line) => `for n in 1 2; do ${line}; done`,
  (line) => `cat <<E\n$( ${line})\nE\nls`,
  (line) => `bash -c ${quote(line)}`,
  (line) => `eval ${quote(line)}`,
  (line) => `timeout 5 env A=1 sh -c ${quote(line)}`,
];

describe("the guard's command reader", () => {
  let site;
  before(() => (site = createSite()));
  after(() => site.close());
  const decide = async (command, shell) => (await site.judge({ kind: 'command', command, shell })).decision;
  const from = (kinds) => fc.constantFrom(...all(kinds).filter(isSelfContained));
  const cutOff = (decisions) =>
    fc
      .tuple(fc.constantFrom(...Object.values(decisions).flatMap(all)), fc.nat(60))
      .map(([line, end]) => line.slice(0, end));
  const noise = fc.string({
    unit: fc.constantFrom(...'a \'"\\$`(){}[]<>|&;*~./=#@\n\0é\uE000', 'cat ', 'cd ', 'rm ', 'sh -c ', 'git '),
    size: 'medium',
  });

  for (const decision of ['allow', 'deny'])
    it(`still says ${decision} however a line is nested among harmless ones`, () => {
      const joiner = fc.constantFrom('; ', ' && ', ' || ', '\n', ' & ');
      const nestings = fc.array(fc.constantFrom(...NESTINGS), { maxLength: 3 });
      return fc.assert(
        fc.asyncProperty(from(BASH.allow), joiner, from(BASH[decision]), nestings, async (first, join, line, ways) => {
          // Neither shell reads `((` or one here-document inside another of the same name as nesting.
          const nested = [...new Set(ways)].reduce((inner, nest) => nest(inner), line);
          assert.equal(await decide(first + join + nested), decision, first + join + nested);
        }),
      );
    });

  it('never allows a line that holds one which it would ask about', () =>
    fc.assert(
      fc.asyncProperty(from(BASH.allow), from(BASH.ask), fc.constantFrom(...NESTINGS), async (first, line, nest) =>
        assert.notEqual(await decide(`${first}; ${nest(line)}`), 'allow'),
      ),
    ));

  for (const [shell, decisions] of Object.entries({ bash: BASH, powershell: POWERSHELL }))
    it(`gives a decision and a reason for any ${shell} text, whole or cut off`, () =>
      fc.assert(
        fc.asyncProperty(fc.oneof(noise, cutOff(decisions)), async (command) => {
          const { decision, reason } = await site.judge({ kind: 'command', command, shell });
          assert.ok(decision in BASH && reason !== '');
        }),
      ));

  it('never allows what bash itself cannot parse', async function () {
    // With -n, bash reads its input and runs none of it.
    const parses = (input) => execaSync('bash', ['-n'], { input, reject: false, cwd: site.scratch }).exitCode === 0;
    if (!parses('ls')) this.skip();
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(noise, cutOff({ allow: BASH.allow })),
        async (line) => (await decide(line)) !== 'allow' || parses(line),
      ),
    );
  });

  it('never allows PowerShell with a quote or a bracket left open', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...all(POWERSHELL.allow)),
        fc.constantFrom(...'"\'({', '$(', '@('),
        async (line, opening) => assert.notEqual(await decide(`${line}; echo ${opening}a`, 'powershell'), 'allow'),
      ),
    ));

  it('asks, and soon, about a line that is too long or too involved to follow', async function () {
    this.timeout(20_000);
    for (const line of [
      `echo ${'a '.repeat(60_000)}`,
      `${'echo $('.repeat(2000)}${')'.repeat(2000)}`,
      `${'for a in 1x 2x 3x 4x; do '.repeat(30)}ls${'; done'.repeat(30)}`,
      `${'while true; do a=x$a; '.repeat(40)}rm $a${'; done'.repeat(40)}`,
      `a=xx; ${'a=$a$a; '.repeat(60)}rm $a`,
      `rm ${'{a,b}'.repeat(60)}`,
      `cat ${'*a'.repeat(40)}`,
      `cat ${'a/'.repeat(40_000)}`,
      `${'env '.repeat(20_000)}ls`,
      'a=\'eval "$a"\'; eval "$a"',
    ])
      assert.equal(await decide(line), 'ask', line.slice(0, 60));
    for (const line of [
      '('.repeat(50_000),
      "@'\n".repeat(5000),
      `$a ${'1'.repeat(50_000)}=`,
      `${'% { '.repeat(60)}$a += 1; odd`,
    ])
      assert.equal(await decide(line, 'powershell'), 'ask', line.slice(0, 60));
  });
});
