// The commands that a task names, in its words, criteria and plan.
import { startsWithProgram } from '../../checks/command-kinds';
import { commandsInDoc } from '../../checks/verification-doc';
import type { TaskState } from '../../core/state';
import { MAX_ITEM_CHARACTERS } from '../../core/task';

export interface Mention {
  command: string;
  /** False for what may as well be code or plain words. */
  isSure: boolean;
}

const QUOTED = /`([^`\n]+)`|"([^"\n]+)"/g;
/** "Run make deploy, then…": the command ends where the sentence goes on. */
const AFTER_RUN =
  /\b(?:[Rr]un(?:ning)?|[Ee]xecute):? ([a-z.].{2,300}?)(?= (?:and|then|to|when|once|before|after|so|until|if|first|again)\b|[.,;:!?)]?$|[.,;:!?)] )/gm;
/** A program's name and its first argument. Words that are programs only by chance are left out. */
const LIKE_A_COMMAND =
  /^(?!(time|import|install|open|print|watch|write|see|look|last|host|service|as) )[a-z.][\w./+-]* +[^\s=]/;

export function commandsOfTask({ spec, plan }: Pick<TaskState, 'spec' | 'plan'>): Mention[] {
  const phases = plan?.plan.phases ?? [];
  const criteria = phases.flatMap(({ acceptance, keeps }) => [...acceptance, ...keeps]);
  const given = criteria.flatMap((one) => (typeof one === 'object' && 'command' in one ? [one.command] : []));
  const texts = [
    spec.prompt,
    ...spec.acceptance,
    ...(plan?.plan.criteria ?? []),
    ...criteria.filter((one) => typeof one === 'string'),
    ...phases.flatMap(({ contract, todos = [] }) => [contract, ...todos.map((todo) => todo.do)]),
  ];
  return [
    ...[...spec.verification, ...given].map((command) => ({ command, isSure: true })),
    ...texts.flatMap(commandsInText),
  ];
}

export function commandsInText(text: string): Mention[] {
  const sure = new Set(/[`~]|^( {4}|\t)/m.test(text) ? commandsInDoc(text).map(({ command }) => command) : []);
  // Blocks are read above, where their language is known.
  const prose = text
    .split(/^[ \t]*(?:```|~~~).*$/m)
    .filter((_, index) => index % 2 === 0)
    .join('\n');
  const possible = [
    ...Array.from(
      prose.matchAll(QUOTED),
      ([, code, quoted]) => code ?? (startsWithProgram(quoted ?? '') ? quoted : '') ?? '',
    ),
    ...Array.from(prose.matchAll(AFTER_RUN), ([, words = '']) => words).filter((words) => !words.includes('`')),
  ].map((words) => words.trim().replace(/^\$ /, ''));
  return [...new Set([...sure, ...possible.filter((words) => LIKE_A_COMMAND.test(words))])]
    .filter((command) => command !== '' && command.length <= MAX_ITEM_CHARACTERS)
    .map((command) => ({ command, isSure: sure.has(command) }));
}
