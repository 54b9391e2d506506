// Runs the installed hooks for `doctor`, to find faults that reading the settings cannot show.

import { remove } from "../base/files.ts";
import type { Env } from "../config/paths.ts";
import type { Problem } from "../hosts/registration.ts";
import { isOurCommand, launcherPath } from "../hosts/shared/settings/command.ts";
import { peek } from "../hosts/shared/settings/peek.ts";
import { installerFor } from "../platform/install/mod.ts";
import { platform } from "../platform/mod.ts";
import type { Invocation } from "../platform/types.ts";
import type { HostId } from "../transcript/model.ts";
import { DIRECTIVE_OPENING } from "../turn/wording.ts";
import { findOnPath } from "./detect.ts";
import type { Target } from "./target.ts";

/** What the launcher prints for the `trial` event. */
const TRIAL_OUTPUT = "reached";

const TIMEOUT_MS = 30_000;

async function outputOf(
  { program, ...invocation }: Invocation,
  options: Deno.CommandOptions,
  input = "",
): Promise<string> {
  const streams = { stdin: "piped", stdout: "piped", stderr: "null" } as const;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const child = new Deno.Command(program, { ...invocation, ...options, ...streams, signal })
    .spawn();
  const written = new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { stdout } = await child.output();
  await written;
  return new TextDecoder().decode(stdout);
}

/** One call of the installed launcher. */
interface LauncherTrial {
  host: HostId;
  event: string;
  payload: object;
  /** The hook's variables, with `HOME` among them. It inherits no others. */
  vars: Record<string, string>;
}

/** Runs the launcher that is installed under `env`, and returns what it prints. */
export function callHook(env: Env, { host, event, payload, vars }: LauncherTrial): Promise<string> {
  const launcher = platform.runScript(launcherPath({ env }), [host, event]);
  // Windows needs SystemRoot, and its hooks take their home from USERPROFILE.
  const all = { ...variablesOf(Deno.env, ["SystemRoot"]), USERPROFILE: vars.HOME ?? "", ...vars };
  return outputOf(launcher, { clearEnv: true, env: all }, JSON.stringify(payload));
}

function variablesOf(env: Env, names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, env.get(name) ?? ""]));
}

/** Whether the installed program answers a session's start with the directive, in an empty home. */
export async function programRuns(env: Env): Promise<boolean> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-doctor-" });
  try {
    const payload = { hook_event_name: "SessionStart", session_id: "doctor", source: "startup" };
    const vars = { ...variablesOf(env, ["PATH"]), HOME: home };
    const printed = await callHook(env, { host: "claude-code", event: "start", payload, vars });
    return printed.includes(DIRECTIVE_OPENING);
  } catch {
    return false;
  } finally {
    remove(home);
  }
}

function ourCommandIn(value: unknown): string | undefined {
  if (isOurCommand(value)) return value as string;
  const children = typeof value === "object" && value ? Object.values(value) : [];
  return children.map(ourCommandIn).find(Boolean);
}

/**
 * Runs the command in a settings file through the shell that its host uses. A host discards the
 * hook's JSON if that shell prints anything of its own.
 */
export async function commandProblems(target: Target, install: string): Promise<Problem[]> {
  const { host, registration: { windowsShell: shell }, scope: { env }, file } = target;
  const command = ourCommandIn(peek(file).hooks);
  if (!command || !shell) return [];
  const trial = command.replace(new RegExp(`(.* ${host}) [a-z]+`), "$1 trial");
  const find = (program: string): string | undefined => findOnPath(env, program)[0];
  const invocation = installerFor().hostShell(trial, { shell, env, find });
  const vars = variablesOf(env, ["HOME", "XDG_DATA_HOME"].filter((name) => env.get(name)));
  const printed = (await outputOf(invocation, { env: vars }).catch(() => "")).trim();
  if (printed === TRIAL_OUTPUT) return [];
  if (!printed.includes(TRIAL_OUTPUT)) {
    const cause = `the command in ${file} does not start Plain Speak in ${invocation.program}`;
    return [{ cause, fix: `run ${install}` }];
  }
  const line = printed.replace(TRIAL_OUTPUT, "").trim().split(/\r?\n/)[0];
  return [{
    cause: `its shell prints "${line}" whenever a hook runs, so it cannot ask for a missing card`,
    fix: "stop your PowerShell profile, or the AutoRun command of cmd.exe, from printing that line",
  }];
}
