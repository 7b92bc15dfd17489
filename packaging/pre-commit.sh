#!/bin/sh
# The hook of the pre-commit framework. Outside a commit, as under "pre-commit run --all-files" in CI,
# nothing need be staged, so all memory is checked.
memls=$(dirname "$0")/../memls
if [ -n "${GIT_INDEX_FILE:-}" ]; then
  exec "$memls" check --staged "$@"
fi
exec "$memls" check ${PRE_COMMIT_FROM_REF:+--since "$PRE_COMMIT_FROM_REF"} "$@"
