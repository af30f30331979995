// The steps that write the product's and the engineering docs.
import { commandsInDoc } from '../checks/verification-doc';
import type { DocName } from '../core/foundation';
import { NO_YIELD, PLANNING_STEPS, type CommandTrial, type PlanningStep, type Yield } from '../core/planning';
import { docWriter } from '../roles/planner';
import { PlanningRecords } from '../store/planning';
import { COMMAND_HEADINGS, commandSections, tryCommands } from './commands';
import { Conversation } from './conversation';
import { dossierOf } from './dossier';
import { keyOf } from './sections';
import type { Studio } from './studio';
import { problemsOfSections, writeDocs } from './writing';

type Report = ReturnType<typeof docWriter.report.parse>;

export function officeHour(studio: Studio): Promise<Yield> {
  return aboutProduct(studio, 'office-hour', 3);
}

export function strategyReview(studio: Studio): Promise<Yield> {
  return aboutProduct(studio, 'strategy-review', 2);
}

export async function engineeringReview(studio: Studio): Promise<Yield> {
  const docs: DocName[] = ['ARCHITECTURE.md', 'VERIFICATION.md'];
  const conversation = new Conversation(studio, docWriter, {
    name: 'engineering-review',
    label: PLANNING_STEPS['engineering-review'].label,
    template: 'planner/engineering-review',
    values: () => dossierOf(studio, ['PROJECT.md', ...docs]),
    rounds: 2,
    problemsOf: async (report) => [
      ...(await problemsOfSections(studio, report.documents, docs, docs)),
      ...problemsOfCommands(report),
    ],
  });
  let [summary, commands]: [string, CommandTrial[]] = ['', []];
  const written = await writeDocs(studio, async (remark) => {
    let report = await conversation.settle(remark);
    commands = await tryCommands(studio, report.commands);
    const failed = commands.filter(({ works }) => !works).map((trial) => `${trial.command} (${trial.remark})`);
    // In a project that is yet to be built, nothing can work.
    if (failed.length > 0 && commands.some(({ works }) => works)) {
      report = await conversation.settle(await studio.render('planner/failed-commands', { failed }));
      commands = await tryCommands(studio, report.commands);
    }
    summary = await takeIn(studio, report);
    return { sections: [...commandSections(studio, commands), ...report.documents] };
  });
  return { ...NO_YIELD, ...written, summary, commands, assumed: conversation.assumed };
}

async function aboutProduct(studio: Studio, step: PlanningStep, rounds: number): Promise<Yield> {
  const conversation = new Conversation(studio, docWriter, {
    name: step,
    label: PLANNING_STEPS[step].label,
    template: `planner/${step}`,
    values: () => dossierOf(studio, ['PROJECT.md']),
    rounds,
    problemsOf: ({ documents }) => problemsOfSections(studio, documents, ['PROJECT.md'], ['PROJECT.md']),
  });
  let summary = '';
  const written = await writeDocs(studio, async (remark) => {
    const report = await conversation.settle(remark);
    summary = await takeIn(studio, report);
    return { sections: report.documents };
  });
  return { ...NO_YIELD, ...written, summary, assumed: conversation.assumed };
}

async function takeIn({ layout }: Studio, { hasUi, summary }: Report): Promise<string> {
  if (hasUi !== undefined) await new PlanningRecords(layout).note({ type: 'learned', hasUi });
  return summary;
}

function problemsOfCommands({ documents, commands }: Report): string[] {
  const own = Object.values(COMMAND_HEADINGS).map(keyOf);
  return [
    ...commands
      .filter(({ command }) => /[\r\n]/.test(command))
      .map(({ purpose }) => `The command for "${purpose}" is more than one line.`),
    ...documents
      .filter(({ doc }) => doc === 'VERIFICATION.md')
      .flatMap(({ heading, text }) => [
        ...(own.includes(keyOf(heading)) ? [`MPL writes "${heading}" itself, from "commands".`] : []),
        ...commandsInDoc(`## ${heading}\n\n${text}`).map(
          ({ command }) => `"${heading}" names ${command}. Give commands under "commands" alone, where MPL tries them.`,
        ),
      ]),
  ];
}
