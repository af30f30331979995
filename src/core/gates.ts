import * as z from 'zod';

export const CHECK_KINDS = ['setup', 'build', 'types', 'lint', 'test'] as const;

export const checkSchema = z.object({
  kind: z.enum([...CHECK_KINDS, 'constraint']),
  /** The program and its arguments. With `shell`, one line that a person wrote for their shell. */
  command: z.array(z.string()),
  shell: z.boolean().optional(),
  /** Relative to the repository's root, with forward slashes; empty at the root. */
  folder: z.string(),
  /** A glob, from the folder, of the JUnit or TAP files that the command writes. */
  report: z.string().optional(),
  timeoutSeconds: z.number().optional(),
  /** Set where the command runs several suites, and one that fails keeps the rest from running. */
  stopsEarly: z.boolean().optional(),
});
export type Check = z.infer<typeof checkSchema>;

const checkResultSchema = checkSchema.extend({
  /** What it ran on: the change, its base, or the base's tests with the change's source. */
  on: z.enum(['change', 'base', 'base-tests']),
  /** Set for a second look at what failed. */
  again: z.enum(['failures', 'all']).optional(),
  tree: z.string(),
  outcome: z.enum(['passed', 'failed', 'timed-out']),
  exitCode: z.number().nullable(),
  durationMs: z.number(),
  /** Whether this is the stored result of an earlier run of the same command on the same tree. */
  cached: z.boolean(),
  /** The name of the file that holds the output. */
  evidence: z.string(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const findingSchema = z.object({
  message: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
  endLine: z.number().optional(),
  /** What the tool said. */
  detail: z.string().optional(),
  /** Both versions of a test that was changed. */
  before: z.string().optional(),
  after: z.string().optional(),
  /** Why the runner says that it changed it. */
  reason: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const testCountsSchema = z.record(
  z.enum(['passing', 'newFailures', 'alreadyFailing', 'fixed', 'flaky', 'skipped', 'vanished', 'new']),
  z.number(),
);
export type TestCounts = z.infer<typeof testCountsSchema>;

const gateSchema = z.object({
  status: z.enum(['passed', 'flagged', 'failed', 'not-run']),
  summary: z.string(),
  checks: z.array(checkResultSchema),
  /** Only these go back to a runner. */
  failures: z.array(findingSchema),
  /** What a person must judge. */
  flags: z.array(findingSchema),
  /** What is listed, and changes no verdict. */
  notes: z.array(findingSchema),
  tests: testCountsSchema.optional(),
});
export type Gate = z.infer<typeof gateSchema>;
export type Findings = Pick<Gate, 'failures' | 'flags' | 'notes'>;

export const gatesSchema = z.object({ hard1: gateSchema, hard2: gateSchema, hard3: gateSchema, advisory: gateSchema });
export type Gates = z.infer<typeof gatesSchema>;
export const GATE_NAMES = gatesSchema.keyof().options;
export type GateName = keyof Gates;

export const gateReportSchema = z.object({
  base: z.string(),
  tree: z.string(),
  /** A hash of the project's hand-edited files. */
  rules: z.string(),
  gates: gatesSchema,
});
export type GateReport = z.infer<typeof gateReportSchema>;

export const verdictSchema = z.enum(['verified', 'flagged', 'failed']);
export type Verdict = z.infer<typeof verdictSchema>;

const MAX_FINDINGS = 50;

export function noFindings(): Findings {
  return { failures: [], flags: [], notes: [] };
}

/** A gate that checked nothing is never passed. */
export function judgeGate(hasChecked: boolean, gate: Partial<Omit<Gate, 'status'>> = {}): Gate {
  const { failures = [], flags = [], notes = [] } = gate;
  const status = failures.length > 0 ? 'failed' : !hasChecked ? 'not-run' : flags.length > 0 ? 'flagged' : 'passed';
  return {
    status,
    summary: '',
    checks: [],
    ...gate,
    failures: bounded(failures),
    flags: bounded(flags),
    notes: bounded(notes),
  };
}

export function verdictOf(gates: Gates): Verdict {
  if (failuresOf(gates).length > 0) return 'failed';
  return flagsOf(gates).length > 0 ? 'flagged' : 'verified';
}

export function flagsOf(gates: Gates): Finding[] {
  return GATE_NAMES.flatMap((name) => gates[name].flags);
}

export function failuresOf(gates: Gates): Finding[] {
  return GATE_NAMES.flatMap((name) => gates[name].failures);
}

export function describeCommand({ command, folder }: Pick<Check, 'command' | 'folder'>): string {
  return command.join(' ').replace('npx --no -- ', 'npx ') + (folder && ` (in ${folder})`);
}

export function describeEnding(
  check: Check,
  { exitCode, timedOut }: { exitCode: number | null; timedOut: boolean },
): string {
  return `${describeCommand(check)} ${timedOut ? 'timed out' : exitCode === null ? 'was killed' : `exited with ${exitCode}`}`;
}

export function describePlace({ file = '', line, endLine }: Finding): string {
  return file + (line === undefined ? '' : `:${line}${endLine !== undefined && endLine > line ? `-${endLine}` : ''}`);
}

export function describeFinding(finding: Finding): string {
  return finding.file === undefined ? finding.message : `${describePlace(finding)}: ${finding.message}`;
}

function bounded(findings: Finding[]): Finding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  return [
    ...findings.slice(0, MAX_FINDINGS - 1),
    { message: `And ${findings.length - MAX_FINDINGS + 1} more like these.` },
  ];
}
