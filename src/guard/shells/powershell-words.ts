// The values of PowerShell's words.
import { blur, UNKNOWN } from '../words';
import { valueOf, type Listener, type Scope } from './scope';

const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"\x60]|\x60.|"")*"`;
const PIECE = new RegExp(String.raw`${QUOTED}|[^'"]+`, 'gs');
const ALIASES: Record<string, string> = { 'ENV:USERPROFILE': 'HOME', 'ENV:HOME': 'HOME', PSITEM: '_' };

/** Variables ignore case. */
export function variableName(written: string): string {
  const name = written
    .replace(/^\$\{?|\}$/g, '')
    .toUpperCase()
    .replace(/^(GLOBAL|SCRIPT|LOCAL):/, '');
  return ALIASES[name] ?? name;
}

/** With forward slashes, and with a drive kept outside the worktree on any system. */
export function wordValue(source: string, scope: Scope, listener: Listener): string {
  const expand = (text: string): string =>
    text.replace(/`(.)|\$\{[^}]*\}|\$(?:\w+:)?[\w?]+/gs, (found, escaped?: string) => {
      if (escaped !== undefined) return /[0abefnrtuv]/.test(escaped) ? UNKNOWN : escaped;
      return /^\$null$/i.test(found)
        ? ''
        : /^\$(true|false)$/i.test(found)
          ? found
          : valueOf(variableName(found), scope, listener);
    });
  const [, owner, members] = /^(\$[\w:]+)([.[].*)$/s.exec(source) ?? [];
  if (owner !== undefined) return /^\.(fullname|path)$/i.test(members ?? '') ? expand(owner) : blur(expand(owner));
  const [, quote, body = ''] = /^@(['"])\n(.*)\n\1@$/s.exec(source) ?? [];
  const value =
    quote !== undefined
      ? quote === '"'
        ? expand(body)
        : body
      : /^@\w/.test(source) && !source.includes('/')
        ? UNKNOWN
        : source.replace(PIECE, (piece) => {
            if (piece.startsWith("'")) return piece.slice(1, -1).replaceAll("''", "'");
            return expand(piece.startsWith('"') ? piece.slice(1, -1).replaceAll('""', '"') : piece);
          });
  const file = value.replaceAll('\\', '/');
  return process.platform === 'win32' ? file : file.replace(/(^|,|^-\w+:)(?=[a-z]:\/)/gi, '$1/');
}
