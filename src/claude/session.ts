import type { ChildProcess } from 'node:child_process';
import { PassThrough } from 'node:stream';
import type {
  Options,
  Query,
  SDKAssistantMessageError,
  SDKMessage,
  SDKResultMessage,
  SDKUserMessage,
} from '@anthropic-ai/claude-agent-sdk/core';
import * as z from 'zod';
import { messageOf, MplError } from '../core/errors';
import type { LiveEvent } from '../core/front-end';
import { worktreeEnvironment } from '../system/environment';
import { packageFile } from '../system/files';
import { endProcess, startProcess } from '../system/processes';
import { afterToolsHook, type AfterTools } from './after-tools';
import { claudeFault } from './faults';
import { liveEventsOf } from './live-events';
import { Meter, type Usage } from './meter';
import { permissionOptions, type Permissions } from './permissions';
import type { Role } from './role';

export interface SessionPlace {
  binary: string;
  systemPrompt: string;
  cwd: string;
  /** Added to the user's environment. */
  env: NodeJS.ProcessEnv;
  permissions: Permissions;
  afterTools: AfterTools;
  signal: AbortSignal;
  onEvent(event: LiveEvent): void;
  onSpent(spent: Usage): Promise<void>;
}

const STALL_MS = 3 * 60_000;
/** Endings that are the model's doing. Any other failure is the environment's. */
const MODEL_ENDINGS = new Set([
  'structured_output_retry_exhausted',
  'malformed_tool_use_exhausted',
  'prompt_too_long',
  'blocking_limit',
]);

/** One conversation with the user's Claude Code. It starts with the first message and lasts until it is closed. */
export class Session<Report> {
  private readonly input = new PassThrough({ objectMode: true });
  private readonly meter = new Meter();
  private query: Query | undefined;
  private process: ChildProcess | undefined;
  private errorOutput = '';

  constructor(
    private readonly role: Role<Report>,
    private readonly place: SessionPlace,
  ) {}

  get isFull(): boolean {
    return this.meter.isFull;
  }

  /** Lets the model work until it stops. Resolves to its report, or to null if it gave no valid one. */
  async send(text: string): Promise<Report | null> {
    const { signal } = this.place;
    const { query } = await import('@anthropic-ai/claude-agent-sdk/core');
    signal.throwIfAborted();
    this.input.write({
      type: 'user',
      message: { role: 'user', content: text },
      parent_tool_use_id: null,
    } satisfies SDKUserMessage);
    const stop = (): void => void this.close();
    signal.addEventListener('abort', stop);
    try {
      this.query ??= query({ prompt: this.input, options: this.options() });
      const result = await this.readTurn(this.query);
      return (result.subtype === 'success' && this.role.report.safeParse(result.structured_output).data) || null;
    } catch (error) {
      await this.close();
      signal.throwIfAborted();
      throw error instanceof MplError ? error : claudeFault(undefined, `${messageOf(error)} ${this.errorOutput}`);
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  /** Resolves when the process and all that it started have gone. */
  async close(): Promise<void> {
    const ending = this.process && endProcess(this.process);
    this.query?.close();
    await ending;
  }

  private async readTurn(query: Query): Promise<SDKResultMessage> {
    const runningTools = new Set<string>();
    let fault: SDKAssistantMessageError | undefined;
    for (;;) {
      const message = await nextMessage(query, runningTools.size === 0);
      trackTools(message, runningTools);
      for (const event of liveEventsOf(message, this.place.cwd)) this.place.onEvent(event);
      const spent = this.meter.read(message);
      if (spent) await this.place.onSpent(spent);

      if (message.type === 'assistant') fault = message.error;
      // Left alone, Claude Code would try a refused key again for three minutes.
      if (
        message.type === 'system' &&
        message.subtype === 'api_retry' &&
        message.error === 'authentication_failed' &&
        message.attempt > 1
      ) {
        throw claudeFault(message.error, '');
      }
      if (message.type !== 'result') continue;
      const isModelsDoing =
        message.subtype === 'error_max_structured_output_retries' || MODEL_ENDINGS.has(message.terminal_reason ?? '');
      if (!message.is_error || isModelsDoing) return message;
      throw claudeFault(fault, message.subtype === 'success' ? message.result : message.errors.join(' '));
    }
  }

  private options(): Options {
    const { role, place } = this;
    const permissions = permissionOptions(place.permissions);
    return {
      ...permissions,
      hooks: { ...permissions.hooks, PostToolUse: [afterToolsHook(place.afterTools)] },
      pathToClaudeCodeExecutable: place.binary,
      cwd: place.cwd,
      model: role.model,
      tools: role.tools,
      systemPrompt: place.systemPrompt,
      outputFormat: { type: 'json_schema', schema: z.toJSONSchema(role.report, { target: 'draft-7', io: 'input' }) },
      // The user's settings may hold their sign-in. A repository's could run its hooks or redirect the API.
      settingSources: ['user'],
      strictMcpConfig: true,
      verbatimPrompts: true,
      includePartialMessages: true,
      env: {
        ...worktreeEnvironment(),
        ...place.env,
        MPL_NODE_OPTIONS: place.env.NODE_OPTIONS,
        CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
        CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS: '1',
        // The guard judges each command as starting from the same folder.
        CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1',
        CLAUDE_ENV_FILE: packageFile('media', 'session-shell.sh'),
      },
      spawnClaudeCodeProcess: ({ command, args, env }) => {
        const child = startProcess(command, args, { cwd: place.cwd, env });
        child.stderr
          .setEncoding('utf8')
          .on('data', (text: string) => (this.errorOutput = (this.errorOutput + text).slice(-1000)));
        return (this.process = child);
      },
    };
  }
}

async function nextMessage(query: Query, modelIsWorking: boolean): Promise<SDKMessage> {
  let timer: NodeJS.Timeout | undefined;
  const stalled = new Promise<never>((_, reject) => {
    if (modelIsWorking)
      timer = setTimeout(() => reject(claudeFault(undefined, 'it sent nothing for three minutes')), STALL_MS);
  });
  const next = await Promise.race([query.next(), stalled]).finally(() => clearTimeout(timer));
  if (next.done) throw new Error('it ended without a result');
  return next.value;
}

function trackTools(message: SDKMessage, running: Set<string>): void {
  if ((message.type !== 'assistant' && message.type !== 'user') || typeof message.message.content === 'string') return;
  for (const block of message.message.content) {
    if (block.type === 'tool_use') running.add(block.id);
    if (block.type === 'tool_result') running.delete(block.tool_use_id);
  }
}
