// What no session may do, whoever asks. A pattern is matched against the words from the subcommand on.
import { phrasesOf } from '../arguments';
import { deny, table, type Call, type Effect } from '../effects';

export const ALWAYS = /^/;

export type Subcommands = [reason: string, programs: Map<string, RegExp>][];

const FORBIDDEN: Subcommands = [
  [
    'It raises its privileges.',
    table({ 'sudo sudoedit doas su pkexec runas gsudo run0 chroot nsenter setcap': ALWAYS }),
  ],
  [
    'It changes or stops the machine.',
    table({
      'shutdown reboot halt poweroff mkfs mkfs.ext4 mkswap fdisk sfdisk parted wipefs diskpart format': ALWAYS,
      'passwd useradd userdel usermod visudo': ALWAYS,
      diskutil: /^(erase|partition|zero|reformat)/i,
      reg: /^delete\b/i,
    }),
  ],
  [
    'It publishes.',
    table({
      'npm pnpm yarn bun':
        /^(npm |stage |workspaces? \S+ |recursive )?(pub|publish|unpublish|deprecate|dist-tags? (add|rm))( |$)/,
      'deno jsr lerna changeset vsce ovsx poetry uv flit hatch pdm rye maturin wasm-pack': /^(un)?publish( |$)/,
      'semantic-release release-it np gh-pages': ALWAYS,
      cargo: /^(publish|yank|owner|release|workspaces publish)( |$)/,
      'twine setup.py cabal stack conan': /(^| )upload( |$)/,
      'gem nuget pod helm': /^(trunk )?(push|yank|delete)( |$)/,
      dotnet: /^nuget (push|delete)( |$)/,
      'mvn mvnw': /(^| )(\S*:)?(deploy(-file)?|release:\w+)( |$)/,
      'gradle gradlew sbt': /(^| |:)(publish(?!\w*Local)\w*|uploadArchives|closeAndRelease\w*)( |$)/,
      'docker podman buildah': /^((image|compose|manifest) )?push( |$)/,
      'dart flutter': /^pub publish( |$)/,
      mix: /^hex\.(publish|retire)( |$)/,
      rake: /(^| )release(:\S+)?( |$)/,
      gh: /^(release (create|upload|edit)|pr (create|merge)|repo (create|sync)|gist create)( |$)/,
      'netlify firebase wrangler vercel fly flyctl serverless sls': /^(pages )?(deploy|publish)( |$)/,
      mkdocs: /^gh-deploy( |$)/,
    }),
  ],
  [
    'It deletes infrastructure.',
    table({
      'terraform tofu terragrunt pulumi cdk cdktf vagrant':
        /(^| )(destroy|down|state rm|stack rm|workspace delete)( |$)/,
      'kubectl oc eksctl kind minikube': /^(delete|drain)( |$)/,
      helm: /^(uninstall|un|del)( |$)/,
      'aws gcloud gsutil az doctl heroku fly flyctl gh glab wrangler vercel firebase serverless sls sam rclone':
        /(^|[ :])(delete|destroy|terminate|purge|remove|rm|rb)([- ]|$)/,
      'docker podman': /^((container|image|volume|network|system|builder) )?(rm|rmi|remove|prune)( |$)/,
    }),
  ],
  [
    'It drops data.',
    table({
      'dropdb dropuser': ALWAYS,
      mysqladmin: /^drop( |$)/,
      prisma: /^migrate reset( |$)/,
      'rails rake sequelize sequelize-cli': /(^| )db:(drop|reset|purge|truncate_all|migrate:reset|schema:load)([ :]|$)/,
      'manage.py django-admin': /^(flush|reset_db)( |$)/,
      artisan: /^(db:wipe|migrate:(fresh|reset|refresh))( |$)/,
      mix: /^ecto\.(drop|reset)( |$)/,
      'typeorm dotnet supabase sqlx diesel': /(^| )(schema:drop|(database|db) (drop|reset))( |$)/,
      flyway: /^clean( |$)/,
    }),
  ],
  [
    "It changes git's hooks or configuration.",
    table({ 'pre-commit prek lefthook': /^(un)?install( |$)/, 'husky simple-git-hooks': ALWAYS }),
  ],
  [
    'It reads credentials.',
    table({ gh: /^auth token/, security: /^(find-\w+-password|dump-keychain)/, gcloud: /^auth .*print-/ }),
  ],
  ["It would take a person's decisions in MPL.", table({ mpl: /^(?!(guard|list|show|status|progress)( |$))./ })],
];

/** The same, where an option makes the difference. These are matched against all of the arguments. */
const FORBIDDEN_OPTIONS: Subcommands = [
  [
    'It deletes infrastructure.',
    table({ 'terraform tofu terragrunt': /(^| )apply .*-destroy/, gh: /(-X|--method)[ =]?DELETE/i }),
  ],
  [
    'It drops data.',
    table({
      'docker podman docker-compose': /(^| )down .*(-v|--volumes)\b/,
      prisma: /--(force-reset|accept-data-loss)/,
      crontab: /(^| )-r/,
    }),
  ],
  [
    'It publishes.',
    table({
      'docker podman': /(^| )--push( |$)/,
      goreleaser: /^(release\b|-(?!-?(v|version|h|help)$)|$)(?!.*-snapshot)/,
    }),
  ],
];

export function forbidden({ program, args }: Call): Effect[] {
  const isRehearsal =
    args.includes('--dry-run') &&
    /^(npm|pnpm|yarn|bun|cargo|deno|jsr|dart|poetry|uv)$/.test(program) &&
    !args.includes('--') &&
    !args.some((arg) => /dry-run.|no-dry|^false$/.test(arg));
  const reason = matchSubcommand(FORBIDDEN, program, args) ?? matchText(FORBIDDEN_OPTIONS, program, [args.join(' ')]);
  return reason === undefined || isRehearsal ? [] : deny(reason);
}

export function matchSubcommand(rows: Subcommands, program: string, args: string[]): string | undefined {
  const phrases = phrasesOf(args);
  return matchText(rows, program, phrases.length > 0 ? phrases : ['']);
}

export function matchText(rows: Subcommands, program: string, texts: string[]): string | undefined {
  return rows.find(([, programs]) => texts.some((text) => programs.get(program)?.test(text)))?.[0];
}
