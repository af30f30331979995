import type { Handler, Parts } from './command-parts';

export function doctorCommands(parts: Parts): Record<string, Handler> {
  void parts;
  return {};
}
