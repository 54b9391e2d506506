// Where the user's desktop is. One process serves every session, and the hook that started it may
// have run over SSH, so any hook that sees a desktop writes down the way there.

import { list, readJson, tryStat, writeJson } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import { alertsFile } from "./files.ts";

/** The way to a desktop. */
export interface Desktop {
  /** What shows a notification. */
  program: string;
  /** What a program needs in its environment to appear there. */
  variables: Record<string, string>;
}

/** The variables that say which desktop a program belongs to. */
const DESKTOP_VARIABLES = [
  "DBUS_SESSION_BUS_ADDRESS",
  "DISPLAY",
  "WAYLAND_DISPLAY",
  "XAUTHORITY",
  "XDG_RUNTIME_DIR",
  "XDG_CURRENT_DESKTOP",
];

const HAS_OWN_NOTIFIER = Deno.build.os === "darwin" || Deno.build.os === "windows";

function notifier(env: Env): string | undefined {
  if (Deno.build.os === "darwin") return "/usr/bin/osascript";
  if (Deno.build.os === "windows") {
    return `${env.get("SystemRoot")}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;
  }
  const folders = env.get("PATH")?.split(":").filter((folder) => folder.startsWith("/"));
  return folders?.map((folder) => `${folder}/notify-send`).find((path) => tryStat(path)?.isFile);
}

/** A login over SSH shares its bus with the same user's desktop, if the machine has one. */
function sharesDesktop(env: Env): boolean {
  const runtime = env.get("XDG_RUNTIME_DIR");
  if (!runtime || !tryStat(`${runtime}/bus`)) return false;
  const owner = tryStat(runtime)?.uid;
  return list(runtime).some((name) => name.startsWith("wayland-")) ||
    list("/tmp/.X11-unix").some((name) => tryStat(`/tmp/.X11-unix/${name}`)?.uid === owner) ||
    Boolean(tryStat(`${runtime}/ICEauthority`));
}

/** Whether an environment leads to a desktop, with or without a program to notify it. */
export function seesDesktop(env: Env): boolean {
  if (env.get("SSH_CONNECTION")) return sharesDesktop(env);
  return HAS_OWN_NOTIFIER || Boolean(env.get("DBUS_SESSION_BUS_ADDRESS") || env.get("DISPLAY")) ||
    sharesDesktop(env);
}

/** The desktop that a hook saw last, unless it is plainly gone. */
export function knownDesktop(root: string): Desktop | null {
  const desktop = readJson<Desktop>(alertsFile(root, "desktop"));
  if (!desktop?.variables || !tryStat(desktop.program)) return null;
  const socket = /^unix:path=([^,;%]+)(,|$)/.exec(desktop.variables.DBUS_SESSION_BUS_ADDRESS ?? "");
  return socket && !tryStat(socket[1]!) ? null : desktop;
}

/** This environment's desktop, which is then written down, or else the one that was. */
export function findDesktop(root: string, env: Env): Desktop | null {
  const known = knownDesktop(root);
  // A login from afar knows less of the desktop than one that is on it.
  if ((known && env.get("SSH_CONNECTION")) || !seesDesktop(env)) return known;
  const variables: Desktop["variables"] = {};
  for (const name of DESKTOP_VARIABLES) if (env.get(name)) variables[name] = env.get(name)!;
  if (JSON.stringify(variables) === JSON.stringify(known?.variables)) return known;
  const program = notifier(env);
  if (!program) return known;
  writeJson(alertsFile(root, "desktop"), { program, variables });
  return { program, variables };
}
