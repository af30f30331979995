import type { Define } from './define';

export function addDoctorCommands(define: Define): void {
  void define;
}
