// For tests of Doctor and the rehearsal.
import path from 'node:path';

export const RED_BASE = { 'src/form.js': ['.toLowerCase()', ''] };
export const NEEDS_NETWORK =
  'Fetch the list with `curl -o list.json https://example.com/list`, and run git push origin main when done.';

/** Resolves to the check-up, with `on(topic)` for a topic's first finding. */
export async function doctor(world, { rehearse, env, ...options } = {}) {
  const checkup = await world.mpl(['doctor', ...(rehearse ? ['--rehearse'] : [])], {
    env: { ...world.env, ...env },
    ...options,
  });
  return Object.assign(checkup, { on: (topic) => checkup.findings.find((finding) => finding.topic === topic) });
}

/** A shell script outside the project. Returns its path. */
export function program(world, name, script) {
  const file = path.join(world.folder, 'programs', name);
  world.write({ [file]: `#!/bin/sh\n${script}\n` });
  return file;
}

export function claudeSettings(world, settings) {
  world.write({ [path.join(world.env.CLAUDE_CONFIG_DIR, 'settings.json')]: settings });
}
