import { type Env, stateDir } from "../config/paths.ts";
import { deploy } from "../install/deploy.ts";
import { callHook } from "../install/trial.ts";
import { appendDecision, appendOutput } from "../store/append.ts";
import { remove } from "../base/files.ts";
import { forgetSession } from "../store/forget.ts";
import { decisionsFile, outputFile } from "../store/layout.ts";
import { readRecords } from "../store/read.ts";
import type { Decision, OutputRecord } from "../turn/records.ts";
import { type Scene, SCENES } from "./script.ts";

/** A message of the demo, as it would appear on screen. */
export interface DemoMessage {
  speaker: "user" | "agent" | "hook";
  project: string;
  /** Markdown. */
  text: string;
}

const HOST = "claude-code";

async function* playScene(scene: Scene, home: string, env: Env): AsyncGenerator<DemoMessage> {
  const { session, project, prompt, replies } = scene;
  async function fire(event: string, fields: object): Promise<Record<string, string>> {
    const payload = { session_id: session, cwd: `${home}/${project}`, prompt_id: "1", ...fields };
    const vars = { HOME: home, CLAUDE_CODE_SESSION_ATTENDED: "1" };
    const printed = await callHook(env, { host: HOST, event, payload, vars });
    return printed ? JSON.parse(printed).hookSpecificOutput : {};
  }
  const started = await fire("start", { hook_event_name: "SessionStart", source: "startup" });
  if (!started.additionalContext) throw new Error("The demo could not run its hooks");
  await fire("prompt", { hook_event_name: "UserPromptSubmit", prompt });
  yield { speaker: "user", project, text: prompt };
  for (const [index, reply] of replies.entries()) {
    const batch = { message_id: String(index), index: 0, final: true, delta: reply };
    const drawn = await fire("display", { hook_event_name: "MessageDisplay", ...batch });
    yield { speaker: "agent", project, text: drawn.displayContent ?? reply };
    const stop = { last_assistant_message: reply, stop_hook_active: index > 0 };
    const { additionalContext: request } = await fire("stop", { hook_event_name: "Stop", ...stop });
    if (!request) return;
    yield { speaker: "hook", project, text: request };
  }
}

/** Copies a demo session into the user's records, in place of the last demo's, for the viewers. */
async function copyToInbox({ session, project }: Scene, from: string, to: string): Promise<void> {
  const key = { host: HOST, session } as const;
  await forgetSession(to, key);
  for (const record of readRecords<OutputRecord>(outputFile(from, key)).records) {
    await appendOutput(to, { ...record, cwd: `/demo/${project}` }, "full");
  }
  for (const decision of readRecords<Decision>(decisionsFile(from)).records) {
    if (decision.session === session) await appendDecision(to, decision);
  }
}

/** Installs the hooks in a throwaway home and plays the scenes through them. */
export async function* playDemo(userRoot: string): AsyncGenerator<DemoMessage> {
  const home = Deno.makeTempDirSync({ prefix: "plain-speak-demo-" });
  const env: Env = { get: (name) => name === "HOME" ? home : undefined };
  // A closed pipe ends the program on the spot, so a `finally` block would not run.
  addEventListener("unload", () => remove(home));
  await deploy(env, Deno.execPath);
  for (const scene of SCENES) {
    yield* playScene(scene, home, env);
    await copyToInbox(scene, stateDir(env), userRoot);
  }
}
