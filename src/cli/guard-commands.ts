import type { Define } from './define';

export function addGuardCommands(define: Define): void {
  void define;
}
