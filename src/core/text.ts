// eslint-disable-next-line no-control-regex -- finding control characters is the point
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g;

/** Spells out control and direction characters, so that foreign text cannot drive a terminal. */
export function printable(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(CONTROL_CHARACTERS, (found) => `\\x${found.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** One line of at most `limit` characters, never cut inside a surrogate pair. */
export function oneLine(text: string, limit: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const characters = Array.from(line.slice(0, limit * 2 + 1));
  return characters.length <= limit ? line : `${characters.slice(0, limit - 1).join('')}…`;
}

/** Keeps the start and, mostly, the end of a long text: that is where tools say what went wrong. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = Math.floor(limit / 4);
  return `${text.slice(0, head)}\n[… cut …]\n${text.slice(head - limit)}`.toWellFormed();
}

/** A Markdown code block that nothing inside it can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
