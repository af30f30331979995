// Claude Code, its sign-in and the billed account, as far as they can be known without a request.
import { readSignIn, readVersion } from '../../claude/account';
import { findClaude } from '../../claude/binary';
import type { Diagnosis, Shortcut, Symptom } from '../../core/doctor';
import { checkAccount } from './billing';
import { examine, symptomOf, type DoctorOptions } from './examination';

/** The version that MPL's tests run. */
export const TESTED_VERSION = '2.1.358';

const WHERE_TO_GET_IT: Shortcut[] = [
  { label: 'Install Claude Code', type: 'link', url: 'https://code.claude.com/docs/en/setup' },
  { label: 'Set Its Path', type: 'setting', name: 'mpl.claudePath' },
];

export function openClaude(binary: string): Shortcut {
  return { label: 'Open Claude Code', type: 'program', command: [binary] };
}

export async function checkClaude(folders: string[], options: DoctorOptions): Promise<Diagnosis[]> {
  const { frontEnd, signal } = options;
  const finding = findClaude(frontEnd.claudePath);
  const asking = finding.then((binary) => readSignIn(binary, signal));
  const [account, claude, signIn] = await Promise.all([
    examine(
      'account',
      options,
      async () => checkAccount(await asking.catch(() => undefined), await frontEnd.readApiKey(), folders),
      { ifItFails: 'warning' },
    ),
    examine('claude', options, (inTime) =>
      finding
        .then(async (binary) => judgeVersion(binary, await readVersion(binary, inTime)))
        .catch((error: unknown) => ({ ...symptomOf(error), shortcuts: WHERE_TO_GET_IT })),
    ),
    examine('sign-in', options, async () =>
      (await asking).loggedIn
        ? { status: 'ok', summary: 'Claude Code has credentials. A rehearsal proves that they work.' }
        : {
            status: 'broken',
            summary: 'Claude Code is signed out.',
            remedy: 'Run "claude" in a terminal and sign in, or set ANTHROPIC_API_KEY.',
            shortcuts: [openClaude(await finding)],
          },
    ),
  ]);
  const unknown: Diagnosis = { topic: 'sign-in', status: 'skipped', summary: 'It needs Claude Code.' };
  return [...account, ...claude, ...(claude[0]?.status === 'broken' ? [unknown] : signIn)];
}

function judgeVersion(binary: string, version: string): Symptom {
  const summary = `${version}, at ${binary}`;
  if (version.localeCompare(TESTED_VERSION, 'en', { numeric: true }) >= 0) return { status: 'ok', summary };
  return {
    status: 'warning',
    summary: `${summary}. MPL is tested with ${TESTED_VERSION}, and an older one may lack what it needs.`,
    remedy: 'Run "claude update".',
    shortcuts: [{ label: 'Update', type: 'program', command: [binary, 'update'] }],
  };
}
