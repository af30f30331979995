import type { Command } from 'commander';
import type { Define } from './define';

export function addLearningCommands(define: Define, program: Command): void {
  void define;
  void program;
}
