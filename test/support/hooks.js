import { closeWorlds } from './world.js';

export const mochaHooks = { afterEach: closeWorlds };
