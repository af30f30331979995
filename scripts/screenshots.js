// Takes the pictures in the docs, from the real editor. With --all it adds more states and themes, in out/.
import { packageExtension, prepare } from './lib/prepare.js';

prepare();
packageExtension();
const { takeScreenshots } = await import('./lib/screenshots.js');
await takeScreenshots(process.argv.includes('--all'));
