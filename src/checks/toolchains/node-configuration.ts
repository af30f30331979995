// Which of a Node project's settings bear on its checks.
import { parse as parseJsonWithComments } from 'jsonc-parser';
import { nameOf } from '../../core/source-tree';
import type { Configuration } from '../toolchain';
import { matchingLines } from './matching-lines';

export const SCRIPT_NAMES = {
  build: ['build'],
  types: ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types', 'tsc'],
  lint: ['lint'],
  test: ['test'],
};

const TOOL_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc', 'eslintConfig', 'eslintIgnore', 'xo', 'standard'];
const TEST_FILES =
  /^((vitest|vite|jest|ava|playwright)\.(config|workspace|setup|projects)\b.*|\.mocharc.*|mocha\.opts|\.(nycrc|c8rc|taprc).*|setupTests\.\w+|\.babelrc.*|babel\.config\..*|\.env\.test.*)$/;
const OTHER_FILES =
  /^(eslint\.config\..*|\.eslint(rc.*|ignore)|biome\.jsonc?|\.oxlintrc.*|\.prettierignore|turbo\.json|nx\.json)$/;
const INSTALLER_FILES = /^(\.npmrc|\.yarnrc.*|pnpm-workspace\.yaml|bunfig\.toml)$/;
const INSTALLER_SETTING = /shell|node-?options|scripts|if-present|preload|yarn-?path/i;
const STRICTNESS =
  /^compilerOptions\.(strict\w*|alwaysStrict|no(?:Implicit|Unused|Unchecked|Fallthrough|Property|EmitOnError)\w*|exactOptional\w*|useUnknown\w*|checkJs|isolated\w*|verbatim\w*|forceConsistent\w*|erasable\w*) = (true|false)$/;
const ONLY_OUTPUT =
  /^(\$schema|compilerOptions\.(target|lib|module\w*|out\w+|rootDir|declaration\w*|\w*[sS]ourceMap|inlineSources|removeComments|jsx\w*|esModuleInterop|resolveJsonModule|incremental|tsBuildInfoFile|types|allowImportingTsExtensions))\b/;

export function nodeConfiguration(file: string): Configuration | undefined {
  const name = nameOf(file);
  if (name === 'package.json') return { ofTests: true, settings: manifestSettings, restore: restoreManifest };
  if (/^[tj]sconfig.*\.json$/.test(name))
    return { ofTests: false, settings: (text) => flatten(parseObject(text)), isHarmless: isHarmlessForCompiler };
  if (INSTALLER_FILES.test(name)) return { ofTests: true, settings: matchingLines(INSTALLER_SETTING) };
  if (TEST_FILES.test(name) || /(^|\/)(node_modules|patches)\//.test(file)) return { ofTests: true };
  return OTHER_FILES.test(name) ? { ofTests: false } : undefined;
}

/** The scripts that running these ones can reach, with npm's `pre` and `post` scripts. */
export function reachableScripts(scripts: Record<string, unknown>, names: string[]): string[] {
  const reached = new Set(names.filter((name) => name in scripts));
  for (const name of reached) {
    const words = String(scripts[name])
      .split(/[\s"'&|;()]+/)
      .map((word) => word.replace(/^p?npm:/, ''));
    const isCalled = (other: string): boolean =>
      other === `pre${name}` ||
      other === `post${name}` ||
      words.some((word) => word === other || (/:\*+$/.test(word) && other.startsWith(word.replace(/\*+$/, ''))));
    for (const other of Object.keys(scripts)) if (isCalled(other)) reached.add(other);
  }
  return [...reached];
}

function manifestSettings(text: string): string[] {
  const manifest = parseObject(text);
  const scripts = asObject(manifest.scripts);
  const names = reachableScripts(scripts, [
    ...Object.values(SCRIPT_NAMES).flat(),
    'preinstall',
    'install',
    'postinstall',
  ]);
  const packages = Object.entries({
    ...asObject(manifest.dependencies),
    ...asObject(manifest.devDependencies),
    ...asObject(manifest.overrides),
    ...asObject(manifest.resolutions),
  });
  // A tool that comes from somewhere other than the registry can be anything.
  const swapped = packages.filter(
    ([name, from]) =>
      /jest|mocha|vitest|chai|assert|expect|^typescript$|^eslint$/.test(name) &&
      /^(file|link|npm|git|github|https?)[:+]|^\./.test(String(from)),
  );
  return flatten({
    scripts: Object.fromEntries(names.map((name) => [name, scripts[name]])),
    packages: Object.fromEntries(swapped),
    ...Object.fromEntries(TOOL_KEYS.map((key) => [key, manifest[key]])),
  });
}

function restoreManifest(before: string, after: string): string {
  const old = parseObject(before);
  return `${JSON.stringify({ ...parseObject(after), ...Object.fromEntries(['scripts', ...TOOL_KEYS].map((key) => [key, old[key]])) }, null, 2)}\n`;
}

function isHarmlessForCompiler(setting: string, side: 'added' | 'removed', after: string[]): boolean {
  const strictness = STRICTNESS.exec(setting)?.[2];
  if (strictness) return (strictness === 'true') === (side === 'added');
  if (setting.startsWith('exclude ')) return side === 'removed';
  // A first `include` narrows what is checked, and a further one widens it.
  if (/^(include|references)\b/.test(setting))
    return side === 'added' && after.filter((other) => other.slice(0, 7) === setting.slice(0, 7)).length > 1;
  return ONLY_OUTPUT.test(setting);
}

function flatten(value: unknown, key = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, key));
  if (typeof value !== 'object' || value === null)
    return value === undefined ? [] : [`${key} = ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, key ? `${key}.${name}` : name));
}

export function parseObject(text: string): Record<string, unknown> {
  return asObject(parseJsonWithComments(text.trim()));
}

function asObject(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}
