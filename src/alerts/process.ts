// The background process that sends alerts. It polls a few files to learn when to exit, so no
// other process has to find it and signal it.

import { openPrivate, tryReadText, tryStat } from "../base/files.ts";
import { RUN_FLAGS } from "../base/run_flags.ts";
import { pause } from "../base/time.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { platform } from "../platform/mod.ts";
import { systemNotifier } from "../platform/notifications/mod.ts";
import { readInbox } from "../session/list.ts";
import { AlertDispatcher } from "./dispatcher.ts";
import { processLock, uninstalledFile } from "./files.ts";
import { isWatched } from "./schedule.ts";

const POLL_MS = 2000;
/**
 * How long to stay idle before exiting. `/clear` ends one session before it begins the next, and
 * an editor may empty the settings file while it saves.
 */
const IDLE_MS = 3000;
/** A hook takes the lock for an instant to test whether this process is running. */
const LOCK_TRIES = { count: 5, pauseMs: 50 };

/** The installed program that this process is part of. */
interface Installation {
  /** The folder of the launcher. */
  data: string;
  /** The folder of this build. */
  program: string;
}

type Ending = "no-session" | "no-channel" | "upgraded" | "removed" | "signalled";

const NO_STREAMS = { stdin: "null", stdout: "null", stderr: "null" } as const;
/** Read at the start, because an upgrade may replace the file. */
const DENO = Deno.execPath();
const RUN = [...RUN_FLAGS.split(" "), "-A"];

/** The process runs for hours and computes little, so it trades speed for memory. */
const SMALL_HEAP = "--v8-flags=--optimize-for-size,--max-semi-space-size=1,--max-lazy,--no-opt";

/** Starts the process in a session of its own, where a closing terminal cannot reach it. */
export function detach({ data, program }: Installation): void {
  const args = [...RUN, SMALL_HEAP, `${program}/alerts/alerts.js`, data, "detached"];
  platform.startDetached(DENO, args);
}

function launcherOf({ data }: Installation): string {
  return `${data}/hook${platform.scriptExtension}`;
}

/** After an upgrade, only the new launcher knows which program and which Deno to run. */
async function startSuccessor(installation: Installation): Promise<void> {
  const { program, ...options } = platform.runScript(launcherOf(installation), ["all", "alerts"]);
  await new Deno.Command(program, { ...options, ...NO_STREAMS }).output();
}

async function takeLock(root: string): Promise<Deno.FsFile | null> {
  // Taking the lock would create the state folder again after a purge.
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
  // Once the lock's file is deleted, a second process could start.
  const isLockLost = tryStat(processLock(root))?.ino !== lock.statSync().ino;
  if (!launcher || isLockLost || tryStat(uninstalledFile(installation.data))) return "removed";
  return launcher.includes(installation.program.split(/[\\/]/).at(-1)!) ? null : "upgraded";
}

function pageCommand({ program }: Installation, session: string | null): string[] {
  return [DENO, ...RUN, `${program}/cli/main.js`, "view", ...session ? ["--", session] : []];
}

async function serve(env: Env, installation: Installation, lock: Deno.FsFile): Promise<Ending> {
  let woken = Promise.withResolvers<void>();
  let isSignalled = false;
  Deno.addSignalListener(platform.stopSignal, () => {
    isSignalled = true;
    woken.resolve();
  });
  using dispatcher = new AlertDispatcher({
    env,
    clock: { monotonic: () => performance.now(), wall: Date.now },
    notifier: systemNotifier,
    wake: () => woken.resolve(),
    pageCommand: (session) => pageCommand(installation, session),
  });
  for (let busyAt = performance.now();;) {
    const ending = isSignalled ? "signalled" : endingOf(installation, stateDir(env), lock);
    if (ending) return ending;
    woken = Promise.withResolvers();
    // A failure such as a full disk may be temporary, so the next step tries again.
    const hasFailed = await dispatcher.step().then(() => false, () => true);
    const { idleReason } = dispatcher;
    if (!idleReason) busyAt = performance.now();
    else if (performance.now() - busyAt > IDLE_MS) return idleReason;
    const wait = hasFailed ? POLL_MS : Math.min(POLL_MS, dispatcher.nextAt - performance.now());
    const timer = setTimeout(woken.resolve, Math.max(0, wait));
    await woken.promise;
    clearTimeout(timer);
  }
}

async function serveAlone(env: Env, installation: Installation): Promise<Ending | null> {
  using lock = await takeLock(stateDir(env));
  return lock && await serve(env, installation, lock);
}

/** Sends alerts until there is nothing left to do. Returns at once if another process is running. */
export async function runAlerts(env: Env, installation: Installation): Promise<void> {
  const ending = await serveAlone(env, installation);
  if (ending === "upgraded") await startSuccessor(installation);
  if (ending !== "no-session") return;
  // A hook that ran during our shutdown saw the lock held, and so started no process.
  const { items } = await readInbox(env, { shown: () => [] });
  if (items.some(({ row }) => isWatched(row))) await runAlerts(env, installation);
}
