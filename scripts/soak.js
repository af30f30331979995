import { prepare, tool } from './lib/prepare.js';

prepare();
tool('mocha', 'test/soak/soak.test.js');
