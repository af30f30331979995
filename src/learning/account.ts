// What the Compound role is told of a task.
import { describeFinding } from '../core/gates';
import { failuresIn } from '../core/setbacks';
import type { StepState, TaskState } from '../core/state';
import { excerpt, oneLine } from '../core/text';
import type { Redact } from './secrets';

const STORY_LINES = 30;
const FAILURES_A_STEP = 3;

export interface Account {
  task: string;
  files: string[];
  story: string[];
  discoveries: string[];
  rejection: string;
}

export function accountOf({ spec, work, steps, phases, stop, comments }: TaskState, redact: Redact): Account {
  const reasons =
    stop?.status === 'rejected'
      ? [stop.reason, ...comments.map(({ file, line, text }) => `${file}:${line}: ${text}`)]
      : [];
  const told = new Set<string>();
  const story = [...new Set(steps.flatMap((step) => tell(step, redact, told)))];
  const notes = phases.flatMap(({ name, notes: noted, strayFiles }) => [
    ...(noted ? [`${name}: ${noted}`] : []),
    ...(strayFiles.length > 0
      ? [`${name} also had to change ${strayFiles.join(', ')}, which its plan did not name.`]
      : []),
  ]);
  const half = STORY_LINES / 2;
  return {
    task: excerpt(redact(spec.prompt), 3000),
    files: work?.files.slice(0, 30).map(({ path }) => redact(path)) ?? [],
    story: [
      ...(story.length > STORY_LINES
        ? [...story.slice(0, half), '[some steps left out]', ...story.slice(-half)]
        : story),
      ...(stop?.status === 'failed' ? [`The task failed: ${oneLine(redact(stop.message), 500)}`] : []),
    ],
    discoveries: notes.slice(0, 10).map((text) => oneLine(redact(text), 600)),
    rejection: excerpt(redact(reasons.join('\n')), 3000),
  };
}

/** A failure that has been `told` already is only named. */
function tell(step: StepState, redact: Redact, told: Set<string>): string[] {
  const { record, phase, label = '', pass, fixLoop } = step;
  const where = [pass > 1 && `pass ${pass}`, phase && `phase ${phase}`].filter(Boolean).join(', ');
  const line = (text: string, limit: number): string => oneLine(redact(where ? `(${where}) ${text}` : text), limit);
  if (record?.kind === 'runner' || record?.kind === 'todo') {
    const { report } = record.result;
    return [line(`Runner, at "${label}": ${report ? `${report.summary} ${report.notes}` : 'no valid report'}`, 600)];
  }
  const when = fixLoop > 0 ? ` after fix ${fixLoop}` : '';
  const failures = failuresIn(step).slice(0, FAILURES_A_STEP);
  if (failures.length > 0)
    return failures.map((failure) => {
      const whole = `${describeFinding(failure)} ${failure.detail ?? failure.after ?? ''}`;
      const text = told.has(whole)
        ? `Failed in the same way${when}: ${describeFinding(failure)}`
        : `Failed${when}: ${whole}`;
      told.add(whole);
      return line(text, 700);
    });
  return record?.kind === 'gates' || record?.kind === 'join' ? [line(`The checks passed${when}.`, 200)] : [];
}
