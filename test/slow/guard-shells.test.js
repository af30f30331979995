// The guard's readers against the shells themselves. A line can hold only `echo`, `cat`, punctuation with no path in
// it, and `zap`, which stands for a program that the guard does not know. bash runs in a scratch folder.
import assert from 'node:assert/strict';
import { execaSync } from 'execa';
import which from 'which';
import { createSite } from '../support/guard-site.js';
import { fc } from '../support/properties.js';

const LINES = Number(process.env.MPL_GUARD_LINES ?? 20_000);
const COMMON = ['zap', 'zap', ' ', ' ', 'a', '\n', ...'\'"`$(){};|#=\\', '$(', '&&', '$a', 'echo '];
const SHELLS = {
  bash: {
    starts: ['', 'echo ', 'a=', 'cat <<a\n', 'echo "', '[[ ', 'echo ${a'],
    units: [
      ...COMMON,
      '${a:-',
      '$((',
      '))',
      '<(',
      '<<a',
      '\na\n',
      "$'",
      ' ]]',
      '[',
      ']',
      '!',
      '\\\n',
      'eval ',
      '$(zap)',
      '`zap`',
    ],
    /** Those of some lines in which the shell would run `zap`. */
    zapping: (lines, cwd) =>
      lines.filter((line) =>
        execaSync('bash', ['-c', `zap() { printf 'ZAP%s' PED >&9; }; exec 9>&1; eval "$0"`, line], {
          cwd,
          input: '',
          reject: false,
          timeout: 2000,
        }).stdout.includes('ZAPPED'),
      ),
  },
  powershell: {
    program: 'pwsh',
    starts: ['', 'if (1) ', 'echo ', '$a = ', 'echo "', 'echo a', 'echo -a', 'echo @"\n'],
    units: [
      ...COMMON,
      '&',
      '@(',
      '@{',
      '<#',
      '#>',
      '@"\n',
      '\n"@',
      "@'\n",
      "\n'@",
      '`\n',
      ',',
      '-a',
      ':',
      '$(zap)',
      '(zap)',
      ';zap',
    ],
    // PowerShell only parses them.
    zapping: (lines, cwd) =>
      JSON.parse(
        execaSync(
          'pwsh',
          [
            '-NoProfile',
            '-Command',
            `ConvertTo-Json @(([Console]::In.ReadToEnd() | ConvertFrom-Json) | Where-Object {
          $errors = $null
          $tree = [Management.Automation.Language.Parser]::ParseInput($_, [ref]$null, [ref]$errors)
          !$errors -and $tree.Find({ $args[0] -is [Management.Automation.Language.CommandAst] -and $args[0].GetCommandName() -eq 'zap' }, $true)
        })`,
          ],
          {
            cwd,
            input: JSON.stringify(lines),
            env: { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
          },
        ).stdout,
      ),
  },
};

describe("the guard's readers", () => {
  for (const [shell, { program = shell, starts, units, zapping }] of Object.entries(SHELLS)) {
    const isThere = which.sync(program, { nothrow: true });
    (isThere ? it : it.skip)(
      `miss no command that ${shell} finds${isThere ? '' : ` (skipped: no ${program})`}`,
      async () => {
        const site = createSite();
        const line = fc.tuple(fc.constantFrom(...starts), fc.array(fc.constantFrom(...units), { maxLength: 9 }));
        const allowed = [];
        for (const command of new Set(fc.sample(line, LINES).map(([start, rest]) => start + rest.join(''))))
          if (command.includes('zap') && (await site.judge({ kind: 'command', command, shell })).decision === 'allow')
            allowed.push(command);
        try {
          assert.ok(allowed.length > 100);
          assert.deepEqual(zapping([...allowed, 'echo $(zap)'], site.worktree), ['echo $(zap)']);
        } finally {
          site.close();
        }
      },
    );
  }
});
