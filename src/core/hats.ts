import * as z from 'zod';

export const HAT_NAMES = ['light', 'standard', 'full'] as const;
export const hatSchema = z.enum(HAT_NAMES);
export type Hat = z.infer<typeof hatSchema>;

export const HATS: Record<Hat, { label: string; fixLoops: number; stages: string }> = {
  light: { label: 'Light', fixLoops: 3, stages: 'One runner, then the gates' },
  standard: { label: 'Standard', fixLoops: 5, stages: 'A short interview, one phase with its tester, and a review' },
  full: { label: 'Full', fixLoops: 10, stages: 'An interview, a specification, a plan of phases, and a review' },
};

export function rankOf(hat: Hat): number {
  return HAT_NAMES.indexOf(hat);
}
