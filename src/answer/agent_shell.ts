// Whether an agent started this process. It guards against an accident, not against a cheat.

import type { Env } from "../config/paths.ts";
import type { Registration } from "../hosts/registration.ts";

const INTERPRETER = /^(node|bun|python[\d.]*)$/i;

function baseName(path = ""): string {
  return path.split("/").at(-1)!;
}

/** The names of the programs above this one. A script counts, rather than its interpreter. */
async function ancestors(): Promise<string[]> {
  let listing: string;
  try {
    const args = ["-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "args="];
    listing = new TextDecoder().decode((await new Deno.Command("ps", { args }).output()).stdout);
  } catch {
    return [];
  }
  const lines = listing.split("\n").map((line) => line.trim().split(/\s+/));
  const processes = new Map(lines.map(([pid, ...rest]) => [pid, rest]));
  const names = [];
  for (let pid = String(Deno.ppid); processes.has(pid);) {
    const [parent, program, script] = processes.get(pid)!;
    names.push(baseName(INTERPRETER.test(baseName(program)) ? script : program));
    processes.delete(pid);
    pid = parent!;
  }
  return names;
}

/** Whether this is the shell of one of these hosts' agents. */
export async function isAgentShell(env: Env, hosts: readonly Registration[]): Promise<boolean> {
  const signs = hosts.map(({ shell }) => shell ?? {});
  const isSet = (name: string | undefined): boolean => Boolean(name && env.get(name));
  if (signs.some(({ variable }) => isSet(variable))) return true;
  if (!Deno.stdin.isTerminal() && signs.some(({ sharedVariable }) => isSet(sharedVariable))) {
    return true;
  }
  const above = await ancestors();
  return signs.some(({ programs }) => programs?.some((name) => above.includes(name)));
}
