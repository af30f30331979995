// The places outside a worktree that the guard knows: where credentials are, and where toolchains are.
import { randomUUID } from 'node:crypto';
import { homedir, tmpdir } from 'node:os';
import path from 'node:path';
import { packageFile } from '../system/files';
import { destinations } from './paths';
import { names } from './words';

/** Each is a file or a folder, wherever it is outside the worktree. */
const CREDENTIALS = names(`
  .ssh .gnupg .aws .azure .kube .docker/config.json .config/gcloud .config/gh .config/hub .config/op .config/rclone
  .netrc _netrc .npmrc .yarnrc.yml .pypirc .git-credentials .config/git/credentials .pgpass .my.cnf .vault-token
  .terraformrc .terraform.d .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml
  .gradle/gradle.properties .composer/auth.json .claude.json .credentials.json .claude/settings.json .password-store
  .local/share/keyrings library/keychains microsoft/credentials id_rsa id_ecdsa id_ed25519 etc/shadow etc/gshadow
  etc/ssl/private run/secrets
`);
const PROCESS_SECRETS = /^\/proc\/.*\/(environ|mem)\//;
/** These hold credentials inside a worktree too. Templates such as `.env.example` do not. */
const ENVIRONMENT_FILE = /\/\.env(\.(prod|production|staging|(\w+\.)?local))?$/;

const SYSTEM_TOOLCHAINS = names(`
  /bin /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/local/bin /usr/local/include /usr/local/lib
  /usr/local/share /usr/local/go /opt/homebrew/bin /opt/homebrew/Cellar /opt/homebrew/include /opt/homebrew/lib
  /Library/Developer /Library/Java /nix/store
`);
const USER_TOOLCHAINS = names(`
  .cargo/bin .cargo/registry .cargo/git .rustup go/pkg/mod go/bin .m2/repository .gradle/caches .sdkman/candidates
  .nvm/versions .volta/tools .bun/install .pyenv/versions .local/lib .local/share/uv .rbenv/versions .asdf/installs
  .local/share/mise .nuget/packages .pub-cache
`);
const TOOLCHAIN_VARIABLES = names('GOROOT GOMODCACHE JAVA_HOME RUSTUP_HOME DOTNET_ROOT ANDROID_HOME');

/** Stands for whatever `mktemp` makes, which is the command's own. No command can know this name. */
export const FRESH_TEMPORARY = real(path.join(tmpdir(), `mktemp-${randomUUID()}`));

export function isDevice(file: string): boolean {
  return /^\/dev\/(null|zero|u?random|std(in|out|err)|fd\/\d+\uE001*)$/.test(file);
}

export function holdsCredentials(file: string, isInWorktree: boolean): boolean {
  const plain = file.replaceAll('\\', '/').toLowerCase();
  if (ENVIRONMENT_FILE.test(plain)) return true;
  const folder = `${plain}/`;
  return !isInWorktree && (PROCESS_SECRETS.test(folder) || CREDENTIALS.some((name) => folder.includes(`/${name}/`)));
}

let readable: string[] | undefined;

/** Compilers, their libraries and downloaded packages, and MPL's own design catalogue. */
export function readableFolders(): string[] {
  return (readable ??= [
    ...SYSTEM_TOOLCHAINS,
    ...USER_TOOLCHAINS.map((folder) => path.join(homedir(), folder)),
    ...TOOLCHAIN_VARIABLES.flatMap((name) => process.env[name] || []),
    packageFile('media', 'catalogue'),
  ].map(real));
}

function real(folder: string): string {
  return destinations(path.resolve(folder), false)[0] ?? folder;
}
