// What a phase leaves behind. It is all that a later phase learns of it.
import * as z from 'zod';

export const phaseDecisionSchema = z.object({ title: z.string(), detail: z.string(), files: z.array(z.string()) });

export const acceptanceTestSchema = z.object({
  phase: z.string(),
  /** The tester's own commit, which has none of that phase's code. */
  commit: z.string(),
  file: z.string(),
  title: z.string(),
  criterion: z.string(),
  isNew: z.boolean(),
  /** `absent` where it only failed to load or compile, which proves less than a failure. */
  before: z.enum(['failed', 'absent', 'passed']),
  /** Set once a later phase's tester has taken it out, since that phase's contract overrides it. */
  isReplaced: z.boolean().optional(),
});
export type AcceptanceTest = z.infer<typeof acceptanceTestSchema>;

export const phaseResultSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** A hash of the phase as it was planned. After an edit, the result no longer stands for it. */
  definition: z.string(),
  status: z.enum(['passed', 'failed']),
  built: z.string(),
  files: z.array(z.string()),
  /** Those of them that the plan did not name. */
  strayFiles: z.array(z.string()),
  interfaces: z.array(z.string()),
  decisions: z.array(phaseDecisionSchema),
  /** MPL's word, never the runner's. */
  verified: z.string(),
  notes: z.string(),
  testChanges: z.string(),
  /** How each attempt that failed went. */
  tried: z.array(z.string()),
});
export type PhaseResult = z.infer<typeof phaseResultSchema>;

export function stateSummary(result: PhaseResult): string {
  const lines = [
    ['Built', result.built],
    ['Files', result.files.join(', ')],
    ['Interfaces', result.interfaces.join('; ')],
    ['Decisions', result.decisions.map(({ title }) => title).join('; ')],
    ['Verified', result.verified],
    ['Notes', result.notes],
    ...result.tried.map((text, index) => [`Failed attempt ${index + 1}`, text]),
  ];
  return lines.flatMap(([name, text]) => (text ? [`- ${name}: ${text}`] : [])).join('\n');
}
