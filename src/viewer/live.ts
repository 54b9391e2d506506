import { type Env, stateDir } from "../config/paths.ts";
import type { Inbox } from "../session/types.ts";
import { type Item, readInbox } from "../session/list.ts";

/** A hook writes several files in a row; they are read once, together. */
const SETTLE_MS = 50;

/** Catches what no file event tells: a wait that ran out, a setting, a file system without events. */
const RECHECK_MS = { watched: 5000, unwatched: 500 };

/** Scratch files change many times a second while a reply streams, and say nothing new. */
const INBOX_FILES = /[\\/](output|sessions)([\\/][^\\/]+){0,2}$/;

/** The inbox, kept up to date for the pages that are open. */
export interface LiveInbox extends Disposable {
  /** Sends a page the inbox now, and again whenever it changes. */
  subscribe(socket: WebSocket): void;
  /** Finds a session among those that the store knows. */
  find(host: string, session: string): Promise<Item | undefined>;
}

function watch(root: string): Deno.FsWatcher | null {
  try {
    Deno.mkdirSync(root, { recursive: true, mode: 0o700 });
    return Deno.watchFs(root);
  } catch {
    return null;
  }
}

/** Starts to watch the records. Nothing is read while no page is open. */
export function liveInbox(env: Env, onError: (error: unknown) => void): LiveInbox {
  const lastSent = new Map<WebSocket, string>();
  let items: Item[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function refresh(): Promise<void> {
    const read = await readInbox(env);
    items = read.items;
    const inbox: Inbox = { entries: items.map(({ entry }) => entry), torn: read.torn };
    const message = JSON.stringify(inbox);
    for (const [socket, sent] of lastSent) {
      if (sent === message || socket.readyState !== WebSocket.OPEN) continue;
      lastSent.set(socket, message);
      socket.send(message);
    }
  }

  function refreshSoon(): void {
    if (!lastSent.size) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      refresh().catch(onError);
    }, SETTLE_MS);
  }

  async function follow(events: Deno.FsWatcher): Promise<void> {
    for await (const { kind, paths } of events) {
      if (kind !== "access" && paths.some((path) => INBOX_FILES.test(path))) refreshSoon();
    }
  }

  const watcher = watch(stateDir(env));
  if (watcher) follow(watcher).catch(onError);
  const recheck = setInterval(refreshSoon, watcher ? RECHECK_MS.watched : RECHECK_MS.unwatched);

  return {
    subscribe(socket): void {
      socket.onopen = () => {
        lastSent.set(socket, "");
        refresh().catch(onError);
      };
      socket.onclose = () => lastSent.delete(socket);
    },
    async find(host, session): Promise<Item | undefined> {
      if (!lastSent.size) await refresh();
      return items.find(({ entry }) => entry.host === host && entry.session === session);
    },
    [Symbol.dispose](): void {
      watcher?.close();
      clearInterval(recheck);
      clearTimeout(timer);
      for (const socket of lastSent.keys()) socket.close();
    },
  };
}
