// Finds the hosts that are on this machine.

import { delimiter, isAbsolute, join } from "node:path";
import type { Env } from "../config/paths.ts";
import type { Registration } from "../hosts/registration.ts";
import { REGISTRATIONS } from "../hosts/registrations.ts";
import { platform } from "../platform/mod.ts";
import { HOST_IDS, type HostId } from "../transcript/model.ts";
import { tryStat } from "../base/files.ts";

const VERSION_TIMEOUT_MS = 15_000;

function pathFolders(env: Env): string[] {
  return (env.get("PATH") ?? "").split(delimiter).filter(isAbsolute);
}

/** Every place on `PATH` that has a command. */
export function findOnPath(env: Env, command: string): string[] {
  return pathFolders(env)
    .flatMap((dir) => platform.commandExtensions.map((extension) => join(dir, command + extension)))
    .filter(tryStat);
}

/** Whether a host is on this machine. */
export function isPresent(registration: Registration, env: Env): boolean {
  return tryStat(registration.folder(env)) !== null ||
    registration.commands.some((command) => findOnPath(env, command).length > 0);
}

/** The version of the host on `PATH`, or `null` if it prints none. */
export async function hostVersion(
  { commands }: Registration,
  env: Env,
): Promise<string | null> {
  const [program] = commands.flatMap((command) => findOnPath(env, command));
  if (!program) return null;
  try {
    const { stdout } = await new Deno.Command(program, {
      args: ["--version"],
      signal: AbortSignal.timeout(VERSION_TIMEOUT_MS),
    }).output();
    return new TextDecoder().decode(stdout).match(/\d+\.\d+\.\d+/)?.[0] ?? null;
  } catch {
    return null;
  }
}

/** Every host with its registration. */
export function allRegistrations(): { host: HostId; registration: Registration }[] {
  return HOST_IDS.map((host) => ({ host, registration: REGISTRATIONS[host] }));
}
