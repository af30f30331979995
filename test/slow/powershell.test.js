import assert from 'node:assert/strict';
import which from 'which';
import { report } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const isThere = which.sync('pwsh', { nothrow: true });
const powerShell = (command) => ({ tools: [{ name: 'PowerShell', input: { command } }] });

(isThere ? describe : describe.skip)(`a session with PowerShell${isThere ? '' : ' (skipped: no pwsh)'}`, () => {
  it("has its commands judged as PowerShell, and run without the model's key", async () => {
    const world = await createWorld({
      files: { 'key.cjs': "console.log('The key is', process.env.ANTHROPIC_API_KEY);" },
    });
    const dotnet = Object.entries(process.env).filter(([name]) => name.startsWith('DOTNET_'));
    const env = {
      ...world.env,
      ...Object.fromEntries(dotnet),
      CLAUDE_CODE_USE_POWERSHELL_TOOL: '1',
      POWERSHELL_TELEMETRY_OPTOUT: '1',
    };
    const commands = ['node key.cjs', "'a' | Set-Content a.md", `'a' | Set-Content '${world.project}/a.md'`];
    const task = await world.run([...commands.map(powerShell), report()], ['--yes'], { env });
    assert.match(world.requests[1].latest, /The key is undefined/);
    assert.deepEqual([task.files.map((file) => file.path), world.has('a.md')], [['a.md'], false]);
    assert.match(task.refusals.map(({ reason }) => reason).join(), /^It writes to \S.* outside the task's worktree\.$/);
  });
});
