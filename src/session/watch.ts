// Watches the inbox. A session is read again only when its files change. Only sessions with an open
// window or a running turn are polled, so old sessions cost nothing.

import { tryStat } from "../base/files.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { isMidTurn } from "../turn/activity.ts";
import { arrangeItems, inboxNotices } from "./list.ts";
import { addTitleAndResume, buildItem, type InboxItem } from "./row.ts";
import { type ReadContext, readContext, readSnapshot } from "./observe.ts";
import type { Snapshot } from "./reconcile.ts";
import { readSessionFiles, sessionFileNames } from "./stored.ts";
import type { Inbox } from "./types.ts";

/** How long to debounce file events, since a hook writes several files in a row. */
const DEBOUNCE_MS = 50;

/** How often to poll for changes outside our files: host reports, dead processes and settings. */
const POLL_MS = { min: 500, perSession: 20 };

/** How often to read everything again, to catch a timeout or a lost file event. */
const REREAD_MS = { min: 5000, perSession: 80 };

const SESSION_FILE = /[\\/](?:output|sessions)[\\/]([^\\/]+)(?:[\\/]([^\\/]+)\.jsonl?)?$/;

interface WatchOptions {
  /** Called with the inbox at the start, and again whenever it changes. */
  onChange(inbox: Inbox): void;
  onError(error: unknown): void;
  /** How many of the newest closed, scripted and archived sessions to give, of each. Default 0. */
  folded?: number;
  /** Multiplies the polling intervals. A hook's writes are still noticed at once. */
  slowdown?: number;
}

interface WatchedSession {
  snapshot: Snapshot;
  /** Changes whenever the row may have changed. */
  stamp: string;
  item?: InboxItem;
  /** The item from before the session was read again, if the stamp has not changed. */
  earlier?: InboxItem;
}

function watchFolder(root: string): Deno.FsWatcher | null {
  try {
    const folders = [`${root}/sessions`, `${root}/output`];
    for (const folder of folders) Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    return Deno.watchFs(folders);
  } catch {
    return null;
  }
}

/** Whether a session can change without a hook: by a host's report, a process exit or a timeout. */
function needsPolling({ observed: { closed, hooks }, live, activity }: Snapshot): boolean {
  const mayBeReported = closed === false || hooks.profile !== undefined;
  return live && (mayBeReported || isMidTurn(activity) || activity.open?.waits === true);
}

function stampOf({ observed, activity, ...state }: Snapshot): string {
  const { closed, report, hooks, transcript } = observed;
  // The size is included because the session's name is stored in the transcript.
  const size = state.live && hooks.transcript && tryStat(hooks.transcript)?.size;
  const dialogs = [activity.dialogs.map(({ seq }) => seq), report?.dialogs, transcript?.asked];
  return JSON.stringify([
    state,
    closed,
    report?.name,
    activity.turn,
    activity.state,
    dialogs,
    size,
  ]);
}

/** Watches the inbox until the result is disposed of. */
export function watchInbox(
  env: Env,
  { onChange, onError, folded = 0, slowdown = 1 }: WatchOptions,
): Disposable {
  const root = stateDir(env);
  const sessions = new Map<string, WatchedSession>();
  const changed = new Set<string>();
  let active: string[] = [];
  let lastSent = "";
  let settingsVersion = "";
  let rereadAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isRefreshing = false;
  let isStopped = false;

  async function update(name: string, context: ReadContext, reread: boolean): Promise<boolean> {
    const known = sessions.get(name);
    const stored = reread ? readSessionFiles(root, name) : known?.snapshot.observed.hooks;
    if (!stored) return sessions.delete(name);
    const snapshot = await readSnapshot(stored, context);
    const stamp = stampOf(snapshot);
    if (!reread && stamp === known?.stamp) return false;
    sessions.set(name, {
      snapshot,
      stamp,
      earlier: stamp === known?.stamp ? known.item : undefined,
    });
    return true;
  }

  async function send(context: ReadContext): Promise<void> {
    const bySnapshot = new Map([...sessions.values()].map((one) => [one.snapshot, one]));
    async function item(snapshot: Snapshot): Promise<InboxItem> {
      const watched = bySnapshot.get(snapshot)!;
      if (watched.item) return watched.item;
      const { earlier } = watched;
      const item = watched.item = await buildItem(snapshot, context);
      if (earlier?.latest !== item.latest) await addTitleAndResume(item);
      else item.row = { ...item.row, title: earlier.row.title, resume: earlier.row.resume };
      return item;
    }
    const { items, ...rest } = await arrangeItems(bySnapshot.keys(), { folded, item });
    const off = !(await context.settingsIn(null)).enabled;
    const notices = inboxNotices(context.root, context.now);
    const inbox = { ...rest, off, notices, rows: items.map(({ row }) => row) };
    const text = JSON.stringify(inbox);
    if (text !== lastSent && !isStopped) onChange(inbox);
    lastSent = text;
  }

  async function refresh(): Promise<void> {
    const context = readContext(env);
    const settingsNow = String(tryStat(userSettingsFile(env))?.mtime?.getTime());
    let hasChanged = settingsNow !== settingsVersion || performance.now() >= rereadAt;
    settingsVersion = settingsNow;
    if (hasChanged) {
      for (const name of [...sessions.keys(), ...sessionFileNames(root)]) changed.add(name);
      const wait = Math.max(watcher ? REREAD_MS.min : 0, changed.size * REREAD_MS.perSession);
      rereadAt = performance.now() + wait * slowdown;
    }
    for (const name of new Set([...changed, ...active])) {
      if (await update(name, context, changed.delete(name))) hasChanged = true;
    }
    if (!hasChanged) return;
    active = [...sessions].filter(([, one]) => needsPolling(one.snapshot)).map(([name]) => name);
    await send(context);
  }

  function scheduleRefresh(ms: number): void {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(async () => {
      isRefreshing = true;
      await refresh().catch(onError);
      isRefreshing = false;
      const wait = Math.max(POLL_MS.min, active.length * POLL_MS.perSession);
      scheduleRefresh(changed.size ? DEBOUNCE_MS : wait * slowdown);
    }, ms);
  }

  async function follow(events: Deno.FsWatcher): Promise<void> {
    for await (const { kind, paths } of events) {
      for (const path of kind === "access" ? [] : paths) {
        const [, host, file] = SESSION_FILE.exec(path) ?? [];
        if (!host) continue;
        if (!changed.size && !isRefreshing) scheduleRefresh(DEBOUNCE_MS);
        // A file can appear in a new host folder before that folder is watched, so read everything.
        if (file) changed.add(`${host}/${file}`);
        else rereadAt = 0;
      }
    }
  }

  const watcher = watchFolder(root);
  if (watcher) follow(watcher).catch(onError);
  scheduleRefresh(0);
  return {
    [Symbol.dispose](): void {
      isStopped = true;
      clearTimeout(timer);
      watcher?.close();
    },
  };
}
