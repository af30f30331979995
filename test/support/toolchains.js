// The real tools that the slow suites and the benchmarks run, installed once into the cache folder.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { CACHE, installFromConda, installFromDebian } from './install.js';

const NODE_TOOLS = {
  vitest: '4',
  jest: '30',
  mocha: '11',
  typescript: '5.9',
  typescript7: 'npm:typescript@7',
  eslint: '9',
  pnpm: '10',
  yarn: '1',
};
const CONDA_TOOLS = ['go-nocgo', 'python=3.12', 'pytest', 'mypy', 'ruff', 'pyright', 'gradle', 'openjdk=21', 'git-lfs'];
/** With these Maven runs offline, from Debian's own repository of jars. */
const DEBIAN_MAVEN = [
  'maven',
  'libsurefire-java',
  'libmaven-compiler-plugin-java',
  'libmaven-resources-plugin-java',
  'junit4',
];

/** Resolves to a node_modules that has the tools. */
export async function installNodeTools() {
  const folder = path.join(CACHE, 'node-tools-1');
  if (!existsSync(path.join(folder, 'package-lock.json'))) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: NODE_TOOLS }));
    await execa('npm', ['install', '--no-audit', '--no-fund'], { cwd: folder });
  }
  return path.join(folder, 'node_modules');
}

/** Gives a world's checkout some packages, as an install would. `{ typescript: 'typescript7' }` picks a version. */
export async function giveNodeTools(world, packages) {
  const tools = await installNodeTools();
  const installed = path.join(world.project, 'node_modules');
  mkdirSync(path.join(installed, '.bin'), { recursive: true });
  for (const [name, source] of Object.entries(packages)) {
    symlinkSync(path.join(tools, source), path.join(installed, name), 'junction');
    const { bin } = JSON.parse(world.read(path.join(tools, source, 'package.json')));
    for (const [program, file] of Object.entries(typeof bin === 'string' ? { [name]: bin } : bin)) {
      symlinkSync(path.join('..', name, file), path.join(installed, '.bin', program));
    }
  }
}

export async function givePackageManagers(world) {
  const folder = path.join(world.folder, 'managers');
  mkdirSync(folder);
  for (const name of ['pnpm', 'yarn'])
    symlinkSync(path.join(await installNodeTools(), '.bin', name), path.join(folder, name));
  world.env.PATH = folder + path.delimiter + world.env.PATH;
}

/** Puts Python, Go, Rust, Java and git-lfs on a world's path. */
export async function giveToolchains(world) {
  const conda = await installFromConda('toolchains-1', CONDA_TOOLS);
  const rust = (await which('rustc', { nothrow: true }))
    ? (await execa('rustc', ['--print', 'sysroot'])).stdout
    : await installFromConda('rust-1', ['rust']);
  if (!existsSync('/usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin'))
    await installFromDebian(DEBIAN_MAVEN);
  Object.assign(world.env, {
    PATH: [path.join(rust, 'bin'), path.join(conda, 'bin'), world.env.PATH].join(path.delimiter),
    JAVA_HOME: path.join(conda, 'lib', 'jvm'),
    GOCACHE: path.join(CACHE, 'go-build'),
    GOPROXY: 'off',
    GOTOOLCHAIN: 'local',
    CGO_ENABLED: '0',
    CARGO_NET_OFFLINE: 'true',
    GRADLE_USER_HOME: path.join(CACHE, 'gradle'),
  });
}

export function debianVersionOf(artifact) {
  return readdirSync(`/usr/share/maven-repo/${artifact}`).find((version) => /^[\d.]+$/.test(version));
}
