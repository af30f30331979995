import path from 'node:path';
import envPaths from 'env-paths';

/** Set inside git's hooks and aliases. Inherited, they would aim a worktree's commands at the user's checkout. */
const REPOSITORY_VARIABLE = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/i;
const MODEL_VARIABLE = /^(ANTHROPIC_\w+|CLAUDE_CODE_\w*(TOKEN|KEY)\w*|AWS_BEARER_TOKEN_BEDROCK)$/i;
/** Left by whatever started MPL. Under the last, `node --test` runs nothing and reports success. */
const PARENT_VARIABLE =
  /^(ELECTRON_RUN_AS_NODE|CLAUDECODE|npm_(package_|lifecycle_)\w+|npm_config_local_prefix|INIT_CWD|NODE_TEST_CONTEXT)$/i;

/** The user's own folder for worktrees and permissions. */
export function dataFolder(): string {
  return path.resolve(process.env.MPL_HOME || envPaths('mpl', { suffix: '' }).data);
}

export function withoutRepositoryVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return without(env, REPOSITORY_VARIABLE);
}

/** For a program that works in a worktree. `CI` keeps test runners from watching or asking. */
export function worktreeEnvironment(): NodeJS.ProcessEnv {
  return { ...without(withoutRepositoryVariables(process.env), PARENT_VARIABLE), CI: '1' };
}

/** For the project's own commands, which get no model credentials. */
export function projectEnvironment(): NodeJS.ProcessEnv {
  // husky's install script would rewrite the repository's git configuration.
  return { ...without(worktreeEnvironment(), MODEL_VARIABLE), NO_COLOR: '1', HUSKY: '0' };
}

/** Values for git's `env` option that take the model's credentials away from the user's hooks. */
export function unsetModelVariables(): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => MODEL_VARIABLE.test(name))
      .map((name) => [name, undefined]),
  );
}

function without(env: NodeJS.ProcessEnv, names: RegExp): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));
}
