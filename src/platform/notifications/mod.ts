// Desktop notifications. They are apart from the rest of `platform` because no hook needs them.

import { forSystem } from "../os.ts";
import { darwinNotifier } from "./darwin.ts";
import { linuxNotifier } from "./linux.ts";
import type { Notifier } from "./types.ts";
import { windowsNotifier } from "./windows.ts";

export type { Notification, Notifier, ShownNotification } from "./types.ts";

/** This system's notifier. */
export function systemNotifier(): Notifier {
  return forSystem({
    linux: () => linuxNotifier,
    darwin: () => darwinNotifier(Deno.env.get("PATH") ?? ""),
    windows: () => windowsNotifier(Deno.env.get("SystemRoot") ?? ""),
  })();
}
