import { packageExtension, prepare } from './lib/prepare.js';

prepare();
packageExtension();
// Some benchmarks call the source itself.
(await import('tsx/esm/api')).register();
const { runBenchmarks } = await import('../test/bench/index.js');
await runBenchmarks(process.argv.slice(2));
