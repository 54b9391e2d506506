#!/usr/bin/env bash
# Installs the agent CLIs, and a Node new enough for them, and prints the folder that holds them.
# It installs the pinned versions, or with --latest the newest release of each CLI.
# The folder is named after the lock file's hash, so checkouts with different pins can share .cache.
set -euo pipefail

NODE_MAJOR=24
NPM_NODE_VERSION=24.23.0
# Each set of CLIs takes about 2 GB, so a set that is not used for this long is deleted.
KEEP_DAYS=14

here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$here/../../../.cache/clis"
cd "$here/../../../.cache/clis"
# Standard output is kept for the folder's path.
exec 3>&1 1>&2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
quiet=(--ignore-scripts --no-audit --no-fund --loglevel=error)

mkdir "$scratch/pins"
cp "$here/package.json" "$here/package-lock.json" "$scratch/pins"
if [[ ${1-} == --latest ]]; then
  (
    cd "$scratch/pins"
    newest=$(node -p 'Object.keys(require("./package.json").dependencies).join("@latest ")')@latest
    npm install "${quiet[@]}" --package-lock-only --omit-lockfile-registry-resolved --save-exact $newest
    node -p 'require("./package.json").dependencies'
  )
fi
folder=$PWD/$(sha256sum <"$scratch/pins/package-lock.json" | cut -c1-16)

install_node() {
  rm -rf node
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$PWD/node" --root-prefix "$scratch/mamba" \
      --override-channels --channel conda-forge "nodejs=$NODE_MAJOR"
  else
    npm install --prefix node "${quiet[@]}" "node-linux-$(node -p process.arch)@$NPM_NODE_VERSION"
    ln -s node_modules/.bin node/bin
  fi
}

install_clis() (
  echo "Installing the agent CLIs into .cache/clis (about 2 GB)."
  rm -rf "$folder"
  cp -r "$scratch/pins" "$folder"
  cd "$folder"
  npm ci "${quiet[@]}"

  # The only install steps that matter: each makes a package's native program runnable.
  isolated() { env -i HOME="$scratch" PATH="$folder/../node/bin:$PATH" "$@"; }
  (cd node_modules/@anthropic-ai/claude-code && isolated node install.cjs)
  (cd node_modules/opencode-ai && isolated node postinstall.mjs)
  chmod +x node_modules/@qwen-code/qwen-code/vendor/ripgrep/*-linux/rg

  # Copilot CLI unpacks 235 MB into each new home, unless it is pointed at a copy.
  isolated COPILOT_OFFLINE=true COPILOT_AUTO_UPDATE=false COPILOT_CACHE_HOME="$PWD/copilot" \
    node_modules/.bin/copilot --version >/dev/null
)

# Several runs of the suite may start at once.
exec 9>install.lock
flock 9
[[ -x node/bin/node ]] || install_node
[[ -f $folder/last-used ]] || install_clis
touch "$folder/last-used"
find . -mindepth 2 -maxdepth 2 -name last-used -mtime +$KEEP_DAYS -printf '%h\0' | xargs -0r rm -rf

echo "$folder" >&3
