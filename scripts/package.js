import { packageExtension, prepare } from './lib/prepare.js';

prepare();
packageExtension();
