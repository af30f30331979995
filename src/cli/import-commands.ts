import type { Define } from './define';

export function addImportCommands(define: Define): void {
  void define;
}
