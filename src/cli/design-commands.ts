import type { Define } from './define';

export function addDesignCommands(define: Define): void {
  void define;
}
