import type { Handler, Parts } from './command-parts';

export function foundationCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
