// What a command line that a person wrote down is for, and whether MPL may run it as it stands.
import type { Check } from '../core/gates';

const script = (names: string): string => `((npm|pnpm|yarn|bun|deno)( run| task)?|make|just|task) (${names})`;
const starting = (...patterns: string[]): RegExp => new RegExp(`^(${patterns.join('|')})( |$)`);

const KINDS: [Check['kind'], RegExp][] = [
  ['types', starting(script('type-?check|check-types|types'), '(vue-)?tsc|mypy|pyright|cargo check')],
  ['lint', starting(script('lint'), 'eslint|ruff check|flake8|go vet|cargo clippy|golangci-lint run')],
  ['build', starting(script('build'), '(go|cargo|dotnet) build|(mvn|\\./mvnw) compile')],
  [
    'test',
    starting(
      script('test(:unit)?|check'),
      'vitest|jest|mocha|node --test|pytest|(go|cargo|dotnet|mvn|\\./mvnw|gradle|\\./gradlew) test',
    ),
  ],
];
const LAUNCHER =
  /^(\w+=\S+ +)*(npx (-y |--yes )?|bunx |(pnpm|yarn|bundle) exec |(uv|poetry|pipenv) run )?(python3? -m )?/;
const PROGRAM = starting(
  'npm|npx|pnpm|yarn|bunx?|deno|node|tsx|make(?! sure)|just|task|cmake|ctest|bazel|nx|turbo|playwright|prettier|biome|vite',
  'python3?|py|pip3?|uvx?|poetry|pipenv|tox|nox|ruff|black|uvicorn|flask|go|gofmt|cargo|mvn|gradle|java|dotnet|swift',
  'bundle|rake|rails|rspec|ruby|php|composer|mix|dart|flutter|docker(-compose)?|curl|git|grep|bash|sh|pwsh|mpl',
  '\\.[/\\\\][^ .]+(?= )|[\\w./\\\\-]+[/\\\\][\\w-]+\\.(sh|ps1|cmd|bat)',
);

/** The tool before a verb, with the words that only lead to it. */
const TOOL = '[\\w./\\\\-]+( (run|task|compose|artisan|manage\\.py|-[\\w-]+(=\\S+)?)){0,5}';
const verb = (verbs: string): string => `${TOOL} (\\w+:)?(${verbs})(:[\\w:-]+)?`;
const NEVER_ENDS = starting(
  verb('dev|start|serve|server|runserver|preview|storybook|up|open|bootRun|codegen|show-report'),
  'vite(?! build)|nodemon|uvicorn|gunicorn|serve|http[.-]server|jupyter|(flask|cargo|dotnet|go|flutter|streamlit) run',
  '(node|tsx|python3?) (\\S*/)?(server|app)\\.\\w+|(tail|\\S+( compose)? logs) -f|mvnw? spring-boot:run',
);
const CHANGES_THINGS = starting(
  verb('install|i|ci|add|remove|uninstall|update|upgrade|sync|tidy|init|clean|generate|fix|migrate|seed|reset|drop'),
  verb('deploy|publish|release|push|apply|destroy|delete|down|prune'),
  'rm|rmdir|del|mv|cp|mkdir|touch|chmod|sudo|kill|pkill|ssh|scp|tee|sed -i|yarn$|(Remove|Move|Copy|New)-Item',
  'git (?!status|diff|log|show|grep|ls-files|rev-parse)\\S+|curl .*(-X ?(POST|PUT|PATCH|DELETE)|-d|--data\\S*)',
);
const FORMATS = starting(verb('fmt|format'), 'black|isort');
const UNFIT_OPTION = /watch|--(ui|fix|write|update\w*)\b| -u\b|&$|\| *(ba|z)?sh$| >>? *(?!&|\/dev\/null)\S/i;
const PLACEHOLDER = /<[\p{L}\p{N}_ ./-]+>|\[[\p{L}\p{N}_ ./-]+\]|(?<![%$])\{[\p{L}\p{N}_-]+\}|path\/to| \.\.\.|…/iu;

export function kindOf(command: string): Check['kind'] | undefined {
  return KINDS.find(([, pattern]) => pattern.test(command.replace(LAUNCHER, '')))?.[0];
}

/** For text that may as well be a file's name, a line of code or sample output. */
export function startsWithProgram(text: string): boolean {
  return kindOf(text) !== undefined || PROGRAM.test(text.replace(/^(\w+=\S+ +)*/, ''));
}

export function hasPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** Not what never ends, changes files or is a pattern for a person to fill in. It goes by the words, and is no guard. */
export function isRunnable(command: string): boolean {
  const options = command.replace(/--(no-watch|watch(All)?[= ]false)\b/g, '');
  if (UNFIT_OPTION.test(options) || hasPlaceholder(command)) return false;
  return command.split(/ ?(?:&&|\|\|?|;) ?/).every((written) => {
    const part = written.replace(LAUNCHER, '');
    // To npm and pnpm, -w is a workspace.
    if (/ -w( |$)/.test(part.replace(/^p?npm .*?( -- |$)/, ' '))) return false;
    if (kindOf(written) || /^(grep|rg|echo|cat|ls|test) /.test(part)) return true;
    return !NEVER_ENDS.test(part) && !CHANGES_THINGS.test(part) && (!FORMATS.test(part) || /check|--diff/.test(part));
  });
}
