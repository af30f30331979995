// Runs inside the editor's extension host, on the desktop and in code-server alike.
import { writeFileSync } from 'node:fs';
import { Mocha } from 'mocha';
import { describeCommands } from './commands.js';

export async function run() {
  const mocha = new Mocha({ timeout: 90_000, reporter: 'base' });
  mocha.suite.emit('pre-require', globalThis, 'commands.js', mocha);
  describeCommands();
  const results = [];
  await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on('pass', (test) => results.push({ title: test.fullTitle() }))
      .on('fail', (test, error) => results.push({ title: test.fullTitle(), error: error.stack })),
  );
  // A host that is killed reports success, so only this file counts.
  writeFileSync(process.env.MPL_SUITE_RESULTS, JSON.stringify({ total: mocha.suite.total(), results }));
}
