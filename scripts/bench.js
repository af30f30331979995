import { prepare } from './lib/prepare.js';

prepare();
const { runBenchmarks } = await import('../test/bench/index.js');
await runBenchmarks(process.argv.slice(2));
