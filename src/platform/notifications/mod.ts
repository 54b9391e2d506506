// Desktop notifications. They are apart from the rest of `platform` because no hook needs them.

import { darwinNotifier } from "./darwin.ts";
import { linuxNotifier } from "./linux.ts";
import type { Notifier } from "./types.ts";
import { windowsNotifier } from "./windows.ts";

export type { Notification, Notifier, ShownNotification } from "./types.ts";

/** This system's notifier. */
export function systemNotifier(): Notifier {
  if (Deno.build.os === "darwin") return darwinNotifier(Deno.env.get("PATH") ?? "");
  if (Deno.build.os === "windows") return windowsNotifier(Deno.env.get("SystemRoot") ?? "");
  return linuxNotifier;
}
