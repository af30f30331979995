// MPM: every task comes over as it stands, with the phases, the foundation docs and the feedback history.
import type { BatchTask } from '../../core/batch';
import type { Stop } from '../../core/journal';
import { MAX_ITEM_CHARACTERS } from '../../core/task';
import { oneLine } from '../../core/text';
import type { Feedback } from '../../store/feedback';
import { sectionsOf } from './json-files';
import { localTime, type MpmProject, type MpmTask } from './mpm-files';
import type { Item, Known, Place, Reading } from './source';

const STAGES = ['past', 'review', 'current', 'future'];
/** A task's commands run unasked, so only a plain call of the project's tests becomes one. */
const TEST_COMMAND =
  /^(?:(?:npm|pnpm|yarn|bun) (?:run )?test[\w:-]*|(?:python3? -m |uv run )?pytest|(?:go|cargo) test)(?<rest>(?: [\w./:-]+){0,6})$/;

export function readMpm(project: MpmProject, place: Place, known: Known): Reading {
  const { phases, markers, docs } = project;
  const goals = new Map(phases.flatMap((phase) => phase.goals.map(({ id, title }) => [id, { phase, title }] as const)));
  const notes = markers.length > 0 ? [`These are not tasks: ${oneLine(markers.join(', '), 300)}.`] : [];
  const [items, tasks, seen]: [Item[], BatchTask[], Set<string>] = [[], [], new Set()];
  const rank = ({ stage, created = '' }: MpmTask): string =>
    `${STAGES.indexOf(stage)}${stage === 'review' || stage === 'current' ? created : ''}`;
  for (const task of project.tasks.toSorted((one, other) => rank(one).localeCompare(rank(other)))) {
    const { id, goal: criterion, parent_goal: goalId } = task;
    const title = oneLine(task.title, 200);
    const skipped = seen.has(id) ? 'a second copy of a task' : undefined;
    seen.add(id);
    items.push({ kind: 'task', label: id, title, line: null, key: id, skipped });
    if (skipped || known.has(id)) continue;
    const goal = goals.get(`${goalId}`);
    if (goalId && !goal) notes.push(`"${title}" names a goal that is in no phase, so it has none here.`);
    const stop = stopOf(task);
    tasks.push({
      key: id,
      text: promptOf(
        task,
        title,
        goal ? `${goal.title} (${[goal.phase.name, goal.phase.description].filter(Boolean).join(': ')})` : '',
        place,
      ),
      goal: goal?.title,
      milestone: goal?.phase.name,
      after: [],
      acceptance: criterion ? [oneLine(criterion, MAX_ITEM_CHARACTERS)] : [],
      verification: commandIn(task.verification),
      createdAt: task.created,
      reached: stop && { stop, at: task.human_review?.at ?? task.day ?? task.created },
    });
  }
  const outline = phases.map(({ name, goals: own }) => ({ name, goals: own.map(({ title }) => title) }));
  return { items, tasks, notes, outline, docs, feedback: feedbackOf(project) };
}

function stopOf({ stage, status, human_review: review, agent_reviews: reviews }: MpmTask): Stop | undefined {
  if (stage === 'future' || stage === 'current') return undefined;
  const verdict = stage === 'past' ? (review?.verdict ?? status.toLowerCase()) : undefined;
  if (verdict === 'success') return { status: 'approved', commit: '' };
  if (verdict === 'rejected') return { status: 'rejected', reason: review?.comment ?? '', successor: '' };
  if (verdict === 'discard') return { status: 'discarded' };
  const last = reviews?.at(-1);
  const message = 'It was built in MPM, so MPL has no branch of it and has not checked it.';
  return {
    status: 'review',
    flags: [{ message, detail: last && `MPM's reviewer said "${last.verdict}": ${last.result}` }],
  };
}

function commandIn(verification: string): string[] {
  const command = verification.replace(/^`(.*)`$/, '$1');
  const rest = TEST_COMMAND.exec(command)?.groups?.rest;
  // Plain words after it make a sentence, as in "npm test passes".
  return rest !== undefined && /^$|^ (-|\S*[./]\S)/.test(rest) && !/ (and|then|should|pass\w*|to)\b|\w\.$/.test(rest)
    ? [command]
    : [];
}

function promptOf(task: MpmTask, title: string, goal: string, { shown }: Place): string {
  const { prompt, approach, verification, result, changes, memo, human_review: review } = task;
  return [
    title,
    prompt,
    ...sectionsOf({
      'Done when': task.goal,
      Approach: approach,
      'How to verify it': verification,
      'Reported in MPM': [result, changes, memo].filter(Boolean).join('\n'),
      'Said in review': review?.comment ?? '',
    }),
    `This is task ${task.id} of MPM, from ${shown}.${task.stage === 'current' ? ' It was under way there, so part of it may be written.' : ''}${goal && ` Its goal: ${goal}`}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Each entry is a heading such as "### [REJECTED] title", with a list under it. */
function feedbackOf({ history, tasks }: MpmProject): Feedback[] {
  const ids = new Map(tasks.toReversed().map(({ id, title }) => [title.toLowerCase(), id]));
  const [, ...entries] = history.replace(/\r\n?/g, '\n').split(/^[ \t]{0,3}#{1,6}[ \t]*(?=\[)/m);
  return entries.map((entry) => {
    const [heading = '', ...rest] = entry.split('\n').map((line) => line.trim().replace(/^[-*+]\s+/, ''));
    const [, kind = '', title = heading] = /^\[([^\]]*)\]\s*(.*)/.exec(heading) ?? [];
    const date = rest.find((line) => /^date:/i.test(line));
    const at = localTime((date ?? '').replace(/\D/g, '').padEnd(12, '0').slice(0, 12));
    return {
      at: at ?? '',
      task: ids.get(title.toLowerCase()) ?? '',
      title,
      kind: /reject/i.test(kind) ? 'rejected' : 'asked',
      lines: rest.filter((line) => line !== '' && (line !== date || !at)),
    };
  });
}
