import { setTimeout as delay } from 'node:timers/promises';

/** For what offers no event to wait on. Resolves to the first truthy value. */
export async function eventually(look, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await delay(50)) {
    const value = await look();
    if (value) return value;
  }
  throw new Error(`This never came true: ${look}`);
}
