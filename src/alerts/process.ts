// The life of the one background process. It keeps looking at a few files, and they tell it
// when to end; nothing has to find it and signal it.

import { openPrivate, tryReadText, tryStat } from "../base/files.ts";
import { pause } from "../base/time.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readInbox } from "../session/list.ts";
import { Announcer } from "./announcer.ts";
import { expireButtons } from "./buttons.ts";
import { processLock, uninstalledFile } from "./files.ts";
import type { Desktop } from "./find_desktop.ts";
import { isWatched } from "./needs.ts";

const LOOK_MS = 2000;
/** `/clear` ends one session before it begins the next, and an editor empties a file to save it. */
const IDLE_MS = 3000;
/** A hook holds the lock for an instant, to see whether we do. */
const LOCK_TRIES = { count: 5, pauseMs: 50 };

/** The installed program that this process is part of. */
interface Installation {
  /** The folder of the launcher. */
  data: string;
  /** The folder of this build. */
  program: string;
}

type Ending = "no-session" | "no-channel" | "upgraded" | "removed" | "signalled";

const WINDOWS = Deno.build.os === "windows";
const NO_STREAMS = { stdin: "null", stdout: "null", stderr: "null" } as const;
/** Asked now, since an upgrade may replace the file. */
const DENO = Deno.execPath();
const RUN = ["run", "--quiet", "--no-config", "--no-lock", "--no-npm", "--no-remote", "-A"];

/** It runs for hours and computes little, so it gives up speed for memory. */
const SMALL_HEAP = "--v8-flags=--optimize-for-size,--max-semi-space-size=1,--max-lazy,--no-opt";

/** Starts the process in a session of its own, where a closing terminal cannot reach it. */
export function detach({ data, program }: Installation): void {
  const args = [...RUN, SMALL_HEAP, `${program}/alerts/alerts.js`, data, "detached"];
  new Deno.Command(DENO, { args, detached: true, ...NO_STREAMS }).spawn().unref();
}

function launcherOf({ data }: Installation): string {
  return `${data}/${WINDOWS ? "hook.cmd" : "hook"}`;
}

/** The new launcher knows the new program, and the Deno that runs it. */
async function startSuccessor(installation: Installation): Promise<void> {
  const [program, ...args] = WINDOWS
    ? ["cmd", "/d", "/c", ".\\hook.cmd"]
    : [launcherOf(installation)];
  const options = { args: [...args, "all", "alerts"], cwd: installation.data, ...NO_STREAMS };
  await new Deno.Command(program!, options).output();
}

async function takeLock(root: string): Promise<Deno.FsFile | null> {
  // Records that have been deleted are not made again.
  if (!tryStat(`${root}/sessions`)) return null;
  const lock = openPrivate(processLock(root), { write: true });
  for (let tries = 0; tries < LOCK_TRIES.count; tries++) {
    if (lock.tryLockSync(true)) return lock;
    await pause(LOCK_TRIES.pauseMs);
  }
  lock.close();
  return null;
}

function endingOf(installation: Installation, root: string, lock: Deno.FsFile): Ending | null {
  const launcher = tryReadText(launcherOf(installation));
  // A lock whose file has been deleted keeps no second process out.
  const isLockLost = tryStat(processLock(root))?.ino !== lock.statSync().ino;
  if (!launcher || isLockLost || tryStat(uninstalledFile(installation.data))) return "removed";
  return launcher.includes(installation.program.split(/[\\/]/).at(-1)!) ? null : "upgraded";
}

/** Opens the page on a click. One that was not running is served until this is disposed of. */
function pageOpener({ program }: Installation): Disposable & {
  open(desktop: Desktop, session: string | null): void;
} {
  const ended = new AbortController();
  return {
    open({ variables }, session): void {
      const args = [...RUN, `${program}/cli/main.js`, "view", ...session ? ["--", session] : []];
      new Deno.Command(DENO, { args, env: variables, signal: ended.signal, ...NO_STREAMS }).spawn();
    },
    [Symbol.dispose]: () => ended.abort(),
  };
}

async function serve(env: Env, installation: Installation, lock: Deno.FsFile): Promise<Ending> {
  let woken = Promise.withResolvers<void>();
  let isSignalled = false;
  Deno.addSignalListener(WINDOWS ? "SIGBREAK" : "SIGTERM", () => {
    isSignalled = true;
    woken.resolve();
  });
  using page = pageOpener(installation);
  using announcer = new Announcer({ env, wake: () => woken.resolve(), openPage: page.open });
  for (let busyAt = performance.now();;) {
    const ending = isSignalled ? "signalled" : endingOf(installation, stateDir(env), lock);
    if (ending === "upgraded") announcer.handOver();
    if (ending) return ending;
    woken = Promise.withResolvers();
    // A full disk or a file that cannot be read may mend.
    const hasFailed = await announcer.step().then(() => false, () => true);
    const { idleness } = announcer;
    if (!idleness) busyAt = performance.now();
    else if (performance.now() - busyAt > IDLE_MS) {
      expireButtons(env);
      return idleness;
    }
    const wait = hasFailed ? LOOK_MS : Math.min(LOOK_MS, announcer.nextAt - Date.now());
    const timer = setTimeout(woken.resolve, Math.max(0, wait));
    await woken.promise;
    clearTimeout(timer);
  }
}

async function serveAlone(env: Env, installation: Installation): Promise<Ending | null> {
  using lock = await takeLock(stateDir(env));
  return lock && await serve(env, installation, lock);
}

/** Alerts until there is nothing left to do. Returns at once if another process is at it. */
export async function runAlerts(env: Env, installation: Installation): Promise<void> {
  const ending = await serveAlone(env, installation);
  if (ending === "upgraded") await startSuccessor(installation);
  if (ending !== "no-session") return;
  // A hook that came as we were ending saw the lock held, and started nothing.
  const { items } = await readInbox(env, { shown: () => [] });
  if (items.some(({ row }) => isWatched(row))) await runAlerts(env, installation);
}
