import type { Env } from "../config/paths.ts";
import type { Registration } from "../hosts/registration.ts";
import { findOnPath } from "./detect.ts";

const PATIENCE_MS = 15_000;

/** The version of the host on `PATH`, if any feature depends on it and the host will say. */
export async function hostVersion(
  { commands, needs }: Registration,
  env: Env,
): Promise<string | null> {
  const [program] = commands.flatMap((command) => findOnPath(env, command));
  if (!needs || !program) return null;
  try {
    const { stdout } = await new Deno.Command(program, {
      args: ["--version"],
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).output();
    return new TextDecoder().decode(stdout).match(/\d+\.\d+\.\d+/)?.[0] ?? null;
  } catch {
    return null;
  }
}
