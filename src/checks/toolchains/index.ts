import type { Toolchain } from '../toolchain';
import { go } from './go';
import { java } from './java';
import { node } from './node';
import { python } from './python';
import { rust } from './rust';

export const TOOLCHAINS: Toolchain[] = [node, python, go, rust, java];
