// Writes each of mocha's results as a line of JSON the moment that it is known, and prints a plain log.
const { randomUUID } = require('node:crypto');
const { appendFileSync, writeSync } = require('node:fs');
const path = require('node:path');

module.exports = function MplReporter(runner, options) {
  const { reports, only } = JSON.parse(Buffer.from((options.reporterOption ?? options.reporterOptions).mpl, 'hex'));
  const report = path.join(reports, `${Date.now()}-${randomUUID()}.tests.jsonl`);
  appendFileSync(report, '');
  if (only) {
    for (const list of ['suites', 'tests'])
      runner.suite[list] = runner.suite[list].filter(({ file }) => only.includes(file));
  }
  const record = (status, mark) => (test, error) => {
    const message = error && String(error.stack ?? error.message ?? error);
    const file = test.file ?? test.parent?.file;
    appendFileSync(report, `${JSON.stringify({ file, names: test.titlePath(), status, message })}\n`);
    try {
      writeSync(1, `${mark} ${test.fullTitle()}\n${message ? `${message.replace(/^/gm, '    ')}\n` : ''}`);
    } catch {
      // A full pipe costs a line of the log, and no result.
    }
  };
  runner.on('pass', record('passed', '✔')).on('fail', record('failed', '✖')).on('pending', record('skipped', '-'));
};
