// The projects for which MPL brings or finds a language server by itself.
import type { SourceTree } from './source-tree';

export const PYRIGHT = 'pyright-langserver';

export function hasTypeScript({ files }: SourceTree): boolean {
  return [...files].some((file) => /(^|\/)[tj]sconfig\.json$/.test(file));
}

export function hasPython({ files }: SourceTree): boolean {
  return [...files].some((file) => file.endsWith('.py'));
}
