// Which account is billed. Sessions and direct calls can differ.
import path from 'node:path';
import { parseEnv } from 'node:util';
import { describeSignIn, readSignIn, type SignIn } from '../../claude/account';
import { findClaude } from '../../claude/binary';
import type { Symptom } from '../../core/doctor';
import { oneLine } from '../../core/text';
import { readText } from '../../system/files';
import type { DoctorOptions } from './examination';

const KEY_NAMES = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN', 'CLAUDE_CODE_OAUTH_TOKEN'];
const ENV_FILES = ['.env', '.env.local'];

/** One line for the start of a run. It makes no request, and never rejects. */
export async function describeBilling({ frontEnd, signal }: DoctorOptions): Promise<string> {
  const [signIn, directKey] = await Promise.all([
    findClaude(frontEnd.claudePath)
      .then((binary) => readSignIn(binary, signal))
      .catch(() => undefined),
    frontEnd.readApiKey().catch(() => undefined),
  ]);
  return billingLine(signIn, directKey);
}

/** `folders` are where a project keeps its own `.env`. */
export async function checkAccount(
  signIn: SignIn | undefined,
  directKey: string | undefined,
  folders: string[],
): Promise<Symptom> {
  const summary = billingLine(signIn, directKey);
  const files = [...new Set(folders)].flatMap((folder) => ENV_FILES.map((name) => path.join(folder, name)));
  const found = (await Promise.all(files.map(keysIn))).flat();
  // A shell hook such as direnv loads the file before MPL starts, which MPL cannot tell from the user's own choice.
  const loaded = found.find(({ name, value }) => value === process.env[name]);
  if (loaded)
    return {
      status: 'warning',
      summary: `${summary} ${loaded.name} is the same as in the project's ${loaded.file}.`,
      remedy: `MPL does not load that file, but your shell or editor may have. If that key should not pay, unset ${loaded.name} and start again.`,
    };
  const unused = found[0] ? ` The key in the project's ${found[0].file} is not used.` : '';
  return { status: signIn?.loggedIn ? 'ok' : 'skipped', summary: summary + unused };
}

function billingLine(signIn: SignIn | undefined, directKey: string | undefined): string {
  const isShared = directKey === process.env.ANTHROPIC_API_KEY;
  const direct = isShared ? 'the API key in ANTHROPIC_API_KEY' : 'the API key that you gave MPL';
  const directly = directKey ? ` Scoring and lessons are billed to ${direct}.` : '';
  if (!signIn) return `Claude Code could not say which account pays for sessions.${directly}`;
  if (!signIn.loggedIn) return `Claude Code is signed out, so no account pays for sessions.${directly}`;
  const isFromSettings = signIn.apiKeySource === 'ANTHROPIC_API_KEY' && !process.env.ANTHROPIC_API_KEY;
  const sessions = oneLine(describeSignIn(signIn), 200) + (isFromSettings ? " of Claude Code's settings" : '');
  const host = URL.canParse(process.env.ANTHROPIC_BASE_URL ?? '') && new URL(process.env.ANTHROPIC_BASE_URL ?? '').host;
  const through = host && host !== 'api.anthropic.com' ? `, through ${host}` : '';
  return !directKey || sessions === direct
    ? `All work is billed to ${sessions}${through}.`
    : `Sessions are billed to ${sessions}${through}.${directly}`;
}

async function keysIn(file: string): Promise<{ file: string; name: string; value: string }[]> {
  // Python projects often have a folder of that name.
  const values = parseEnv((await readText(file).catch(() => undefined)) ?? '');
  return KEY_NAMES.flatMap((name) => (values[name] ? [{ file: path.basename(file), name, value: values[name] }] : []));
}
