import * as z from 'zod';

export const checkSchema = z.object({
  kind: z.enum(['build', 'types', 'test']),
  /** The program and its arguments. It never passes through a shell. */
  command: z.array(z.string()),
  /** Relative to the repository's root, with forward slashes; empty at the root. */
  folder: z.string(),
});
export type Check = z.infer<typeof checkSchema>;

const checkResultSchema = checkSchema.extend({
  kind: z.enum([...checkSchema.shape.kind.options, 'setup']),
  outcome: z.enum(['passed', 'failed', 'timed-out']),
  exitCode: z.number().nullable(),
  durationMs: z.number(),
  excerpt: z.string(),
  /** The name of the file in the task's `evidence/` that holds the output. */
  evidence: z.string(),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const findingSchema = z.object({
  message: z.string(),
  file: z.string().optional(),
  line: z.number().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

const gateSchema = z.object({
  status: z.enum(['passed', 'flagged', 'failed', 'not-run']),
  checks: z.array(checkResultSchema),
  /** What is wrong apart from a check's own result. Only failures go back to a runner. */
  failures: z.array(findingSchema),
  /** What a person must judge. */
  flags: z.array(findingSchema),
});
export type Gate = z.infer<typeof gateSchema>;

export const gatesSchema = z.object({ hard1: gateSchema, hard2: gateSchema, hard3: gateSchema, advisory: gateSchema });
export type Gates = z.infer<typeof gatesSchema>;
export const GATE_NAMES = gatesSchema.keyof().options;
export type GateName = keyof Gates;

export const gateReportSchema = z.object({ base: z.string(), tree: z.string(), gates: gatesSchema });
export type GateReport = z.infer<typeof gateReportSchema>;

export const verdictSchema = z.enum(['verified', 'flagged', 'failed']);
export type Verdict = z.infer<typeof verdictSchema>;

export function judgeGate(checks: CheckResult[], failures: Finding[] = [], flags: Finding[] = []): Gate {
  const evidence = { checks, failures, flags };
  if (failures.length > 0 || checks.some(didNotPass)) return { status: 'failed', ...evidence };
  if (checks.length === 0) return { status: 'not-run', ...evidence };
  return { status: flags.length > 0 ? 'flagged' : 'passed', ...evidence };
}

export function verdictOf(gates: Gates): Verdict {
  if (GATE_NAMES.some((name) => gates[name].status === 'failed')) return 'failed';
  return flagsOf(gates).length > 0 ? 'flagged' : 'verified';
}

export function flagsOf(gates: Gates): Finding[] {
  return GATE_NAMES.flatMap((name) => gates[name].flags);
}

export function failuresOf(gates: Gates): { checks: CheckResult[]; findings: Finding[] } {
  return {
    checks: GATE_NAMES.flatMap((name) => gates[name].checks).filter(didNotPass),
    findings: GATE_NAMES.flatMap((name) => gates[name].failures),
  };
}

export function describeCheck({
  command,
  outcome,
  exitCode,
}: Pick<CheckResult, 'command' | 'outcome' | 'exitCode'>): string {
  const endings = {
    passed: 'passed',
    'timed-out': 'timed out',
    failed: exitCode === null ? 'was killed' : `exited with ${exitCode}`,
  };
  return `${command.join(' ')} ${endings[outcome]}`;
}

export function describeFinding({ message, file, line }: Finding): string {
  return file === undefined ? message : `${file}${line === undefined ? '' : `:${line}`}: ${message}`;
}

function didNotPass(check: CheckResult): boolean {
  return check.outcome !== 'passed';
}
