import type { Env } from "../config/paths.ts";
import { watchInbox } from "../session/watch.ts";

/** How many closed, scripted and archived sessions the page gets, of each. */
const FOLDED_ROWS = 200;

/** The inbox, kept up to date for the pages that are open. */
interface LiveInbox extends Disposable {
  /** Sends a page the inbox now, and again whenever it changes. */
  subscribe(socket: WebSocket): void;
}

/** Watches the inbox while at least one page is connected. */
export function liveInbox(env: Env, onError: (error: unknown) => void): LiveInbox {
  const sockets = new Set<WebSocket>();
  let watching: Disposable | undefined;
  let message = "";

  function send(socket: WebSocket): void {
    if (message && socket.readyState === WebSocket.OPEN) socket.send(message);
  }

  function onChange(inbox: object): void {
    message = JSON.stringify(inbox);
    sockets.forEach(send);
  }

  function stop(): void {
    watching?.[Symbol.dispose]();
    watching = undefined;
    message = "";
  }

  return {
    subscribe(socket): void {
      socket.onopen = () => {
        sockets.add(socket);
        watching ??= watchInbox(env, { onChange, onError, folded: FOLDED_ROWS });
        send(socket);
      };
      socket.onclose = () => {
        sockets.delete(socket);
        if (!sockets.size) stop();
      };
    },
    [Symbol.dispose](): void {
      stop();
      for (const socket of sockets) socket.close();
    },
  };
}
