// The steps from an idea to a queue, and what a front end sees of them.
import type { Design } from './design';
import type { Poll } from './poll';

export const DRAFTS_FOLDER = '.mpl/drafts';

export const PLANNING_STEPS = {
  'office-hour': { label: 'Office hour', does: 'settle who it is for and why, and write PROJECT.md' },
  'strategy-review': { label: 'Strategy review', does: 'challenge the premises and the scope in PROJECT.md' },
  'engineering-review': {
    label: 'Engineering review',
    does: 'write ARCHITECTURE.md and VERIFICATION.md, and try its commands',
  },
  'design-foundation': {
    label: 'Design foundation',
    does: 'choose among three designs, and write tokens, DESIGN.md and UIUX.md',
  },
  'design-review': { label: 'Design review', does: 'score the design docs, mend them, and score them again' },
  'write-tasks': { label: 'Write tasks', does: 'turn a goal or a paragraph into small tasks for you to edit' },
} as const;
export type PlanningStep = keyof typeof PLANNING_STEPS;
export const STEP_NAMES = Object.keys(PLANNING_STEPS) as [PlanningStep, ...PlanningStep[]];

export const DESIGN_DIMENSIONS = {
  informationArchitecture: 'Information architecture',
  states: 'States',
  journey: 'Journey',
  distinctiveness: 'Distinctiveness',
  systemFit: 'System fit',
  accessibility: 'Accessibility',
  openDecisions: 'Open decisions',
} as const;

/** Paths here are relative to the repository's root, with forward slashes. */
export interface FileChange {
  file: string;
  /** Undefined for a new file. */
  before: string | undefined;
  after: string;
}

/** What a person looks at to answer the question that follows. */
export type Exhibit =
  | { kind: 'changes'; changes: FileChange[] }
  | { kind: 'designs'; designs: Design[]; file: string }
  | { kind: 'draft'; file: string; titles: string[] };

export const KEEP_DRAFT = { label: 'Keep the draft', description: 'Queue it later.' };

export interface CommandTrial {
  command: string;
  purpose: string;
  works: boolean;
  /** What happened when it ran, or why it did not. */
  remark: string;
}

/** What a step made. */
export interface Yield {
  summary: string;
  written: string[];
  /** Parts of docs that were left as the user had edited them, each with the file that holds the planner's version. */
  held: { what: string; proposal: string }[];
  /** Questions that nobody was there for, with the answer that was taken. */
  assumed: string[];
  commands: CommandTrial[];
  scores: { dimension: string; before: number; after: number; gap: string }[];
  /** The file of tasks, while they are not queued. */
  draft: string | null;
  tasks: { id: string; title: string }[];
}

export const NO_YIELD: Yield = {
  summary: '',
  written: [],
  held: [],
  assumed: [],
  commands: [],
  scores: [],
  draft: null,
  tasks: [],
};

export interface StepReport extends Yield {
  step: PlanningStep;
  /** One that waits goes on from where it was left. */
  outcome: 'done' | 'skipped' | 'waiting';
  poll: Poll | null;
}

export interface DocsReport {
  docs: string[];
  /** `isGone` is set for what the project once had. The rest may be only planned. */
  stale: { file: string; line: number; name: string; isGone: boolean }[];
}
