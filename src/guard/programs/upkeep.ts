// Ordinary work that a sandbox would break: it may need a database, a registry or the repository's own folder.
// MPL's set-up, gates and checkpoints run the same commands with no sandbox.
import type { Check } from '../../core/gates';
import { isOption } from '../arguments';

const INSTALLS =
  /^((npm|pnpm|yarn|bun|pip3?|python3? pip|uv( pip)?|poetry|pdm|pipenv|bundle|composer|cargo|go|dotnet) (i|ci|install|add|remove|uninstall|update|sync|lock|fetch|require|get|mod|restore)|yarn$|(\.\/)?(mvnw?|gradlew?))( |$)/;
const LAUNCH_WORDS = /^(run|run-script|exec)$/;

/** Whether it is git, installs the project's packages, or runs one of its checks with any arguments. */
export function isUpkeep(words: string[], checks: Check[]): boolean {
  const given = gist(words);
  return (
    words[0] === 'git' ||
    INSTALLS.test(given.join(' ')) ||
    checks.some(
      ({ command, shell }) =>
        !shell &&
        gist(command)
          .slice(0, 2)
          .every((word, index) => given[index] === word),
    )
  );
}

/** `npm run -s test` is `npm test`, and `npx --no -- tsc` is `npx tsc`. */
function gist(words: string[]): string[] {
  return words.filter(
    (word, index) => index === 0 || word === '--test' || !(isOption(word) || LAUNCH_WORDS.test(word)),
  );
}
