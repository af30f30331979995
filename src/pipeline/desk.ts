import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { sessionEnvironment } from '../checks/session-environment';
import { findClaude } from '../claude/binary';
import { Session, type Role } from '../claude/session';
import type { LanguageService } from '../core/front-end';
import type { Check } from '../core/gates';
import { projectEnvironment } from '../system/environment';
import { Worktree, type Checkout } from '../workspace/pool';
import { EditFeedback } from './edit-feedback';
import { permissionsFor } from './permits';
import { show, type Workshop } from './run';

/** A session with all that it works in: a worktree, the guard and, in the editor, language services. */
export interface Desk<Report> {
  session: Session<Report>;
  checkout: Checkout;
  cwd: string;
  languages: LanguageService | undefined;
  close(): Promise<void>;
}

export interface Assignment<Report> {
  role: Role<Report>;
  base: string;
  commit: string;
  checks: Check[];
}

export async function openDesk<Report>(
  workshop: Workshop,
  { role, base, commit, checks }: Assignment<Report>,
): Promise<Desk<Report>> {
  const { project, checker, journal, frontEnd } = workshop;
  const binary = await findClaude(frontEnd.claudePath);
  const closing = new AbortController();
  const onWait = (): void => show(workshop, { type: 'note', text: 'Waiting for another task to free a worktree.' });
  const worktree = await Worktree.borrow('work', project, AbortSignal.any([workshop.signal, closing.signal]), onWait);
  try {
    const checkout = await worktree.checkOut(commit);
    const cwd = path.join(worktree.folder, project.openedFolder);
    await mkdir(cwd, { recursive: true });
    const env = await sessionEnvironment(checkout, project.openedFolder);

    // The model reads and edits while packages arrive and the base is checked. What fails is for the gates to report.
    const packages = worktree.setUp(checkout).catch(() => undefined);
    const baseline = packages.then(() => checker.warmUp(base));
    const languages = frontEnd.openLanguageService?.({
      worktree: worktree.folder,
      tree: checkout.tree,
      env: { ...projectEnvironment(), ...env },
    });
    const feedback = languages && new EditFeedback(languages, checkout, packages);
    const session = new Session(role, {
      binary,
      cwd,
      env,
      signal: workshop.signal,
      // A session's tests could take the baseline's port or database, and make the base look red.
      permissions: permissionsFor(workshop, { ...checkout, cwd, checks }, baseline),
      afterTools: {
        redact: project.included.files.length > 0 ? project.included.redact : undefined,
        onRead: (file) => feedback?.onRead(file),
        onEdit: async (file) => feedback?.onEdit(file),
      },
      onEvent: (event) => show(workshop, event),
      onSpent: (spent) => journal.append({ type: 'spent', ...spent }),
    });
    const close = async (): Promise<void> => {
      closing.abort();
      await Promise.all([session.close(), packages, languages?.close()]);
      await worktree.release();
    };
    return { session, checkout, cwd, languages, close };
  } catch (error) {
    await worktree.release();
    throw error;
  }
}
