import type { Gates } from './gates';
import type { Work } from './journal';

export interface VerifyRequest {
  /** By default, the working tree. */
  ref?: string;
  /** By default, the main branch. */
  base?: string;
  fresh?: boolean;
}

/** The gates' word on a change that is no task. */
export interface Verification {
  ref: string | null;
  baseName: string;
  work: Work;
  gates: Gates;
  notes: string[];
  evidenceFolder: string;
}

export const REVIEW_KINDS = ['functional', 'code', 'ui'] as const;
export type ReviewKind = (typeof REVIEW_KINDS)[number];
