#!/usr/bin/env bash
# Installs Wine and the Windows builds that the Windows tests run, into .cache/windows (about 3 GB).
# Skips each part that is already there. Needs root, debootstrap, npm and micromamba.
set -euo pipefail

DENO=$(deno eval 'console.log(Deno.version.deno)')
# The bundler that this version of Deno downloads.
ESBUILD=0.25.5
POWERSHELL=7.5.4
# Git Bash is a build of MSYS2's Bash.
MSYS_BASH=5.2.037.2
MSYS_RUNTIME=3.6.1.4
NODE=22.22.2

cd "$(dirname "$0")/../.."
here=$PWD/tests/windows
pin() { node -p "require('./tests/e2e/tools/package.json').dependencies['$1']"; }
CLAUDE_CODE=$(pin @anthropic-ai/claude-code)
CODEX=$(pin @openai/codex)

mkdir -p .cache/windows
cd .cache/windows
exec 9>install.lock
flock 9

# Debian 12's Wine 8 lacks a library that deno.exe imports, so Debian 13 goes in a folder.
if [[ ! -f debian/installed ]]; then
  echo "Installing Wine into .cache/windows."
  rm -rf debian
  debootstrap --variant=minbase trixie debian >/dev/null
  cp /etc/apt/apt.conf.d/* debian/etc/apt/apt.conf.d/
  cp /etc/hosts debian/etc/
  DEBIAN_FRONTEND=noninteractive chroot debian sh -c \
    'apt-get update -qq && apt-get install -qq --no-install-recommends wine wine64' >/dev/null
  touch debian/installed
fi

# Each run of the tests starts from a copy of this empty Windows.
if [[ ! -f debian/prefix/installed ]]; then
  rm -rf debian/prefix
  unshare --net "$here/enter.sh" /prefix sh -c 'wine wineboot -i && wineserver -w' >/dev/null 2>&1
  # Wine's own powershell.exe does nothing.
  rm -r debian/prefix/drive_c/windows/system32/WindowsPowerShell
  touch debian/prefix/installed
fi

# Each program goes in a folder named after its version.
unpack() {
  local folder=debian/programs/$1
  [[ -d $folder ]] && return
  rm -rf staging && mkdir -p staging debian/programs
  (cd staging && tar -xzf "$(npm pack --silent "$2")")
  mv staging/package "$folder"
  rm -r staging
}
unpack "deno-$DENO" "@deno/win32-x64@$DENO"
unpack "esbuild-$ESBUILD" "@esbuild/win32-x64@$ESBUILD"
unpack "claude-$CLAUDE_CODE" "@anthropic-ai/claude-code-win32-x64@$CLAUDE_CODE"
unpack "codex-$CODEX" "@openai/codex@$CODEX-win32-x64"

# Usage: unpack_conda NAME FOLDER_IN_PACKAGE PACKAGE...
unpack_conda() {
  local folder=debian/programs/$1
  [[ -d $folder ]] && return
  rm -rf staging
  micromamba create --quiet --yes --prefix "$PWD/staging/env" --root-prefix "$PWD/staging/mamba" \
    --platform win-64 --override-channels --channel conda-forge --no-deps "${@:3}"
  mv "staging/env/$2" "$folder"
  rm -r staging
}
unpack_conda "powershell-$POWERSHELL" powershell "powershell=$POWERSHELL"
unpack_conda "bash-$MSYS_BASH" Library "m2-bash=$MSYS_BASH" "m2-msys2-runtime=$MSYS_RUNTIME"
mkdir -p "debian/programs/bash-$MSYS_BASH/tmp"
unpack_conda "node-$NODE" "" "nodejs=$NODE"

# Wine has no network, so its npm installs Deno from this cache. That npm also fills the cache,
# because each version of npm asks the registry for different metadata.
if [[ ! -d debian/programs/npm-cache-$DENO ]]; then
  rm -rf staging
  node "debian/programs/node-$NODE/node_modules/npm/bin/npm-cli.js" exec --silent --yes \
    --cache staging/cache --os=win32 --cpu=x64 --ignore-scripts --package "deno@$DENO" --call true
  rm -r staging/cache/_npx
  mv staging/cache "debian/programs/npm-cache-$DENO"
  rm -r staging
fi

cat >debian/programs/versions.json <<END
{
  "deno": "deno-$DENO",
  "esbuild": "esbuild-$ESBUILD",
  "powershell": "powershell-$POWERSHELL",
  "bash": "bash-$MSYS_BASH",
  "node": "node-$NODE",
  "npmCache": "npm-cache-$DENO",
  "claude": "claude-$CLAUDE_CODE",
  "codex": "codex-$CODEX"
}
END
