import type { Handler, Parts } from './command-parts';

export function guardCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
