import type { Handler, Parts } from './command-parts';

export function learningCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
