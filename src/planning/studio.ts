// What a planning step is handed: sessions, a person and a worktree, each behind a journal.
import type * as z from 'zod';
import type { Role } from '../claude/role';
import type { Check } from '../core/gates';
import type { Exhibit } from '../core/planning';
import type { PollQuestion } from '../core/poll';
import type { Observation } from '../core/results';
import type { SourceTree } from '../core/source-tree';
import type { Repository } from '../git/repository';
import type { Layout } from '../store/layout';

/** Where in the step something happens. What has ended under a path is not done again when the step resumes. */
export type Path = (string | number)[];

export interface Consultation<Report> {
  path: Path;
  label: string;
  /** All that a fresh session must know. */
  brief: () => Promise<string>;
  /** For a session that has had the earlier requests. */
  followUp?: () => Promise<string>;
  problemsOf: (report: Report) => Promise<string[]>;
}

export interface Studio {
  repository: Repository;
  layout: Layout;
  /** The user's files as they are now, committed or not. */
  tree: SourceTree;
  checks: Check[];
  /** Files that `.worktreeinclude` names. */
  secretFiles: string[];
  /** What the user said when they began the step. */
  words: string;
  attendance: 'person' | 'unattended' | 'absent';
  render(template: string, values: object): Promise<string>;
  /** Opens a session, which starts with its first request and ends with the step. */
  session<Report>(role: Role<Report>): (request: Consultation<Report>) => Promise<Report>;
  /** Unattended, the first option of each question is taken. If nobody answers, the step stops here. */
  ask(
    inquiry: { path: Path; title: string; questions: PollQuestion[] },
    exhibit?: Exhibit,
  ): Promise<{ answers: string[]; isAssumed: boolean }>;
  hasReached(path: Path): boolean;
  once<T>(path: Path, schema: z.ZodType<T>, work: () => Promise<T>): Promise<T>;
  /** Runs commands one after another in a throwaway worktree with the user's files. */
  tryOut(checks: Check[]): Promise<Observation[]>;
}
