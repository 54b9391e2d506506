// Watches the inbox. A session is read again only when its files change. Only sessions with an open
// window or a running turn are polled, so old sessions cost nothing.

import { tryStat } from "../base/files.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { isMidTurn } from "../turn/activity.ts";
import { arrange } from "./list.ts";
import { inboxNotices } from "./notices.ts";
import { complete, type Item, itemOf } from "./row.ts";
import { type ReadContext, readContext, readSnapshot } from "./observe.ts";
import type { Snapshot } from "./reconcile.ts";
import { readSessionFiles, sessionFileNames } from "./stored.ts";
import type { Inbox } from "./types.ts";

/** A hook writes several files in a row; they are read once, together. */
const SETTLE_MS = 50;

/** How often to poll for changes that touch no file of ours: a host's report, a dead process, a setting. */
const POLL_MS = { least: 500, perSession: 20 };

/** How often to read everything again, to catch a timeout or a lost file event. */
const REREAD_MS = { least: 5000, perSession: 80 };

const SESSION_FILE = /[\\/](?:output|sessions)[\\/]([^\\/]+)(?:[\\/]([^\\/]+)\.jsonl?)?$/;

/** What to do with the inbox. */
interface Watching {
  /** Gets the inbox at once, and again whenever it differs. */
  onChange(inbox: Inbox): void;
  onError(error: unknown): void;
  /** How many of the newest closed, scripted and archived sessions to give, of each. Default 0. */
  folded?: number;
  /** How many times longer than usual to wait between polls. A hook is still noticed at once. */
  patience?: number;
}

interface Followed {
  snapshot: Snapshot;
  /** Changes whenever the row may have changed. */
  stamp: string;
  item?: Item;
  /** Its item from before it was read again, if the stamp is the same. */
  earlier?: Item;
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

/** Whether a session can change with no hook: through a report, a process or the clock. */
function mayChangeUnseen({ observed: { closed, hooks }, live, activity }: Snapshot): boolean {
  const mayBeReported = closed === false || hooks.profile !== undefined;
  return live && (mayBeReported || isMidTurn(activity) || activity.open?.waits === true);
}

function stampOf({ observed, activity, ...state }: Snapshot): string {
  const { closed, report, hooks, transcript } = observed;
  // A host names a session, and the user renames it, in the transcript.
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

/** Starts to follow the inbox, until the result is disposed of. */
export function watchInbox(
  env: Env,
  { onChange, onError, folded = 0, patience = 1 }: Watching,
): Disposable {
  const root = stateDir(env);
  const sessions = new Map<string, Followed>();
  const changed = new Set<string>();
  let active: string[] = [];
  let lastSent = "";
  let settings = "";
  let rereadAt = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;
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
    async function item(snapshot: Snapshot): Promise<Item> {
      const followed = bySnapshot.get(snapshot)!;
      if (followed.item) return followed.item;
      const { earlier } = followed;
      const item = followed.item = await itemOf(snapshot, context);
      if (earlier?.latest !== item.latest) await complete(item);
      else item.row = { ...item.row, title: earlier.row.title, resume: earlier.row.resume };
      return item;
    }
    const { items, ...rest } = await arrange(bySnapshot.keys(), { folded, item });
    const off = !(await context.settingsIn(null)).enabled;
    const notices = inboxNotices(context.root, context.now);
    const inbox = { ...rest, off, notices, rows: items.map(({ row }) => row) };
    const text = JSON.stringify(inbox);
    if (text !== lastSent && !isStopped) onChange(inbox);
    lastSent = text;
  }

  async function pass(): Promise<void> {
    const context = readContext(env);
    const settingsNow = String(tryStat(userSettingsFile(env))?.mtime?.getTime());
    let isNew = settingsNow !== settings || performance.now() >= rereadAt;
    settings = settingsNow;
    if (isNew) {
      for (const name of [...sessions.keys(), ...sessionFileNames(root)]) changed.add(name);
      const wait = Math.max(watcher ? REREAD_MS.least : 0, changed.size * REREAD_MS.perSession);
      rereadAt = performance.now() + wait * patience;
    }
    for (const name of new Set([...changed, ...active])) {
      if (await update(name, context, changed.delete(name))) isNew = true;
    }
    if (!isNew) return;
    active = [...sessions].filter(([, one]) => mayChangeUnseen(one.snapshot)).map(([name]) => name);
    await send(context);
  }

  function passIn(ms: number): void {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(async () => {
      isBusy = true;
      await pass().catch(onError);
      isBusy = false;
      const wait = Math.max(POLL_MS.least, active.length * POLL_MS.perSession);
      passIn(changed.size ? SETTLE_MS : wait * patience);
    }, ms);
  }

  async function follow(events: Deno.FsWatcher): Promise<void> {
    for await (const { kind, paths } of events) {
      for (const path of kind === "access" ? [] : paths) {
        const [, host, file] = SESSION_FILE.exec(path) ?? [];
        if (!host) continue;
        if (!changed.size && !isBusy) passIn(SETTLE_MS);
        // A host's new folder may have its first file before the system watches it.
        if (file) changed.add(`${host}/${file}`);
        else rereadAt = 0;
      }
    }
  }

  const watcher = watchFolder(root);
  if (watcher) follow(watcher).catch(onError);
  passIn(0);
  return {
    [Symbol.dispose](): void {
      isStopped = true;
      clearTimeout(timer);
      watcher?.close();
    },
  };
}
