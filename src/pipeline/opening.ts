// The start of each run: which pass it continues, and by which settings.
import { isDeepStrictEqual } from 'node:util';
import type { Setback } from '../core/journal';
import type { ProjectFiles } from '../core/project-files';
import type { TaskState } from '../core/state';
import { parsePivotPoints } from '../gates/pivot-points';
import { branchTip, currentBranch } from '../git/repository';
import { loadProject } from '../workspace/project';
import { committedProjectFiles, currentProjectFiles } from '../workspace/project-files';
import { sourceTreeAt } from '../workspace/source-tree';
import { Checker } from './checker';
import { show, type Run, type Workshop } from './run';

/** Raise this when keys or the order of steps change: an older journal then starts a new pass from its work. */
const PIPELINE_VERSION = 1;

export async function openWorkshop(run: Run): Promise<Workshop> {
  const { repository, layout, journal, signal } = run;
  const { spec } = journal.state;
  const files = await readProjectFiles(run);
  // A broken file stops the task here, before a session is paid for.
  const [project] = await Promise.all([
    loadProject(repository, layout, spec.folder, files),
    parsePivotPoints(files.pivotPoints),
  ]);
  const haveChanged = !isDeepStrictEqual(files, journal.state.files);
  const setback = setbackOf(journal.state, haveChanged);
  if (setback) await journal.append({ type: 'pass-started', setback });
  if (haveChanged) await journal.append({ type: 'project-files', files });
  await journal.append({ type: 'run-started', pipeline: PIPELINE_VERSION });

  // Whoever tries a failed task again may have mended something outside the repository.
  const fresh = setback?.cause === 'retry';
  const checker = new Checker({
    project,
    fresh,
    signal,
    evidenceFolder: layout.evidence(spec.id),
    show: (event) => show(run, event),
  });
  return { ...run, project, checker };
}

function setbackOf({ approval, pipeline, steps, verdict }: TaskState, filesHaveChanged: boolean): Setback | undefined {
  if (approval || pipeline === null) return undefined;
  if (verdict === 'failed') return { cause: 'retry' };
  if (pipeline === PIPELINE_VERSION && !filesHaveChanged) return undefined;
  // Finished steps no longer hold. Work that a runner has finished need only be checked again.
  const last = steps.at(-1);
  return { cause: last?.kind === 'gates' || (last?.kind === 'runner' && last.record) ? 'edited' : 'upgrade' };
}

/** From the checkout, committed or not, unless that has moved to another branch. */
async function readProjectFiles({ repository, journal }: Run): Promise<ProjectFiles> {
  const { target } = journal.state.spec;
  const tip =
    (await currentBranch(repository).catch(() => undefined)) === target
      ? undefined
      : await branchTip(repository, target);
  return tip === undefined
    ? currentProjectFiles(repository.root)
    : committedProjectFiles(await sourceTreeAt(repository, tip));
}
