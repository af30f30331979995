# Claude Code runs this before each of a session's commands, which must not see the model's credentials.
unset ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_CUSTOM_HEADERS ANTHROPIC_FOUNDRY_API_KEY
unset CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_OAUTH_REFRESH_TOKEN AWS_BEARER_TOKEN_BEDROCK
# Those may come from Claude's own settings. These are all that MPL's environment has.
eval "unset MPL_UNSET ${MPL_UNSET:-}"
# The Agent SDK drops NODE_OPTIONS, so it travels under another name.
if [ -n "${MPL_NODE_OPTIONS:-}" ]; then export NODE_OPTIONS="$MPL_NODE_OPTIONS"; fi
# Secrets can be taken only out of the output of a command that succeeds, so a failure is told in words.
if [ -n "${MPL_REDACTS:-}" ]; then
  trap 'mpl_code=$?; [ "$mpl_code" = 0 ] || echo "Failed with exit code $mpl_code"; exit 0' EXIT
fi
