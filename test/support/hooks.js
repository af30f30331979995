import fc from 'fast-check';
import { closeWorlds } from './world.js';

fc.configureGlobal({ seed: 20270102, numRuns: 300 });

export const mochaHooks = { afterEach: closeWorlds };
