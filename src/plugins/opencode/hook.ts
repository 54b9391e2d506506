// Runs our hook, since OpenCode has no command hooks. hosts/opencode/adapter.ts reads the payloads.

import { spawn, spawnSync } from "node:child_process";
import process from "node:process";
import { isMainThread } from "node:worker_threads";
import type { HookOutput } from "../../hosts/opencode/adapter.ts";
import { launcherCommand } from "../../platform/plugin_commands.ts";
import { TIMEOUT_MS, withTimeout } from "./api.ts";
import { lastPrompt, type Session, type State } from "./state.ts";

/** Whether this is `opencode run`. */
export function isScripted(): boolean {
  return isMainThread && process.argv.includes("run");
}

async function runLauncher(state: State, event: string, input: string): Promise<string> {
  const [program, ...args] = launcherCommand(state.env, state.dataFolder);
  args.push("opencode", event, state.via);
  // `opencode run` exits at its first idle, so only blocking lets the hook finish. If `dispose`
  // waits instead, OpenCode starts up again meanwhile, and leaves a lock that stalls its next run.
  if (isScripted()) {
    const options = { input, timeout: TIMEOUT_MS, killSignal: "SIGKILL" } as const;
    return spawnSync(program!, args, { ...options, windowsHide: true }).stdout?.toString() ?? "";
  }
  const child = spawn(program!, args, { windowsHide: true, stdio: ["pipe", "pipe", "ignore"] });
  const printed = new Promise<string>((resolve, reject) => {
    let text = "";
    child.on("error", reject).on("close", () => resolve(text));
    child.stdout.setEncoding("utf8").on("data", (chunk) => text += chunk);
    child.stdin.on("error", () => {}).end(input);
  });
  return await withTimeout(printed).catch(() => (child.kill("SIGKILL"), ""));
}

/** Reports an event after the session's earlier events, and returns the hook's output. */
export function runHook(
  state: State,
  session: Session,
  event: string,
  fields: object | Promise<object> = {},
): Promise<HookOutput> {
  const payload = {
    session: session.info,
    turn: session.turn,
    mode: lastPrompt(session)?.agent,
    directory: state.directory,
    argv: process.argv,
    isMainThread,
  };
  return session.lastHookRun = Promise.all([fields, session.lastHookRun])
    .then(([fields]) => runLauncher(state, event, JSON.stringify({ ...payload, ...fields })))
    .then((printed) => JSON.parse(printed || "{}"))
    .catch(() => ({}));
}
