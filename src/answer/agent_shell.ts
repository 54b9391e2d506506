// Detects that an agent started this process. This prevents accidents, not deliberate misuse.

import type { Env } from "../config/paths.ts";
import type { Registration } from "../hosts/registration.ts";
import { platform } from "../platform/mod.ts";

/** Whether an agent of one of these hosts is running this command. */
export async function isAgentShell(env: Env, hosts: readonly Registration[]): Promise<boolean> {
  const signs = hosts.map(({ shell }) => shell ?? {});
  const isSet = (name: string | undefined): boolean => Boolean(name && env.get(name));
  if (signs.some(({ variable }) => isSet(variable))) return true;
  if (!Deno.stdin.isTerminal() && signs.some(({ sharedVariable }) => isSet(sharedVariable))) {
    return true;
  }
  const above = await platform.ancestorNames();
  return signs.some(({ programs }) => programs?.some((name) => above.includes(name)));
}
