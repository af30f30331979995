// The commands of VERIFICATION.md. The gates run those that it lists, so each is tried before it is written.
import * as z from 'zod';
import { findBreakage } from '../checks/broken-environment';
import { readCommandLine } from '../checks/config';
import { checksInDoc } from '../checks/verification-doc';
import { MplError } from '../core/errors';
import { describeCommand, type Check } from '../core/gates';
import type { Ruling } from '../core/guard';
import type { CommandTrial } from '../core/planning';
import { succeeded, WHOLE_SUITE, type Observation } from '../core/results';
import { fenced, oneLine } from '../core/text';
import { judge } from '../guard/guard';
import type { ProposedCommand, ProposedSection } from '../roles/planner';
import { hashOf } from '../system/files';
import type { Studio } from './studio';

export const COMMAND_HEADINGS = { working: 'Commands', failing: 'Commands that do not work yet' };

const SERVER_SECONDS = 8;
const LONGEST_SECONDS = 600;
const HOLD_BACK = { label: 'Do not run it', description: 'It is listed as untried, and no gate uses it.' };
const RUN = { label: 'Run it', description: 'In a throwaway copy of the project.' };
const trialsSchema = z.array(
  z.object({ command: z.string(), purpose: z.string(), works: z.boolean(), remark: z.string() }),
);

export function commandLineOf(check: Check): string {
  return (check.folder && `cd ${check.folder} && `) + describeCommand({ ...check, folder: '' });
}

/** A model wrote it, so it needs what a session's own command would. */
export function rulingOn({ repository: { root }, checks, secretFiles }: Studio, command: string): Promise<Ruling> {
  return judge({ kind: 'command', command }, { worktree: root, cwd: root, checks, secretFiles, submodules: [] });
}

export function tryCommands(studio: Studio, proposed: ProposedCommand[]): Promise<CommandTrial[]> {
  const commands = withProjectChecks(studio, proposed);
  return studio.once(['commands', hashOf(commands)], trialsSchema, async () => {
    const refusals = new Map<string, string | undefined>();
    for (const { command } of commands) refusals.set(command, await refusalOf(studio, command));
    const allowed = commands.filter(({ command }) => refusals.get(command) === undefined);
    const observations = await studio.tryOut(allowed.map(asCheck)).catch((error: unknown) => {
      if (!(error instanceof MplError)) throw error;
      for (const { command } of allowed) refusals.set(command, oneLine(error.message, 200));
      return [];
    });
    return commands.map((given) => {
      const observation = observations[allowed.indexOf(given)];
      const outcome = observation
        ? outcomeOf(given, observation)
        : { works: false, remark: `not run: ${refusals.get(given.command)}` };
      return { command: given.command, purpose: given.purpose, ...outcome };
    });
  });
}

/** One that does not work stands in a log's block, where it is never taken for a check. */
export function commandSections({ checks }: Studio, trials: CommandTrial[]): ProposedSection[] {
  // The doc's checks of a kind take the place of all others, so a check of the project's stays beside them even if it fails.
  const kinds = trials.flatMap(({ command, works }) => (works ? (checkOf(command)?.kind ?? []) : []));
  const isListed = ({ command, works }: CommandTrial): boolean =>
    works || checks.some((check) => kinds.includes(check.kind) && spelling(commandLineOf(check)) === spelling(command));

  const working = trials.filter(isListed).map(({ command, purpose }) => `# ${oneLine(purpose, 120)}\n${command}`);
  const failing = trials
    .filter((trial) => !isListed(trial))
    .map(({ command, purpose, remark }) => `${oneLine(purpose, 120)}: ${command}\n  (${remark})`);
  return [
    { doc: 'VERIFICATION.md', heading: COMMAND_HEADINGS.working, text: block('sh', working) },
    { doc: 'VERIFICATION.md', heading: COMMAND_HEADINGS.failing, text: block('log', failing) },
  ];
}

/** The doc's commands take the place of those that MPL detects, so leaving one of those out would weaken the gates. */
function withProjectChecks({ checks }: Studio, proposed: ProposedCommand[]): ProposedCommand[] {
  const own = checks
    .filter(({ kind }) => kind !== 'setup')
    .map((check) => ({
      command: commandLineOf(check),
      purpose: `The project's ${check.kind} check`,
      keepsRunning: false,
    }));
  const all = [...proposed, ...own];
  return all.filter(
    (command, index) => all.findIndex((other) => spelling(other.command) === spelling(command.command)) === index,
  );
}

async function refusalOf(studio: Studio, command: string): Promise<string | undefined> {
  if (studio.checks.some((check) => commandLineOf(check) === command)) return undefined;
  const { decision, reason } = await rulingOn(studio, command);
  if (decision !== 'ask') return decision === 'deny' ? oneLine(reason, 200) : undefined;
  const questions = [
    { text: `The planner would check the project with: ${command}\n${reason}`, options: [HOLD_BACK, RUN] },
  ];
  const { answers } = await studio.ask({ path: ['allow', hashOf(command)], title: 'Try a command', questions });
  return answers[0] === RUN.label ? undefined : oneLine(reason, 200);
}

function asCheck({ command, keepsRunning }: ProposedCommand): Check {
  const check = keepsRunning ? undefined : checkOf(command);
  return {
    ...(check ?? { kind: 'constraint', folder: '', ...readCommandLine(command) }),
    timeoutSeconds: keepsRunning ? SERVER_SECONDS : LONGEST_SECONDS,
  };
}

function outcomeOf(
  { keepsRunning }: ProposedCommand,
  observation: Observation,
): Pick<CommandTrial, 'works' | 'remark'> {
  const { timedOut, exitCode, output, problems, tests } = observation;
  if (timedOut)
    return keepsRunning
      ? { works: true, remark: `still running after ${SERVER_SECONDS} s` }
      : { works: false, remark: `did not end in ${LONGEST_SECONDS} s` };
  if (succeeded(observation)) return { works: true, remark: 'passes' };
  // The gates compare with a baseline, so a check that finds faults does its job.
  if (problems.some(({ file }) => file) || tests?.some(({ name }) => name !== WHOLE_SUITE))
    return { works: true, remark: 'runs, and reports failures' };
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  const cause =
    findBreakage(observation)?.line ??
    lines.find((line) => /missing|could not|cannot|no such|not found/i.test(line)) ??
    lines.at(-1);
  return { works: false, remark: oneLine(`exit code ${exitCode}${cause ? `: ${cause}` : ''}`, 200) };
}

function block(language: string, lines: string[]): string {
  return lines.length > 0 ? fenced(lines.join('\n')).replace('\n', `${language}\n`) : '';
}

function checkOf(command: string): Check | undefined {
  return checksInDoc(block('sh', [command]))[0];
}

function spelling(command: string): string {
  return command.replace(/\s+/g, ' ').replace(/\b(npm|pnpm|yarn) run /, '$1 ');
}
