import { Command, CommanderError, Option } from 'commander';
import { messageOf } from '../core/errors';
import { printable } from '../core/text';
import type * as Actions from './actions';
import { EXIT } from './exit-codes';

declare const MPL_VERSION: string;

/** Resolves to the exit code. The engine is loaded only once the arguments are known to be good. */
export async function runCommandLine(args: string[]): Promise<number> {
  let exitCode: number = EXIT.done;
  const program = new Command('mpl')
    .description('Hands a task to Claude Code, checks the result itself, and keeps it for your review.')
    .version(MPL_VERSION)
    .option('--json', 'print one JSON value and nothing else on standard output')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText(
      'after',
      '\nExample:\n  mpl run "fix the null check in handleSubmit"\n  mpl show <id> --diff\n  mpl approve <id>',
    )
    .exitOverride();
  const command = (usage: string, description: string, name: keyof typeof Actions): Command =>
    program
      .command(usage)
      .description(description)
      .action(async function (this: Command) {
        const actions = await import('./actions');
        exitCode = await actions[name](this.args, this.optsWithGlobals());
      });
  const unattended = [
    '-y, --yes',
    'unattended: take recommended answers, accept the plan, refuse what needs permission',
  ] as const;
  const hat = (description: string): Option =>
    new Option('--hat <hat>', description).choices(['light', 'standard', 'full']);

  command('run <task...>', 'run one task up to review; "-" reads it from standard input', 'run')
    .addOption(hat('how much process the task starts with; by default MPL chooses'))
    .option('--plan <file>', 'run this decomposition, and skip the stages before it')
    .option(...unattended);
  command('verify [ref]', "run the gates on anybody's branch, or on the working tree; needs no model", 'verify')
    .option('--base <ref>', 'compare with where it left this, instead of the main branch')
    .addOption(new Option('--markdown', "print the result for a pull request or a CI job's summary").conflicts('json'))
    .option('--fresh', 'run every check again, even on a tree that was checked before');
  command('list', 'list the tasks that are still open', 'list').option('-a, --all', 'include the closed ones');
  command('show <id>', 'show a task with its evidence', 'show').option('--diff', 'print its change as a patch');
  command('approve <id...>', 'land each task as one commit on its target branch', 'approve')
    .option('-m, --message <subject>', "the commit's subject, instead of the runner's")
    .option(...unattended);
  command('reject <id>', 'turn a task down; its work stays on its branch', 'reject').option(
    '-m, --message <why>',
    'what is wrong with it',
  );
  command('discard <id>', 'drop a task; its work stays on its branch', 'discard');
  command('cancel <id>', 'stop a task, wherever it is running', 'cancel');
  command('resume [id]', 'go on with a task that waits, failed or was cancelled', 'resume')
    .addOption(hat('go on under another hat'))
    .option(...unattended);
  command(
    'pivot-points [topic...]',
    "be interviewed about the project's constraints, and add them to its file",
    'pivotPoints',
  )
    .option('--from <id>', "add a task's own Pivot Points instead")
    .option(...unattended);
  command('answer <id> [answers...]', "answer a waiting task, by each option's number or in your own words", 'answer')
    .option(...unattended)
    .addOption(new Option('--allow', 'allow what a session asks to do').conflicts('refuse'))
    .option('--refuse', 'refuse it');

  // A reader that has seen enough, as `head` does, must not end a running task.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  try {
    await program.parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return EXIT.done;
    if (!(error instanceof CommanderError)) process.stderr.write(`mpl: ${printable(messageOf(error))}\n`);
    if (args.includes('--json')) process.stdout.write(`${JSON.stringify({ error: messageOf(error) })}\n`);
    return EXIT.usage;
  }
}
