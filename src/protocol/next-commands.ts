import type { TaskView } from './task-view';

/** The commands that take a task further. */
export function nextCommands({ id, question, poll, decisions, files }: TaskView): string[] {
  if (poll)
    return [
      `mpl answer ${id} ${poll.questions.map(() => '<number or "your words">').join(' ')}`,
      `mpl resume ${id} --yes`,
    ];
  if (question)
    return [
      `mpl answer ${id} --allow`,
      ...(question.always ? [`mpl answer ${id} --always`] : []),
      `mpl answer ${id} --refuse`,
    ];
  if (decisions.includes('restack')) return [`mpl restack ${id}`, `mpl discard ${id}`];
  if (decisions.includes('edit')) return ['mpl autonext --yes', `mpl edit ${id} "new words"`, `mpl remove ${id}`];
  if (decisions.includes('recheck')) return [`mpl recheck ${id}`];
  if (decisions.includes('approve'))
    return [
      ...(files.length > 0 ? [`mpl show ${id} --diff`, `mpl try ${id}`] : []),
      `mpl approve ${id}`,
      `mpl reject ${id} -m "why"`,
    ];
  if (!decisions.includes('resume')) return decisions.map((decision) => `mpl ${decision} ${id}`);
  return [...(files.length > 0 ? [`mpl show ${id} --diff`] : []), `mpl resume ${id}`, `mpl discard ${id}`];
}
