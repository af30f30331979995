import type { Handler, Parts } from './command-parts';

export function importCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
