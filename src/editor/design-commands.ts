import type { Handler, Parts } from './command-parts';

export function designCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
