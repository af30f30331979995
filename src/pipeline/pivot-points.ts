// Pivot Points for the whole project: from an interview of their own, or promoted from a task's.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import type { FrontEnd } from '../core/front-end';
import { splitPivotPoints } from '../core/interview';
import { findProjectFile, PROJECT_FILES } from '../core/project-files';
import { newTask } from '../core/state';
import { ON_ITS_OWN } from '../core/task';
import { nextPivotPointNumber, parsePivotPoints } from '../gates/pivot-points';
import { describeWork } from '../git/changes';
import type { Repository } from '../git/repository';
import { commitWorkingTree } from '../git/trees';
import type { Layout } from '../store/layout';
import { listFolder, unlessMissing } from '../system/files';
import { interview } from './interview';
import { openPassingWorkshop } from './opening';

export interface Definition {
  /** What the user wants the constraints to be about, if anything. */
  topic: string;
  frontEnd: FrontEnd;
  signal: AbortSignal;
}

/** The interview alone. It is no task, so nothing of it is stored. Resolves to nothing if the user leaves it. */
export async function definePivotPoints(
  repository: Repository,
  layout: Layout,
  { topic, frontEnd, signal }: Definition,
): Promise<string | undefined> {
  const spec = {
    ...ON_ITS_OWN,
    id: 'pivot-points',
    title: 'Define Pivot Points',
    prompt: '',
    target: '',
    folder: repository.folder,
  };
  const workshop = await openPassingWorkshop({ repository, layout, frontEnd, signal }, newTask(spec, ''));
  spec.prompt = await workshop.prompts.render('interviewer/project', { topic });
  const commit = await commitWorkingTree(repository);
  try {
    await interview(workshop, await describeWork(repository, commit, commit), {
      hat: 'full',
      density: 0,
      isScored: false,
    });
    return workshop.journal.state.understanding?.pivotPoints ?? '';
  } catch (error) {
    if (workshop.signal.aborted) return undefined;
    throw error;
  }
}

/** Adds to the project's file those that it does not have yet. Resolves to their names there. */
export async function addPivotPoints({ root }: Repository, markdown: string): Promise<string[]> {
  const saved = (await listFolder(path.join(root, '.mpl'))).map((name) => `.mpl/${name}`);
  const file = path.join(root, findProjectFile(PROJECT_FILES.pivotPoints, saved) ?? PROJECT_FILES.pivotPoints);
  // Read so, it keeps its BOM.
  const current = (await unlessMissing(readFile(file, 'utf8'))) ?? '# Pivot Points\n';
  const titleOf = (name: string): string => name.replace(/^(## )?PP-\d+:? ?/, '').toLowerCase();
  const known = (await parsePivotPoints(current)).map(({ name }) => titleOf(name));
  let number = await nextPivotPointNumber(current);
  const added = splitPivotPoints(markdown)
    .filter((section) => !known.includes(titleOf(section.split('\n')[0] ?? '')))
    .map((section) => section.replace(/PP-\d+/, `PP-${number++}`));
  if (added.length === 0) return [];
  const end = /\r\n?|\n/.exec(current)?.[0] ?? '\n';
  const gap = current === '' ? '' : ['\n\n', '\n', ''][/\n{0,2}$/.exec(current.replaceAll(end, '\n'))?.[0].length ?? 0];
  const bullet = /^[ \t]*[-*+][ \t](?=\W*(?:principle|status)\b)/im.exec(current)?.[0] ?? '- ';
  const text = current + `${gap}${added.join('\n\n').replace(/^- /gm, bullet)}\n`.replaceAll('\n', end);
  // The file may end in a code block that is still open.
  await parsePivotPoints(text);
  await writeFile(file, text);
  return added.map((section) => section.split('\n')[0]?.slice(3) ?? '');
}
