import type * as vscode from 'vscode';
import * as z from 'zod';
import { hatSchema } from '../core/hats';
import type { Dashboard } from './dashboard';
import type { Projects } from './projects';
import type { Runs } from './runs';
import type { SessionTerminals } from './terminals';
import type { Verifier } from './verifier';

/** What a row, a lens, the dashboard or a key binding may pass. Whatever is missing is asked for. */
export const argumentSchema = z
  .object({
    id: z.string(),
    task: z.string(),
    reason: z.string(),
    file: z.string(),
    line: z.number(),
    evidence: z.string(),
    action: z.string(),
    allow: z.boolean(),
    folder: z.string(),
    /** Empty for the working tree. */
    ref: z.string(),
    base: z.string(),
    fresh: z.boolean(),
    hat: hatSchema,
    planFile: z.string(),
    answers: z.array(z.string()),
  })
  .partial()
  .catch({});
export type Argument = z.infer<typeof argumentSchema>;
export type Handler = (argument: Argument) => Promise<unknown>;

export interface Parts {
  secrets: vscode.SecretStorage;
  projects: Projects;
  runs: Runs;
  terminals: SessionTerminals;
  dashboard: Dashboard;
  verifier: Verifier;
}
