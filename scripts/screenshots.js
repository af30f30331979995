// Takes the pictures in the docs, from the real editor. With --all it adds more states and themes, in out/.
import { packageExtension, prepare } from './lib/prepare.js';

prepare();
packageExtension();
const { takeScreenshots } = await import('./lib/screenshots.js');
const { takeQueueScreenshots } = await import('./lib/queue-screenshots.js');
for (const take of [takeQueueScreenshots, takeScreenshots]) await take(process.argv.includes('--all'));
