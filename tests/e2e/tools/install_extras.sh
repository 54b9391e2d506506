#!/usr/bin/env bash
# Installs what the end-to-end suite needs besides the pinned CLIs: older versions of some CLIs into
# .cache/e2e-older, and the ntfy server and PowerShell from conda-forge. Skips what is already there.
set -euo pipefail

OLDER_CLIS=(
  @anthropic-ai/claude-code@2.1.50
  @anthropic-ai/claude-code@2.1.286
  @moonshot-ai/kimi-code@2.1.0
)
NTFY_VERSION=2.21.0
POWERSHELL_VERSION=7.6.6

cd "$(dirname "$0")/../../.."
mkdir -p .cache/e2e-older
cd .cache

# Several runs of the suite may start at once.
exec 9>extras.lock
flock 9

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for package in "${OLDER_CLIS[@]}"; do
  folder=e2e-older/${package##*@}
  [[ -f $folder/installed ]] && continue
  npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error "$package"
  # Versions that are a native program have a step that makes it runnable.
  (
    cd "$folder/node_modules/${package%@*}"
    [[ ! -f install.cjs ]] || env -i HOME="$scratch" PATH="$PATH" node install.cjs
  )
  touch "$folder/installed"
done

# Arguments: the package, its version, and a program that it provides.
install_from_conda() {
  [[ -x $1/bin/$3 ]] && return
  command -v micromamba >/dev/null || {
    echo "$1 comes from conda-forge. Install micromamba first." >&2
    exit 1
  }
  micromamba create --quiet --yes --prefix "$PWD/$1" --root-prefix "$scratch/mamba" \
    --override-channels --channel conda-forge "$1=$2"
}

install_from_conda ntfy "$NTFY_VERSION" ntfy
install_from_conda powershell "$POWERSHELL_VERSION" pwsh
