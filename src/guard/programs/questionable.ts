// Commands of ordinary tools that reach beyond the worktree, and so need a person's yes.
import { isOption, phrasesOf } from '../arguments';
import { ask, table, unreadable, type Call, type Effect } from '../effects';
import { isKnown, names } from '../words';
import { destroysData } from './databases';
import { ALWAYS, matchSubcommand, matchText, type Subcommands } from './forbidden';

const INSTALLS = 'It installs or changes something for the whole machine.';

const QUESTIONABLE: Subcommands = [
  [
    'It works on other machines or services.',
    table({
      'scp sftp ftp nc ncat netcat telnet socat dig nslookup ping gh glab heroku fly flyctl netlify vercel': ALWAYS,
      'aws gcloud gsutil az doctl kubectl oc eksctl ansible ansible-playbook pulumi rclone codecov coveralls': ALWAYS,
      'docker docker-compose podman nerdctl vagrant kind minikube act cross': ALWAYS,
      'terraform tofu terragrunt': /^(?!(fmt|validate|version)( |$))/,
      helm: /^(?!(lint|template|version|dependency|package|unittest)( |$))/,
      'wrangler firebase serverless sls cdk sam supabase': /^(?!(dev|types|synth|build|validate|emulators:\w+)( |$))/,
      'npm pnpm yarn cargo gem':
        /^(npm )?(login|logout|adduser|signin|token|owner|access|team|org|profile|hook|star)( |$)/,
    }),
  ],
  [
    INSTALLS,
    table({
      'apt apt-get dnf yum apk pacman zypper brew port snap choco winget scoop nvm pyenv rbenv asdf sdk': ALWAYS,
      'systemctl service launchctl crontab at defaults mount umount': ALWAYS,
      'npm pnpm yarn bun': /^(link|unlink|global|setup|self-update|(c|config) (set|delete|edit)|set (?!version))( |$)/,
      'cargo go pipx gem stack cabal': /^(b?install|uninstall)( |$)/,
      uv: /^(tool|python|self) (install|uninstall|update|upgrade)( |$)/,
      rustup: /^(self|default|update|install|uninstall|override|toolchain (install|add|uninstall|remove))( |$)/,
      'composer poetry': /^(global|self)/,
      'conda mamba micromamba': /^(?!(run|list|info)( |$))/,
    }),
  ],
  ['It can end processes that are not its own.', table({ 'pkill killall taskkill fuser kill-port': ALWAYS })],
  [
    'It runs code that is written into the command.',
    table({ 'rails manage.py django-admin artisan': /^(runner|console|shell|dbshell|tinker)( |$)/ }),
  ],
  [
    "It empties a cache that the user's other projects share.",
    table({ 'npm yarn pip uv pnpm': /^(cache (clean|purge)|store prune)/ }),
  ],
  ['It makes a commit and a tag.', table({ 'npm pnpm yarn lerna': /^version ./ })],
];

const QUESTIONABLE_OPTIONS: Subcommands = [
  [
    'It runs code that is written into the command.',
    table({ 'make gmake': /(^| )(--eval|-E|(-f|--file=?) ?(-|\/dev\/\S+)( |$))/ }),
  ],
  [
    INSTALLS,
    table({
      'npm pnpm bun deno': /^(?!(run|test|exec|ls|list|root) ).*(^| )(-g|--global|--location[= ]global)( |$)/,
      'pip uv': /(^| )--(user|system|break-system-packages)( |$)/,
      dotnet: /^tool .*(-g|--global)( |$)/,
      go: /^(env .*-[wu]\b|clean .*-modcache)/,
      cmake: /(^| )(--install|--target install)( |$)/,
      playwright: /install-deps|--with-deps/,
    }),
  ],
];

/** Each operand of these names a task. For the others, it is the subcommand or the word after `run`. */
const RUNS_SEVERAL = new Set(
  names('make gmake ninja just task rake gradle gradlew invoke inv mage turbo run-s run-p npm-run-all'),
);
const RUNS_ONE = new Set(
  names('npm pnpm yarn bun composer deno lerna nx tox nox hatch pdm poe mise meson mvn mvnw cargo'),
);
const SUSPECT = /(^|[-:_./])(deploy|publish|release|push|upload|destroy|drop|teardown|nuke)($|[-:_.])/i;
const HARMLESS = /build|test|lint|check|dry|notes|local|preview/i;

export function questionable({ program, args, input }: Call): Effect[] {
  const reason =
    matchSubcommand(QUESTIONABLE, program, args) ?? matchText(QUESTIONABLE_OPTIONS, program, [args.join(' ')]);
  if (reason !== undefined) return [...ask(reason), ...destroysData([...args, input])];
  if (!RUNS_SEVERAL.has(program) && !RUNS_ONE.has(program)) return [];
  const tasks = RUNS_SEVERAL.has(program)
    ? args.filter(
        (arg, index) => !isOption(arg) && !arg.includes('=') && !/^(-[CfjlP]|--jobs)$/.test(args[index - 1] ?? ''),
      )
    : phrasesOf(args)
        .slice(-1)
        .map((phrase) => /^(?:run |run-script |task )?(\S*)/.exec(phrase)?.[1] ?? '');
  const isMake = /^(g?make|ninja|meson)$/.test(program);
  return tasks.flatMap((task) => {
    // Only a rehearsal gets this far.
    if (task === 'publish' && args.includes('--dry-run') && !args.includes('run') && RUNS_ONE.has(program)) return [];
    if (!isKnown(task) && RUNS_SEVERAL.has(program))
      return unreadable(`MPL cannot tell which task of ${program} it runs.`);
    return isMake && /^(un)?install$/.test(task) ? ask(INSTALLS) : suspectName(task, `${program} ${task}`);
  });
}

/** MPL does not read a project's own scripts and tasks, but their names say something. */
export function suspectName(name: string, permission?: string): Effect[] {
  return SUSPECT.test(name) && !HARMLESS.test(name)
    ? ask(`By its name, ${name} publishes or destroys something.`, permission)
    : [];
}
