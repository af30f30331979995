import { copyFile, cp, readFile, rm, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { tsImport } from 'tsx/esm/api';

process.chdir(import.meta.dirname);
const { version } = JSON.parse(await readFile('package.json', 'utf8'));
const shared = { bundle: true, minify: true, logLevel: 'warning' };
// jsonc-parser's main file loads its parts in a way that no bundler can follow.
const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
};

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...forNode,
    entryPoints: ['src/extension.ts'],
    outfile: 'dist/extension.cjs',
    external: ['vscode'],
    define: { 'import.meta.url': 'moduleUrl' },
    banner: { js: "const moduleUrl = require('node:url').pathToFileURL(__filename).href;" },
  }),
  // Split, so that a command loads only what it uses.
  build({
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts', watchdog: 'src/system/watchdog.ts' },
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    chunkNames: 'chunks/[name]-[hash]',
    define: {
      MPL_VERSION: JSON.stringify(version),
      __filename: 'import.meta.filename',
      __dirname: 'import.meta.dirname',
    },
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...shared,
    entryPoints: ['webview-ui/main.tsx'],
    outdir: 'dist/webview',
    loader: { '.ttf': 'file' },
    target: 'chrome120',
  }),
]);
const { planSchema, PLAN_SCHEMA_FILE } = await tsImport('./src/core/plan.ts', import.meta.url);
await writeFile(
  `dist/${PLAN_SCHEMA_FILE}`,
  JSON.stringify(planSchema.toJSONSchema({ target: 'draft-7', io: 'input' })),
);

// It runs as a program of its own, and reads its package.json for its version.
for (const name of ['package.json', 'LICENSE', 'lib/cli.mjs']) {
  await cp(`node_modules/typescript-language-server/${name}`, `dist/typescript-language-server/${name}`);
}
const grammars = ['javascript', 'typescript', 'tsx', 'python', 'go', 'rust', 'java'];
for (const name of ['tree-sitter.wasm', ...grammars.map((grammar) => `tree-sitter-${grammar}.wasm`)]) {
  await copyFile(fileURLToPath(import.meta.resolve(`@vscode/tree-sitter-wasm/wasm/${name}`)), `dist/${name}`);
}
