import type { Define } from './define';

export function addPlanningCommands(define: Define): void {
  void define;
}
