import type { Handler, Parts } from './command-parts';
import { exportLearning, LearningPage } from './learning-page';
import { pickProject } from './pickers';

export function learningCommands(parts: Parts): Record<string, Handler> {
  const { projects, dashboard } = parts;
  return {
    async openLearning({ folder }) {
      const controller = await pickProject(projects, folder);
      if (controller) dashboard.reveal(new LearningPage(parts, controller));
    },
    async exportLearning({ folder, path }) {
      const controller = await pickProject(projects, folder);
      return controller && exportLearning(controller, path);
    },
  };
}
