// Writes each of node:test's results as a line of JSON. Another reporter prints the log.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { Transform } from 'node:stream';
import { fileURLToPath } from 'node:url';

const { reports } = globalThis[Symbol.for('mpl.run')] ?? JSON.parse(process.env.MPL_NODE_RUN ?? '{}');
const report = reports && path.join(reports, `${Date.now()}-${randomUUID()}.tests.jsonl`);
const names = [];
const printed = new Map();
let latestFile;

if (report) appendFileSync(report, '');

export default new Transform({
  writableObjectMode: true,
  transform({ type, data }, _, done) {
    if (report) take(type, data);
    done();
  },
});

function take(type, { name, nesting, file: given, line, skip, todo, details, message }) {
  const file = given?.startsWith('file:') ? fileURLToPath(given) : (given ?? latestFile);
  latestFile = file;
  if (type === 'test:stderr')
    printed.set(path.resolve(file), `${printed.get(path.resolve(file)) ?? ''}${message}`.slice(-4000));
  if (type === 'test:start') names.splice(nesting, Infinity, name);
  if (type !== 'test:pass' && type !== 'test:fail') return;

  const error = details?.error;
  const isFile = nesting === 0 && file !== undefined && path.resolve(name) === path.resolve(file);
  const isSkipped = skip !== undefined || todo !== undefined;
  if (details?.type === 'suite' && !isSkipped && (!error || error.failureType === 'subtestsFailed')) return;
  const cause = error?.cause ?? error;
  const status = isSkipped ? 'skipped' : error && error.failureType !== 'subtestsFailed' ? 'failed' : 'passed';
  const said = error && ((isFile && printed.get(path.resolve(file))) || String(cause.stack ?? cause));
  appendFileSync(
    report,
    `${JSON.stringify({ file, line, names: isFile ? [] : [...names.slice(0, nesting), name], status, message: said })}\n`,
  );
}
