// Who pays for sessions. Claude Code is asked: MPL never reads what it has stored.
import { tmpdir } from 'node:os';
import * as z from 'zod';
import { MplError } from '../core/errors';
import { oneLine } from '../core/text';
import { worktreeEnvironment } from '../system/environment';
import { runProcess } from '../system/processes';

const TIMEOUT_MS = 15_000;
const PROVIDERS: Record<string, string> = {
  bedrock: 'Amazon Bedrock',
  vertex: 'Google Vertex AI',
  foundry: 'Microsoft Foundry',
};

const words = z.string().optional().catch(undefined);
const statusSchema = z.object({
  loggedIn: z.boolean(),
  authMethod: words,
  apiProvider: words,
  apiKeySource: words,
  email: words,
  orgName: words,
  subscriptionType: words,
});
export type SignIn = z.infer<typeof statusSchema>;

export async function readVersion(binary: string, signal: AbortSignal): Promise<string> {
  return ask(binary, ['--version'], signal, (output) => /^(\d+\.\d+\.\d+\S*) \(Claude Code\)/m.exec(output)?.[1]);
}

/** With the environment and the settings that a session gets, so that it names the account that a session uses. */
export function readSignIn(binary: string, signal: AbortSignal): Promise<SignIn> {
  return ask(binary, ['--setting-sources', 'user', 'auth', 'status'], signal, (output) => {
    try {
      return statusSchema.parse(JSON.parse(/^\{.*\}$/ms.exec(output)?.[0] ?? ''));
    } catch {
      return undefined;
    }
  });
}

/** A key wins over a subscription that is signed in beside it. */
export function describeSignIn(signIn: SignIn): string {
  const { apiProvider = 'firstParty', apiKeySource, authMethod, email, orgName, subscriptionType } = signIn;
  if (apiProvider !== 'firstParty') return `your ${PROVIDERS[apiProvider] ?? apiProvider} account`;
  if (apiKeySource === 'ANTHROPIC_API_KEY') return 'the API key in ANTHROPIC_API_KEY';
  if (apiKeySource === 'apiKeyHelper') return "the API key from Claude Code's apiKeyHelper";
  const owner = [email, orgName && `(${orgName})`].filter(Boolean).join(' ');
  if (subscriptionType && !apiKeySource) return `the Claude ${subscriptionType} subscription${owner && ` of ${owner}`}`;
  if (owner) return `the ${apiKeySource ? 'API ' : ''}account of ${owner}`;
  return authMethod === 'oauth_token'
    ? 'the token in ANTHROPIC_AUTH_TOKEN or CLAUDE_CODE_OAUTH_TOKEN'
    : 'the account that Claude Code is signed in to';
}

async function ask<T>(
  binary: string,
  args: string[],
  signal: AbortSignal,
  read: (output: string) => T | undefined,
): Promise<T> {
  const options = { cwd: tmpdir(), env: worktreeEnvironment(), timeoutMs: TIMEOUT_MS, signal };
  const { output, timedOut } = await runProcess([binary, ...args], options);
  const answer = read(output);
  if (answer !== undefined) return answer;
  const how = timedOut ? `in ${TIMEOUT_MS / 1000} s` : 'as Claude Code does';
  throw new MplError(
    'environment',
    `${binary} did not answer "${args.slice(-2).join(' ')}" ${how}.\n${oneLine(output, 160)}`.trim(),
    'Check that it is Claude Code, that it is up to date, and that it starts in a terminal.',
  );
}
