#!/usr/bin/env bash
# Installs what the end-to-end suite needs besides the pinned CLIs: older versions of some CLIs into
# .cache/e2e-older, and the ntfy server into .cache/ntfy. Skips what is already there.
set -euo pipefail

OLDER_CLIS=(
  @anthropic-ai/claude-code@2.1.50
  @anthropic-ai/claude-code@2.1.286
  @moonshot-ai/kimi-code@2.1.0
)
NTFY_VERSION=2.21.0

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

if [[ ! -x ntfy/bin/ntfy ]]; then
  command -v micromamba >/dev/null || {
    echo "The ntfy server comes from conda-forge. Install micromamba first." >&2
    exit 1
  }
  micromamba create --quiet --yes --prefix "$PWD/ntfy" --root-prefix "$scratch/mamba" \
    --override-channels --channel conda-forge "ntfy=$NTFY_VERSION"
fi
