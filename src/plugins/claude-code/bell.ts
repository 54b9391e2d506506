// A module cannot watch a folder, and looking often would cost an idle session 0.6% of a core. So a
// small child waits on a named pipe, which a sender writes to.

import type { Engine } from "./api.ts";

/** Its input closes when Claude Code ends, however that happens, and it then clears up. */
const WAITER = `mkdir -p "\${1%/*}" && mkfifo -m 600 "$1" || exit
trap 'kill $!; rm -f "$1"' EXIT
trap exit HUP INT TERM
cat <>"$1" &
cat >/dev/null`;

/** Calls back at each ring of a bell. Settles only if it cannot be heard, as where there is no `sh`. */
export async function hearBell($: Engine, path: string, onRing: () => void): Promise<void> {
  const { token } = await $.process.open({ argv: ["/bin/sh", "-c", WAITER, "sh", path] });
  while ((await $.process.read({ token })).text !== undefined) onRing();
}
