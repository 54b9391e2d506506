// A stand-in for Claude Code's window. It does what the real one was seen to do: it calls our
// hooks' code, and writes a transcript and a file of its state. Its clock can be set back.

import { decide } from "../../src/hook/decide.ts";
import { adapter } from "../../src/hosts/claude-code/adapter.ts";
import { readRow } from "../../src/session/list.ts";

export function fakeWindow(home, { session = "s1", reports = true, pid = Deno.pid } = {}) {
  const transcript = home.write(`.claude/projects/p/${session}.jsonl`, "");
  const vars = { ...home.vars, CLAUDE_CODE_SESSION_ATTENDED: "1" };
  const env = { get: (name) => vars[name] };
  let parentUuid = null;
  let reported;

  /** Runs something with the window's clock in place of the real one. */
  async function onClock(work) {
    const { now } = Date;
    Date.now = () => window.time;
    Object.defineProperty(performance, "timeOrigin", { value: window.time, configurable: true });
    try {
      return await work();
    } finally {
      Date.now = now;
      delete performance.timeOrigin;
      window.time += 100;
    }
  }

  const window = {
    vars,
    time: Date.now() - 60_000,
    row: () => onClock(() => readRow(env, { host: "claude-code", session })),
    hook: (hook_event_name, fields = {}, via = "user") =>
      onClock(async () => {
        const base = { session_id: session, transcript_path: transcript, cwd: home.project };
        const payload = { ...base, hook_event_name, ...fields };
        const call = { event: "", payload, env, root: home.state, via };
        const event = await adapter.toEvent(call);
        return event && await decide(event, { ...call, traits: adapter.traits });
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
