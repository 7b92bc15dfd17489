#!/usr/bin/env bash
# Runs the real agents against a scripted model. They are fresh copies, with an empty environment, an invented key and
# no network but loopback. Needs Linux on x64, unshare, ip and npm. The arguments are those of Python's unittest:
#   test.sh test_hooks -k compaction
# MEMLS names another launcher. With KEEP=FOLDER, each project and its requests stay there.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
memls=${MEMLS:-$here/../memls}
"$memls" --version

programs=${XDG_CACHE_HOME:-$HOME/.cache}/memls-ci/agents-$(cksum <"$here/package.json" | cut -d ' ' -f 1)
if [ ! -e "$programs/complete" ]; then
  mkdir -p "$programs"
  cp "$here/package.json" "$programs"
  npm install --ignore-scripts --no-audit --no-fund --prefix "$programs"
  touch "$programs/complete"
fi

tools=$(for tool in java node git; do dirname "$(command -v "$tool")"; done | tr '\n' :)/usr/bin:/bin
namespace=(--net)
[ "$(id -u)" = 0 ] || namespace+=(--map-root-user)
cd "$here"
exec unshare "${namespace[@]}" sh -c 'ip link set lo up && exec "$@"' sh \
  env -i PATH="$tools" CHECKOUT="${CHECKOUT:-$here/..}" MEMLS="$memls" PROGRAMS="$programs" KEEP="${KEEP:-}" \
  "$(python3 -c 'import sys; print(sys.executable)')" -B -m unittest --verbose "$@"
