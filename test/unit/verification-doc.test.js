import assert from 'node:assert/strict';
import { checksInDoc, commandsInDoc } from '../../src/checks/verification-doc.ts';
import { fc } from '../support/properties.js';

const block = (language, ...lines) => ['```' + language, ...lines, '```', ''].join('\n');
const named = (markdown) =>
  commandsInDoc(markdown).map(
    ({ line, folder, command, isRunnable }) => `${line} ${folder}> ${command}${isRunnable ? '' : ' (no)'}`,
  );

describe('the commands of VERIFICATION.md', () => {
  it('come with their folder, line and kind', () => {
    const doc = `# Checks\nRun \`npm run lint\` on \`src/a.js\`, with \`npm\`.\n${block('sh', '# API', 'cd 결제', 'pytest \\', '  -q # quiet', 'smoke "a #1"')}`;
    assert.deepEqual(commandsInDoc(doc), [
      { command: 'npm run lint', folder: '', line: 2, kind: 'lint', isRunnable: true },
      { command: 'pytest -q', folder: '결제', line: 6, kind: 'test', isRunnable: true },
      { command: 'smoke "a #1"', folder: '결제', line: 8, kind: undefined, isRunnable: true },
    ]);
  });

  it('are not code in another language, nor sample output', () => {
    for (const [doc, expected] of [
      [block('yaml', 'npm test') + block('js', 'make (x)'), []],
      [block('console', '$ npm test', '> app@1.0.0 test', '> jest', 'make sure'), ['2 > npm test']],
      [block('', 'npm test', '', '> app@1.0.0 test', '> jest'), ['2 > npm test']],
      [block('', 'all good', 'src/a.js') + block('bash', 'ok  pkg 0.1s', '42 passing', 'PASS a.js'), []],
      [block('PowerShell', 'PS C:\\app> cd "my app\\api"', 'PS C:\\app> dotnet test'), ['3 my app/api> dotnet test']],
      [block('sh', 'export A=1', 'node <<EOF', 'go on', 'EOF'), ['3 > node <<EOF (no)']],
      [block('sh', 'for a in 1 2; do', 'jest $a', 'done', 'tsc'), ['3 > jest $a (no)', '5 > tsc']],
      ['1. First\n\n    make sure of it\n\n    Run `make a`\n- ```\n  tsc\n  ```', ['5 > make a', '7 > tsc']],
      [`${'>'.repeat(10_000)} \`make a\``, ['1 > make a']],
      ['<!-- `npm test` -->\n\n    make check', ['3 > make check']],
    ])
      assert.deepEqual(named(doc), expected, doc);
  });

  it('are runnable unless they never end, change things or are to be filled in', () => {
    const yes = `npm test -w api; npm test -- --watchAll=false; go test ./...; pytest tests/deploy; npm run format:check
      cargo fmt --check; npx vite build; curl -sf localhost:3000/health; git diff --exit-code; ./scripts/smoke.sh
      grep -r start src; npm run test:e2e; npx playwright test`;
    const no = `npm run dev; npm start; tsc -w; npm test -- -w; npx vite; python manage.py runserver; docker compose up -d
      npm run build && npm start; jest -u; npm ci; pip install -e .; cargo fmt; npm run db:migrate; npm publish
      make deploy; git push; rm -rf dist; npm run lint:fix; npm test > out.txt; pytest <파일>; jest path/to/a
      cd ../other && pytest; cd /srv && pytest`;
    for (const [commands, expected] of [
      [yes, true],
      [no, false],
    ])
      for (const command of commands.split(/; |\n +/))
        assert.equal(commandsInDoc(block('sh', command))[0].isRunnable, expected, command);
  });

  it('give the same checks however the doc was typed', () => {
    const typing = fc.record({
      end: fc.constantFrom('\n', '\r\n', '\r', '\n\n', ' \n'),
      top: fc.constantFrom('', '\ufeff', '# 검증\n\n', 'Checks\n======\n'),
      indent: fc.constantFrom('', '\t', '    ', '\u00a0'),
      bullet: fc.constantFrom('- ', '* ', '+ [X] ', '1. ', '-\t'),
      fence: fc.constantFrom(undefined, 'sh', 'BASH', 'text', ''),
      prompt: fc.constantFrom('', '$ '),
    });
    const commands = ['npm run dev', 'npm test', 'npm test -- a.js', 'cd api && pytest', 'npx eslint --fix .'];
    fc.assert(
      fc.property(typing, ({ end, top, indent, bullet, fence, prompt }) => {
        const lines =
          fence === undefined
            ? commands.map((line) => `${bullet}\`${prompt}${line}\``)
            : block(fence, ...commands.map((line) => prompt + line)).split('\n');
        assert.deepEqual(checksInDoc(top + lines.map((line) => indent + line).join(end)), [
          { kind: 'test', command: ['npm', 'test'], folder: '' },
          { kind: 'test', command: ['pytest'], folder: 'api' },
        ]);
      }),
    );
  });
});
