#!/usr/bin/env bash
# Runs each set-up of docs/editors.md, as it stands there, in the real editor.
# Needs nvim, hx, tmux, and emacs with eglot and markdown-mode. Usage: test.sh [neovim|helix|emacs]...
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'tmux -S "$scratch/tmux" kill-server 2>/dev/null || true; rm -rf "$scratch"' EXIT
"$here/../memls" --version
mkdir "$scratch/bin"
ln -s "$here/../memls" "$scratch/bin/memls"
export PATH=$scratch/bin:$PATH LC_ALL=C.UTF-8 MEMLS_SETUP=$scratch/setup
export XDG_CONFIG_HOME=$scratch/config XDG_CACHE_HOME=$scratch/cache XDG_STATE_HOME=$scratch/state XDG_DATA_HOME=$scratch/data

# Prints the code block of one language.
setup() {
  awk -v fence="\`\`\`$1" '$0 == fence { on = 1; next } on && /^```/ { exit } on' "$here/../docs/editors.md"
}

new_project() {
  mkdir -p "$scratch/$1/.ai" "$scratch/$1/src"
  cd "$scratch/$1"
  printf 'def port():\n    return 8080\n' >src/port.py
  cat >.ai/MEMORY.md <<'END'
# Memory

- [kind:decison] [area:net] The port is set in `src/port.py:1-2`.
END
  printf '# Map\n\n- [kind:component] [area:net] All code is in one folder.\n' >.ai/REPO_MAP.md
  git init -q
  git add .
  git -c user.name=Test -c user.email=test@example.com commit -qm Start
}

test_neovim() {
  setup lua >"$MEMLS_SETUP"
  nvim --clean --headless -S "$here/neovim.lua" 2>/dev/null
}

test_emacs() {
  setup elisp >"$MEMLS_SETUP"
  emacs --batch --load "$here/emacs.el"
}

keys() { tmux -S "$scratch/tmux" send-keys "$@"; }

on_screen() {
  for _ in $(seq 300); do
    if tmux -S "$scratch/tmux" capture-pane -p | grep -F -- "$1" >/dev/null; then
      echo "ok: $2"
      return
    fi
    sleep 0.2
  done
  tmux -S "$scratch/tmux" capture-pane -p
  echo "never happened: $2" >&2
  return 1
}

test_helix() {
  mkdir -p "$XDG_CONFIG_HOME/helix"
  setup toml >"$XDG_CONFIG_HOME/helix/languages.toml"
  tmux -S "$scratch/tmux" -f /dev/null new-session -d -x 160 -y 30 hx .ai/MEMORY.md:3:6
  on_screen 'Unknown kind "decison"' 'a diagnostic'
  keys Space a
  on_screen 'Change to [kind:decision]' 'a fix on offer'
  keys Enter
  on_screen '- [kind:decision] [area:net]' 'a fix'
  keys g l h h h h Space k
  on_screen 'return 8080' 'a hover with the cited code'
  keys ':lsp-workspace-command memls.checkpoint' Enter
  on_screen 'Saved CHECKPOINT.md' 'a checkpoint'
  printf -- '- Clients connect on a fixed port.\n' >AGENTS.md
  keys ':open AGENTS.md' Enter
  on_screen 'Clients connect' 'a plain file'
  keys Space a
  on_screen 'Verify by code' 'an offer to verify'
  keys Enter
  on_screen 'Now select the code' 'a chosen passage'
  memls confirm AGENTS.md:1 --evidence src/port.py#port >/dev/null
  keys ':set lsp.display-inlay-hints true' Enter
  on_screen 'fixed port. verified' 'an inlay hint'
  keys ':quit-all!' Enter
}

editors=("$@")
[ $# -gt 0 ] || editors=(neovim helix emacs)
for editor in "${editors[@]}"; do
  echo "== $editor"
  new_project "$editor"
  "test_$editor"
done
