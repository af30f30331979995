import { packageExtension, prepare } from './lib/prepare.js';

prepare();
packageExtension();
const { runBenchmarks } = await import('../test/bench/index.js');
await runBenchmarks(process.argv.slice(2));
