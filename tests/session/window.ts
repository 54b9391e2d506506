// A stand-in for Claude Code's window. It does what the real one was seen to do: it calls our
// hooks' code, and writes a transcript and a file of its state. Its clock can be set back.

import assert from "node:assert/strict";
import { decide } from "../../src/hook/decide.ts";
import { adapter } from "../../src/hosts/claude-code/adapter.ts";
import { readContext, readSnapshot } from "../../src/session/observe.ts";
import { addTitleAndResume, buildItem } from "../../src/session/row.ts";
import { readStoredSession } from "../../src/session/stored.ts";
import { carded } from "../viewer/seed.ts";

export function fakeWindow(home, { session = "s1", reports = true, pid = Deno.pid } = {}) {
  const transcript = home.write(`.claude/projects/p/${session}.jsonl`, "");
  const vars = { ...home.vars, CLAUDE_CODE_SESSION_ATTENDED: "1" };
  const env = { get: (name) => vars[name] };
  let parentUuid = null;
  let reported;

  /** Runs something, and then moves the window's clock on a little. */
  const onClock = (work) => work().finally(() => window.time += 100);

  async function readRow() {
    const context = readContext(env, window.time);
    const stored = readStoredSession(home.state, { host: "claude-code", session });
    if (!stored) return null;
    const item = await buildItem(await readSnapshot(stored, context), context);
    await addTitleAndResume(item);
    return item.row;
  }

  const window = {
    vars,
    time: Date.now() - 60_000,
    row: () => onClock(readRow),
    hook: (hook_event_name, fields = {}, via = "user") =>
      onClock(async () => {
        const base = { session_id: session, transcript_path: transcript, cwd: home.project };
        const payload = { ...base, hook_event_name, ...fields };
        const call = { event: "", payload, env, root: home.state, via };
        const event = await adapter.toEvent(call);
        return event &&
          await decide(event, {
            ...call,
            traits: adapter.traits,
            clock: { now: () => window.time },
          });
      }),
    write(fields, agent = null) {
      const uuid = crypto.randomUUID();
      const timestamp = new Date(window.time += 10).toISOString();
      const row = {
        parentUuid,
        isSidechain: !!agent,
        uuid,
        timestamp,
        sessionId: session,
        ...fields,
      };
      const path = agent
        ? transcript.replace(".jsonl", `/subagents/agent-${agent}.jsonl`)
        : transcript;
      Deno.mkdirSync(path.replace(/[^/]+$/, ""), { recursive: true });
      Deno.writeTextFileSync(path, `${JSON.stringify(row)}\n`, { append: true });
      Deno.utimeSync(path, new Date(window.time), new Date(window.time));
      if (!agent) parentUuid = uuid;
    },
    user: (content, fields = {}, agent = null) =>
      window.write({ type: "user", message: { role: "user", content }, ...fields }, agent),
    assistant(block, fields = {}, agent = null) {
      const stop_reason = block.type === "tool_use" ? "tool_use" : "end_turn";
      const message = { id: crypto.randomUUID(), role: "assistant", content: [block], stop_reason };
      window.write({ type: "assistant", message, ...fields }, agent);
    },
    /** With `null`, takes the file away. */
    report(status, waitingFor = undefined) {
      if (!reports || reported === `${status} ${waitingFor}`) return;
      reported = `${status} ${waitingFor}`;
      const fields = {
        pid,
        sessionId: session,
        status,
        waitingFor,
        statusUpdatedAt: window.time += 10,
      };
      const path = home.write(`.claude/sessions/${session}.json`, fields);
      if (status === null) Deno.removeSync(path);
    },
  };
  return window;
}

export const ASKING = carded("Text", {
  tldr: "Which way?",
  questions: "1. Go on?\n   - A. Yes\n   - B. No",
});

/** Plays a prompt, and the reply if there is one. */
export async function turn(
  window,
  text,
  { prompt = "Go", id = crypto.randomUUID(), ...fields } = {},
) {
  await window.hook("UserPromptSubmit", { prompt_id: id, prompt });
  window.user(prompt, { promptId: id });
  if (!text) return window;
  window.assistant({ type: "text", text });
  await window.hook("Stop", { prompt_id: id, last_assistant_message: text, ...fields });
  return window;
}

export async function assertRow(window, expected) {
  const row = await window.row();
  assert.deepEqual(
    Object.fromEntries(Object.keys(expected).map((key) => [key, row[key]])),
    expected,
  );
}
