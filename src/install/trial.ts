import { dataDir, type Env } from "../config/paths.ts";
import { isWindows, launcherPath } from "../hosts/shared/settings/command.ts";
import { cmdPath } from "../hosts/shared/settings/windows_command.ts";
import type { HostId } from "../transcript/model.ts";

/** One call of the installed launcher, made as a host would make it. */
interface TrialCall {
  host: HostId;
  event: string;
  payload: object;
  /** The hook's whole environment. */
  vars: Record<string, string>;
}

/** Runs the launcher that is installed under `env`, and returns what it prints. */
export async function callHook(
  env: Env,
  { host, event, payload, vars }: TrialCall,
): Promise<string> {
  // A batch file needs cmd.exe, and from its own folder it needs no quoting.
  const { program, ...how } = isWindows({})
    ? {
      program: cmdPath(Deno.env),
      args: ["/d", "/c", ".\\hook.cmd", host, event],
      cwd: dataDir(env),
      env: { SystemRoot: Deno.env.get("SystemRoot") ?? "", ...vars },
    }
    : { program: launcherPath({ env }), args: [host, event], env: vars };
  const child = new Deno.Command(program, {
    ...how,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const fed = new Blob([JSON.stringify(payload)]).stream().pipeTo(child.stdin).catch(() => {});
  const { stdout } = await child.output();
  await fed;
  return new TextDecoder().decode(stdout);
}
