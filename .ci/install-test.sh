#!/usr/bin/env bash
# Proves that memls serves LSP and runs check away from this checkout: from the archive, from npm's install
# of a git URL, and from a clone, also as a pre-commit hook and as the GitHub action.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$checkout/example" "$scratch/project"
cd "$scratch/project"

message() {
  printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"
}

try() {
  "$1" check | grep 'evidence-moved' >/dev/null
  {
    message '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}'
    message '{"jsonrpc":"2.0","id":2,"method":"shutdown"}'
    message '{"jsonrpc":"2.0","method":"exit"}'
  } | "$1" lsp | grep '"name":"memls"' >/dev/null
  echo "ok: $2"
}

unzip -q "$checkout"/server/target/memls-*.zip -d "$scratch/with space"
test -f "$scratch/with space"/memls-*/bin/memls.cmd
ln -s "$scratch/with space"/memls-*/bin/memls "$scratch/memls"
try "$scratch/memls" 'the archive'

commit() {
  git add .
  git -c user.name=Test -c user.email=test@example.com commit -qm "$1"
}

fails_with() {
  local output
  if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
    echo "$output"
    return 1
  fi
}

(
  mkdir "$scratch/npm" "$scratch/only-node"
  echo '{}' >"$scratch/npm/package.json"
  npm install --silent --prefix "$scratch/npm" "git+file://$checkout#$(git -C "$checkout" rev-parse HEAD)"
  installed=$scratch/npm/node_modules/.bin/memls
  export XDG_CACHE_HOME=$scratch/cache
  ln -s "$(command -v node)" "$scratch/only-node"
  fails_with 'no JDK in JAVA_HOME or on the PATH. There is no mvn' env -u JAVA_HOME PATH="$scratch/only-node" "$installed" check
  "$installed" hook claude </dev/null 2>&1 | grep -q 'not built yet'
  try "$installed" 'a git URL'
  HOME=$scratch/npm "$installed" setup --root "$scratch/only-node" claude >/dev/null 2>&1
  grep -q 'builds/current/bin/memls' "$scratch/npm/.local/share/memls/bin/memls"
  # The build outlives the install.
  npm ci --silent --prefix "$scratch/npm"
  [ "$("$installed" --version 2>&1)" = "memls $(node -p "require('$checkout/package.json').version")" ]
)

git init -q -b main "$scratch/team"
cd "$scratch/team"
printf 'def pull_changes():\n    return 1\n' >sync.py
echo "- \`pull_changes\` syncs." >AGENTS.md
cat >.pre-commit-config.yaml <<YAML
repos:
  - repo: file://$checkout
    rev: $(git -C "$checkout" rev-parse HEAD)
    hooks:
      - id: memls
        args: [--strict]
YAML
commit Start
git switch -qc rename
sed -i s/pull_/fetch_/ sync.py
git add .
export PRE_COMMIT_HOME=$scratch/pre-commit
fails_with stale-name pre-commit run
commit Rename
# With nothing staged, all of memory counts. In a commit, only what it brings does.
fails_with stale-name pre-commit run --all-files
pre-commit install >/dev/null
touch other.py
commit 'Beside an old finding'
echo '- See /home/jdoe/sdk.' >>AGENTS.md
fails_with personal-path commit Leak
# What setup adds outlives the framework's next install.
sed -i '/^repos:/!d; s/repos:/repos: []/' .pre-commit-config.yaml
HOME=$scratch/home "$scratch/memls" setup git >/dev/null 2>&1
pre-commit install >/dev/null
HOME=$scratch/home fails_with personal-path commit Leak
git reset -q --hard
echo 'ok: pre-commit'

clone=$(echo "$PRE_COMMIT_HOME"/repo*)
git clone -q --depth 1 "file://$scratch/team" "$scratch/runner"
cd "$scratch/runner"
export FAIL_ON=stale-name DEFAULT_BRANCH=main
for base in "$(git -C ../team rev-parse main)" 0000000000000000000000000000000000000000 ''; do
  BASE=$base fails_with '::warning file=AGENTS.md' "$clone/packaging/action.sh"
done
BASE=$(git rev-parse HEAD) "$clone/packaging/action.sh"
echo 'ok: the action'

cd "$scratch/project"
try "$clone/memls" 'a clone'

# In Git Bash "ln -s" copies. The lock on the build needs no link, and outlives no builder that died.
mkdir "$scratch/copying"
printf '#!/bin/sh\nexit 1\n' >"$scratch/copying/ln"
printf '#!/bin/sh\n' >"$scratch/copying/mvn"
chmod +x "$scratch"/copying/*
touch "$clone/pom.xml"
sh -c 'echo $$' >"$clone/server/target/building.pid"
PATH=$scratch/copying:$PATH timeout 120 "$clone/memls" --version >/dev/null
echo 'ok: a shell without links'
