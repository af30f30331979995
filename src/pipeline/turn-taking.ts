// Two copies of a project that start a server would fight over its port, and one could test the other's code.
import type { Permissions } from '../claude/permissions';
import { waitForClaim, type Claim } from '../system/claims';
import { endLeftBehind, findLeftBehind, newMark } from '../system/process-tree';
import { say, type Run } from './run';

/** One session's share of the project's turn to run its code, which the gates' tests take too. */
export class CodeTurn {
  private readonly mark = newMark();
  /** For the session's environment. */
  readonly env = {
    ...this.mark.env,
    // A build tool's daemon would keep the turn, and the user's own builds could come to rely on it.
    GRADLE_OPTS: `${process.env.GRADLE_OPTS ?? ''} -Dorg.gradle.daemon=false`.trim(),
    NX_DAEMON: 'false',
    MSBUILDDISABLENODEREUSE: '1',
    UseSharedCompilation: 'false',
  };
  private taken: { claim: Promise<Claim>; waiting: AbortController } | undefined;

  constructor(
    private readonly run: Run,
    private readonly phase: string | undefined,
  ) {}

  /** Makes each command that may start the project's code wait for the turn. */
  before(permissions: Permissions): Permissions {
    return {
      ...permissions,
      judge: async (action) => {
        const ruling = await permissions.judge(action);
        if (action.kind === 'command' && ruling.decision === 'allow' && !ruling.startsNoCode) await this.take();
        return ruling;
      },
      confirm: async (action, ...rest) => {
        // A person may take hours to answer.
        await this.pause();
        const refusal = await permissions.confirm(action, ...rest);
        if (action.kind === 'command' && refusal === undefined) await this.take();
        return refusal;
      },
    };
  }

  /** For when its commands have ended. A server that they left in the background keeps the turn. */
  async pause(): Promise<void> {
    if (this.taken && (await findLeftBehind(this.mark.text)).length === 0) await this.release();
  }

  /** For when the model has stopped. Whatever it left running stops too. */
  async end(): Promise<void> {
    if (this.taken) await endLeftBehind(this.mark.text);
    await this.release();
  }

  private async take(): Promise<void> {
    const { run, phase } = this;
    const waiting = new AbortController();
    this.taken ??= {
      waiting,
      claim: waitForClaim([run.layout.lock('test-suite')], AbortSignal.any([run.signal, waiting.signal]), () =>
        say(run, 'Waiting for other tests to finish.', phase),
      ),
    };
    await this.taken.claim;
  }

  private async release(): Promise<void> {
    const { taken } = this;
    this.taken = undefined;
    taken?.waiting.abort();
    await (await taken?.claim.catch(() => undefined))?.release();
  }
}
