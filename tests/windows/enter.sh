#!/usr/bin/env bash
# Runs a command in the Debian folder that holds Wine, with none of this machine's variables.
# Usage: enter.sh PREFIX COMMAND...   PREFIX is Wine's folder, as seen from inside.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../.cache/windows/debian")
prefix=$1
shift

exec unshare --mount bash -c \
  'mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && exec chroot "$0" "$@"' "$root" \
  env -i PATH=/usr/bin HOME=/root LANG=C.UTF-8 XDG_RUNTIME_DIR=/root USER="Zoë O'Neil" \
  WINEPREFIX="$prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mshtml=;winedbg.exe=d;powershell.exe=n' \
  "$@"
