# shellcheck shell=bash
# Puts the editors and linters that CI needs on the PATH: Debian's where it has them, else conda-forge's.

debian=(chromium elpa-eglot elpa-markdown-mode emacs-nox iproute2 tmux unzip)
if ! dpkg -s "${debian[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${debian[@]}" >/dev/null
fi

conda=('code-server=4.114' 'helix=25.07' 'nvim=0.12' actionlint mypy pre-commit ruff shellcheck)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/memls-ci/$(echo "${conda[*]}" | cksum | cut -d ' ' -f 1)
if [ ! -e "$tools/complete" ]; then
  rm -rf "$tools"
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge "${conda[@]}"
  touch "$tools/complete"
fi
# Last, so that the Node.js and Python that come with these tools do not replace the system's.
export PATH=$PATH:$tools/bin
