#!/usr/bin/env bash
# Proves that memls serves LSP and runs check away from this checkout: from the archive, and from a clone.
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

git clone --quiet "file://$checkout" "$scratch/clone"
try "$scratch/clone/memls" 'a clone'
