// Programs that build, test, lint or manage packages. They may run on anything inside the worktree.
import { isOption, mentions, subcommandPlaces } from '../arguments';
import { START, unreadable, writes, type Call, type Effect } from '../effects';
import { isKnown, names } from '../words';

/** Their subcommands differ so much that one which is not known cannot be allowed. */
const MANAGERS = names(`
  npm pnpm yarn bun deno lerna changeset cargo rustup go pip pipx uv poetry pdm hatch flit rye pipenv pixi conda twine maturin
  mvn mvnw gradle gradlew sbt dotnet nuget gem bundle bundler rake rails composer artisan mix dart flutter pod cabal stack
  prisma manage.py django-admin setup.py terraform tofu helm pre-commit prek
`);

export const TOOLS = new Set([
  ...MANAGERS,
  ...names(`
    make gmake just task mage cmake ctest cpack ninja meson bazel bazelisk buck2 scons xmake autoreconf autoconf automake
    libtoolize pkg-config conan vcpkg mise
    cc c++ gcc g++ clang clang++ ld as ar nm objdump readelf strip ldd gcov gcovr lcov genhtml clang-format clang-tidy
    cppcheck cpplint scan-build llvm-cov llvm-profdata doxygen bison flex nasm zig emcc wasm-pack wasm-opt protoc buf

    tsc tsgo vue-tsc svelte-check tsd tstyche dtslint jsr autocannon conventional-changelog attw publint eslint oxlint oxfmt biome prettier dprint stylelint standard neostandard xo
    knip depcruise madge jest vitest mocha ava tap tape uvu borp jasmine karma qunit playwright cypress wdio size-limit
    vite webpack rollup rolldown esbuild tsup tsdown unbuild parcel swc babel terser uglifyjs microbundle rspack
    next nuxt nuxi astro ng nest svelte-kit react-scripts remix expo storybook docusaurus vitepress typedoc jsdoc api-extractor
    turbo nx gulp grunt run-s run-p npm-run-all lint-staged commitlint sass lessc postcss tailwindcss graphql-codegen
    drizzle-kit typeorm sequelize knex vsce wrangler serve http-server wait-on nodemon

    pytest py.test unittest doctest tox nox coverage ruff black isort flake8 pylint mypy pyright basedpyright ty pyre pytype
    bandit pyflakes pycodestyle pydocstyle autoflake autopep8 yapf pyupgrade codespell sphinx-build sphinx-autobuild mkdocs
    venv virtualenv build compileall py_compile json.tool pip-compile pip-sync pip-audit cython invoke inv poe
    alembic flask uvicorn gunicorn

    rustc rustfmt rustdoc cargo-clippy cargo-nextest mdbook taplo typos
    gofmt gofumpt goimports golint golangci-lint staticcheck govulncheck gosec revive gotestsum ginkgo mockgen stringer goreleaser
    java javac javap jar javadoc kotlinc kotlin ktlint detekt scala scalac scalafmt ant lein clojure msbuild csc
    rspec rubocop standardrb cucumber yard srb steep jekyll phpunit pest phpstan psalm phpcs phpcbf php-cs-fixer pint rector
    elixir elixirc rebar3 swift swiftc swiftlint swiftformat xcodebuild ghc hlint dune luacheck busted stylua prove

    shellcheck shfmt bats hadolint actionlint yamllint markdownlint markdownlint-cli2 cspell vale editorconfig-checker tflint
    sqlfluff hugo pandoc
  `),
]);

const REWRITES = /^--(write|fix|in-place)$/;

export function useTool({ program, args }: Call): Effect[] {
  const isVague = MANAGERS.includes(program) && subcommandPlaces(args).some((place) => !isKnown(args[place] ?? ''));
  const rewrites = args.some((arg) => REWRITES.test(arg) || (arg === '-w' && /fmt|imports|prettier/.test(program)));
  return [
    START,
    ...(isVague ? unreadable(`MPL cannot tell which subcommand of ${program} it runs.`) : []),
    ...(rewrites ? writes(...args.filter((arg) => !isOption(arg) && isKnown(arg) && !arg.includes('*'))) : []),
    ...args.flatMap((arg, index): Effect[] => {
      const [, attached] = /^--?(?:tool)?exec(?:=(.*))?$/s.exec(arg) ?? [undefined, ''];
      const text = attached ?? args[index + 1] ?? '';
      return text === '' ? [] : [{ kind: 'script', shell: 'bash', text }];
    }),
    ...mentions(args),
  ];
}
