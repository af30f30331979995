// Variables that change what later commands mean.
import { mentions } from '../arguments';
import { START, unreadable, type Effect } from '../effects';

const STEERING =
  /^(IFS|CDPATH|GLOBIGNORE|BASH_\w+|BASHOPTS|SHELLOPTS|ENV|ZDOTDIR|PS4|PROMPT_COMMAND|LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|(MAN)?PAGER|EDITOR|VISUAL|LESS\w+|TAR_OPTIONS|RIPGREP_CONFIG_PATH|GIT_\w+|\w+_PROXY|CURL_HOME|npm_config_(global|prefix|location|script_shell|dry_run))$/i;
const HARMLESS = /^(GIT_(AUTHOR_|COMMITTER_|TERMINAL_PROMPT|TRACE$|COMMIT|SHA|TAG|BRANCH|REV|VERSION)|NO_PROXY$|env$)/i;

export function objectToVariable(name: string, value: string): Effect[] {
  if (STEERING.test(name) && !HARMLESS.test(name) && !/^(cat|true|:)$/.test(value))
    return unreadable(`It sets ${name}, which changes what commands do.`);
  return [...(/PATH$/i.test(name) ? [START] : []), ...mentions([`${name}=${value}`])];
}
