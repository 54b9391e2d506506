// Follows the inbox. Only a session whose files have changed is read again, and only those with a
// window or a turn are looked in on, so old sessions cost nothing while we wait.

import { tryStat } from "../base/files.ts";
import { type Env, stateDir, userSettingsFile } from "../config/paths.ts";
import { isMidTurn } from "../turn/activity.ts";
import { arrange } from "./list.ts";
import { complete, type Item, itemOf } from "./row.ts";
import { type Standing, standingOf, type Survey, survey } from "./standing.ts";
import { readSessionFiles, sessionFileNames } from "./stored.ts";
import type { Inbox } from "./types.ts";

/** A hook writes several files in a row; they are read once, together. */
const SETTLE_MS = 50;

/** How often to look for what no file of ours tells: a host's word, a dead process, a setting. */
const LOOK_MS = { least: 500, perSession: 20 };

/** How often to read everything again, for a wait that has run out or a file event that was lost. */
const REREAD_MS = { least: 5000, perSession: 80 };

const SESSION_FILE = /[\\/](?:output|sessions)[\\/]([^\\/]+)(?:[\\/]([^\\/]+)\.jsonl?)?$/;

/** What to do with the inbox. */
interface Watching {
  /** Gets the inbox at once, and again whenever it differs. */
  onChange(inbox: Inbox): void;
  onError(error: unknown): void;
  /** How many of the newest closed, scripted and archived sessions to give, of each. Default 0. */
  folded?: number;
  /** How many times longer than usual to wait between looks. Hooks are still heard at once. */
  patience?: number;
}

interface Followed {
  standing: Standing;
  /** Differs when the row may. */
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

function mayChangeUnseen({ closed, live, activity, stored }: Standing): boolean {
  const mayBeReported = closed === false || stored.profile !== undefined;
  return live && (mayBeReported || isMidTurn(activity));
}

function stampOf(standing: Standing): string {
  const { status, closed, live, news, wanted, name, activity, stored } = standing;
  // A host names a session, and the user renames it, in the transcript.
  const size = live && stored.transcript && tryStat(stored.transcript)?.size;
  return JSON.stringify([
    status,
    closed,
    live,
    news,
    wanted,
    name,
    activity.turn,
    activity.dialogs,
    standing.texts,
    activity.state,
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

  async function update(name: string, look: Survey, reread: boolean): Promise<boolean> {
    const known = sessions.get(name);
    const stored = reread ? readSessionFiles(root, name) : known?.standing.stored;
    if (!stored) return sessions.delete(name);
    const standing = await standingOf(stored, look);
    const stamp = stampOf(standing);
    if (!reread && stamp === known?.stamp) return false;
    sessions.set(name, {
      standing,
      stamp,
      earlier: stamp === known?.stamp ? known.item : undefined,
    });
    return true;
  }

  async function send(look: Survey): Promise<void> {
    const byStanding = new Map([...sessions.values()].map((one) => [one.standing, one]));
    async function item(standing: Standing): Promise<Item> {
      const followed = byStanding.get(standing)!;
      if (followed.item) return followed.item;
      const { earlier } = followed;
      const item = followed.item = await itemOf(standing, look);
      if (earlier?.latest !== item.latest) await complete(item);
      else item.row = { ...item.row, title: earlier.row.title, resume: earlier.row.resume };
      return item;
    }
    const { items, ...rest } = await arrange(byStanding.keys(), { folded, item });
    const off = !(await look.settingsIn(null)).enabled;
    const inbox = { ...rest, off, rows: items.map(({ row }) => row) };
    const text = JSON.stringify(inbox);
    if (text !== lastSent && !isStopped) onChange(inbox);
    lastSent = text;
  }

  async function pass(): Promise<void> {
    const look = survey(env);
    const settingsNow = String(tryStat(userSettingsFile(env))?.mtime?.getTime());
    let isNew = settingsNow !== settings || performance.now() >= rereadAt;
    settings = settingsNow;
    if (isNew) {
      for (const name of [...sessions.keys(), ...sessionFileNames(root)]) changed.add(name);
      const wait = Math.max(watcher ? REREAD_MS.least : 0, changed.size * REREAD_MS.perSession);
      rereadAt = performance.now() + wait * patience;
    }
    for (const name of new Set([...changed, ...active])) {
      if (await update(name, look, changed.delete(name))) isNew = true;
    }
    if (!isNew) return;
    active = [...sessions].filter(([, one]) => mayChangeUnseen(one.standing)).map(([name]) => name);
    await send(look);
  }

  function passIn(ms: number): void {
    clearTimeout(timer);
    if (isStopped) return;
    timer = setTimeout(async () => {
      isBusy = true;
      await pass().catch(onError);
      isBusy = false;
      const wait = Math.max(LOOK_MS.least, active.length * LOOK_MS.perSession);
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
