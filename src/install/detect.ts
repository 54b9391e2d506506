import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "../config/paths.ts";
import type { Registration } from "../hosts/registration.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { HOST_IDS, type HostId } from "../transcript/model.ts";
import { tryStat } from "../base/files.ts";

/** The folders on `PATH`. */
export function pathFolders(env: Env): string[] {
  return (env.get("PATH") ?? "").split(delimiter).filter(isAbsolute);
}

/** Every place on `PATH` that has a command. */
export function findOnPath(env: Env, command: string): string[] {
  const endings = Deno.build.os === "windows" ? [".exe", ".cmd"] : [""];
  return pathFolders(env).flatMap((dir) => endings.map((end) => join(dir, command + end)))
    .filter(tryStat);
}

/** Whether a host is on this machine. */
export function isPresent(registration: Registration, env: Env): boolean {
  return tryStat(registration.folder(env)) !== null ||
    registration.commands.some((command) => findOnPath(env, command).length > 0);
}

/** Every host with its registration. */
export function allRegistrations(): { host: HostId; registration: Registration }[] {
  return HOST_IDS.map((host) => ({ host, registration: REGISTRATIONS[host] }));
}
