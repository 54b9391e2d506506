// Finds the user's desktop from a process's environment. Hooks import this, so it stays small.

import { list, tryStat } from "../base/files.ts";
import { forSystem } from "./os.ts";

/** A desktop that can show notifications. */
export interface Desktop {
  /** The environment variables that a program needs to reach it. */
  variables: Record<string, string>;
}

type Variables = { get(name: string): string | undefined };

const USES_DBUS = forSystem({ linux: true, darwin: false, windows: false });

const DESKTOP_VARIABLES = [
  "DBUS_SESSION_BUS_ADDRESS",
  "DISPLAY",
  "WAYLAND_DISPLAY",
  "XAUTHORITY",
  "XDG_RUNTIME_DIR",
  "XDG_CURRENT_DESKTOP",
];

/** A login over SSH shares its D-Bus session with the same user's desktop, if there is one. */
function sharesDesktop(env: Variables): boolean {
  const runtime = env.get("XDG_RUNTIME_DIR");
  if (!runtime || !tryStat(`${runtime}/bus`)) return false;
  const owner = tryStat(runtime)?.uid;
  return list(runtime).some((name) => name.startsWith("wayland-")) ||
    list("/tmp/.X11-unix").some((name) => tryStat(`/tmp/.X11-unix/${name}`)?.uid === owner) ||
    Boolean(tryStat(`${runtime}/ICEauthority`));
}

function hasDesktop(env: Variables): boolean {
  if (env.get("SSH_CONNECTION")) return sharesDesktop(env);
  return !USES_DBUS || Boolean(env.get("DBUS_SESSION_BUS_ADDRESS")) ||
    sharesDesktop(env);
}

/** The desktop that an environment leads to, or `null` if there is none. */
export function desktopIn(env: Variables): Desktop | null {
  if (!hasDesktop(env)) return null;
  const variables: Desktop["variables"] = {};
  for (const name of DESKTOP_VARIABLES) if (env.get(name)) variables[name] = env.get(name)!;
  return { variables };
}

/** The Unix socket of a Linux desktop's session bus. An abstract socket's name starts with NUL. */
export function busSocket({ variables }: Desktop): string {
  const address = variables.DBUS_SESSION_BUS_ADDRESS ?? "";
  const [, kind, name] = /\bunix:(?:[^;]*,)?(path|abstract)=([^,;]+)/.exec(address) ?? [];
  if (!name) return `${variables.XDG_RUNTIME_DIR}/bus`;
  return `${kind === "abstract" ? "\0" : ""}${decodeURIComponent(name)}`;
}

/** Whether the user has logged out of a desktop, as far as that can be seen. */
export function isDesktopGone(desktop: Desktop): boolean {
  if (!USES_DBUS) return false;
  const socket = busSocket(desktop);
  return !socket.startsWith("\0") && !tryStat(socket);
}
