// What every one of Doctor's checks shares.
import type { Diagnosis, Symptom, Topic } from '../../core/doctor';
import { messageOf, MplError } from '../../core/errors';
import type { FrontEnd } from '../../core/front-end';
import { hideKeys } from '../../system/environment';

const TIMEOUT_MS = 20_000;

export interface DoctorOptions {
  frontEnd: Pick<FrontEnd, 'claudePath' | 'readApiKey'>;
  signal: AbortSignal;
  /** The servers of the user's setting. Only the editor has it. */
  languageServers?: { command: string[] }[];
}

/** Runs one check. A failure or a time-out is its finding, so that it hides no other. Only leaving rejects. */
export async function examine(
  topic: Topic,
  { signal: leaving }: Pick<DoctorOptions, 'signal'>,
  check: (signal: AbortSignal) => Promise<Symptom | Symptom[]>,
  { ifItFails = 'broken', timeoutMs = TIMEOUT_MS }: { ifItFails?: Symptom['status']; timeoutMs?: number } = {},
): Promise<Diagnosis[]> {
  const late = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const timedOut = new Promise<Symptom>((resolve) => {
    const summary = `There was no answer in ${timeoutMs / 1000} s.`;
    timer = setTimeout(() => {
      resolve({ status: ifItFails, summary, remedy: 'Look for a slow network or drive, then try again.' });
      late.abort();
    }, timeoutMs);
  });
  const found = await Promise.race([timedOut, check(AbortSignal.any([leaving, late.signal]))])
    .catch((error: unknown) => symptomOf(error, ifItFails))
    .finally(() => clearTimeout(timer));
  leaving.throwIfAborted();
  return [found].flat().map((symptom) => ({ topic, ...symptom }));
}

export function symptomOf(error: unknown, status: Symptom['status'] = 'broken'): Symptom {
  const [problem, nextStep] =
    error instanceof MplError ? [error.problem, error.nextStep] : [messageOf(error), 'Mend that, then try again.'];
  const [summary = '', ...rest] = problem.split('\n');
  return {
    status,
    summary,
    ...(rest.length > 0 && { detail: rest.join('\n').replace(/^ {2}(?=line )/gm, '') }),
    // These errors are worded for a task that waits, and here there is none.
    remedy: nextStep
      .replace(/then (resume the task|approve again)\.$/, 'then try again.')
      .replace(/^Resume the task( to try again)?/, 'Try again'),
  };
}

/** A gateway's complaint or a hook's output may quote a key. */
export async function withoutKeys(findings: Diagnosis[], { frontEnd }: DoctorOptions): Promise<Diagnosis[]> {
  // A gateway's stand-in for a key may be one letter.
  const given = await frontEnd.readApiKey().then((key) => (key && key.length >= 8 ? key : undefined));
  const hide = (text: string): string =>
    hideKeys(given ? text.replaceAll(given, '[hidden]') : text).replace(/sk-ant-[\w-]+/g, '[hidden]');
  return findings.map(({ summary, detail, ...rest }) => ({
    ...rest,
    summary: hide(summary),
    ...(detail && { detail: hide(detail) }),
  }));
}

export function listed(names: Iterable<string>): string {
  return new Intl.ListFormat('en-GB').format(names);
}
