import { succeeded, WHOLE_SUITE, type Observation } from '../core/results';

const MISSING_PROGRAM =
  /^.*(: (command )?not found\b|is not recognized as an internal|no such command: |could not determine executable|Command "\S+" not found|is not installed for the toolchain|No module named (pytest|mypy|ruff)$).*$/m;
const MACHINE = /^.*(ENOSPC|No space left on device|Disk quota exceeded|Cannot allocate memory).*$/m;
const NETWORK =
  /^.*(\b(ENOTFOUND|EAI_AGAIN|ETIMEDOUT|ECONNRESET|ERR_PNPM_META_FETCH_FAIL)\b|Could not resolve host|Could not transfer artifact|Could not GET '|dial tcp|disabled by GOPROXY|failed to download).*$/m;

export interface Breakage {
  /** The line that says so. */
  line: string;
  /** A missing program can be the change's own doing, where the base had it. */
  couldBeTheChange: boolean;
}

/** Tells a command that could not do its job from one that did it and found a fault. */
export function findBreakage(observation: Observation): Breakage | undefined {
  if (succeeded(observation) || observation.timedOut) return undefined;
  const end = observation.output.slice(-6000);
  const hasFoundNothing =
    observation.problems.length === 0 && !observation.tests?.some(({ name }) => name !== WHOLE_SUITE);
  const outside = MACHINE.exec(end) ?? (hasFoundNothing ? NETWORK.exec(end) : null);
  const line = (outside ?? (hasFoundNothing ? MISSING_PROGRAM.exec(end) : null))?.[0];
  return line === undefined ? undefined : { line: line.trim().slice(0, 300), couldBeTheChange: !outside };
}
