// Shows alerts on the desktop, takes them down once they no longer apply, and handles clicks.

import type { Desktop } from "../platform/desktop.ts";
import type { Notifier, ShownNotification } from "../platform/notifications/mod.ts";
import { recordFailure } from "./files.ts";
import type { AlertText } from "./wording.ts";

interface DesktopOptions {
  root: string;
  notifier(): Notifier;
  /** The command that opens the page, at a session or at the inbox. */
  pageCommand(session: string | null): string[];
  /** Whether an alert still applies. */
  applies(id: string): boolean;
}

/** The alerts that are on the desktop. A page that a click starts is served until this is disposed of. */
export class DesktopAlerts implements Disposable {
  /** Each notification, with the ids of the alerts that it stands for. */
  #shown = new Map<ShownNotification, string[]>();
  #disposed = new AbortController();

  constructor(readonly options: DesktopOptions) {}

  /** Shows a notification and waits for a click. Never rejects; a failure is left for `doctor`. */
  async show(
    desktop: Desktop,
    { text, ids, session }: { text: AlertText; ids: string[]; session: string | null },
  ): Promise<void> {
    const { root, notifier, pageCommand } = this.options;
    const { signal } = this.#disposed;
    const clickCommand = pageCommand(session);
    try {
      const shown = await notifier().show(desktop, { ...text, clickCommand });
      recordFailure(root, "desktop", null);
      if (signal.aborted) return shown.release();
      this.#shown.set(shown, ids);
      this.withdrawOutdated();
      const isClicked = await shown.clicked;
      this.#shown.delete(shown);
      if (!isClicked) return;
      const [program, ...args] = clickCommand;
      const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
      new Deno.Command(program!, { args, env: desktop.variables, signal, ...streams }).spawn();
    } catch (error) {
      recordFailure(root, "desktop", (error as Error).message);
    }
  }

  /** Takes down each notification none of whose alerts applies any more. */
  withdrawOutdated(): void {
    for (const [shown, ids] of this.#shown) {
      if (ids.some(this.options.applies)) continue;
      this.#shown.delete(shown);
      shown.withdraw();
    }
  }

  [Symbol.dispose](): void {
    this.#disposed.abort();
    for (const shown of this.#shown.keys()) shown.release();
  }
}
