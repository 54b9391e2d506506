// On every host, a card that a tool call follows is still the turn's card.

import assert from "node:assert/strict";
import { judgeTurn } from "../../../src/turn/judge.ts";
import { message, REPLY } from "../../card/support.ts";
import { claudeRows, readTurns } from "../../support/transcripts.ts";
import { PLAYERS } from "./players.ts";
import { stageFor } from "./stage.ts";

const CARD = message({ action: "Answer questions", questions: "3. Go?\n   - A. Yes\n   - B. No" });
const SAVED = "Notes saved. Waiting for your answer.";
const CALL = { id: "t1", name: "save" };

const codex = (type, payload) => ({ type, payload });
const kimi = (event) => ({ type: "context.append_loop_event", event });
const qwen = (type, ...parts) => ({ type, uuid: crypto.randomUUID(), message: { parts } });
const cursor = (role, ...content) => ({ role, message: { content } });

/** The rows for the card and its call, and whatever of the turn a player does not write itself. */
const ROWS = {
  "claude-code"(closing) {
    const { user, say, call, result } = claudeRows({ session: "s" });
    return [user("Go"), say(CARD, "tool_use"), call(), result("ok"), say(closing)];
  },
  codex: (closing) => [
    codex("event_msg", { type: "user_message", message: "Go" }),
    codex("event_msg", { type: "agent_message", message: CARD, phase: "commentary" }),
    codex("response_item", { type: "function_call", call_id: "t1", name: "save" }),
    codex("response_item", { type: "function_call_output", call_id: "t1", output: "ok" }),
    codex("event_msg", { type: "agent_message", message: closing }),
  ],
  qwen: (closing) => [
    qwen("user", { text: "Go" }),
    qwen("assistant", { text: CARD }, { functionCall: CALL }),
    qwen("tool_result", { functionResponse: { ...CALL, response: { output: "ok" } } }),
    qwen("assistant", { text: closing }),
  ],
  cursor: (closing) => [
    cursor("user", { type: "text", text: "Go" }),
    cursor("assistant", { type: "text", text: CARD }, { type: "tool_use", ...CALL }),
    ...closing ? [cursor("assistant", { type: "text", text: closing })] : [],
    { type: "turn_ended", status: "success" },
  ],
  gemini: () => [
    { id: "m1", type: "gemini", content: CARD, toolCalls: [{ ...CALL, status: "success" }] },
  ],
  kimi: () => [
    kimi({ type: "content.part", stepUuid: "m1", part: { type: "text", text: CARD } }),
    kimi({ type: "tool.call", toolCallId: "t1", name: "save" }),
    kimi({ type: "step.end", finishReason: "tool_use" }),
  ],
  copilot: () => [{
    type: "assistant.message",
    data: { content: CARD, messageId: "m1", toolRequests: [{ toolCallId: "t1", name: "save" }] },
  }],
};

/** These hosts send the turn's messages with a hook. */
const PAYLOADS = {
  hermes(event, payload) {
    if (event !== "final") return;
    payload.extra.conversation_history = [{ role: "assistant", content: CARD, tool_calls: [CALL] }];
  },
  opencode(event, { messages }) {
    const parts = [{ type: "text", text: CARD }, { type: "tool", tool: "save" }];
    if (event === "idle") messages.splice(1, 0, { info: { role: "assistant" }, parts });
  },
};

function assertStands({ reply, card }, repairReply, closing) {
  assert.deepEqual([reply, card?.questions[0].number, repairReply ?? ""], [REPLY, 3, closing]);
}

/** Reads a transcript as `show` does, and as `check` does. */
async function assertJudged(path, host, closing) {
  for (const lean of [false, true]) {
    const judged = judgeTurn((await readTurns(path, { host, lean })).at(-1));
    assertStands(judged.result, judged.repairReply, closing);
  }
}

for (const closing of [SAVED, ""]) {
  const title = `a card, a tool call, and ${closing ? "a short line" : "nothing"}`;
  for (const host of Object.keys(PLAYERS).filter((host) => host !== "devin")) {
    Deno.test(`${host}: ${title}`, async () => {
      using stage = stageFor(host);
      const { fire } = stage;
      stage.fire = (event, payload) => (PAYLOADS[host]?.(event, payload), fire(event, payload));
      const player = PLAYERS[host].play(stage);
      await player.start?.();
      await player.prompt("Go");
      stage.log(...ROWS[host]?.(closing) ?? []);
      await player.stop(closing);
      const { outputs } = stage.records();
      assert.equal(outputs.length, 1);
      assertStands(outputs[0], outputs[0].repairReply, closing);
      // Qwen Code has no row that ends a turn, so one without last words seems to be running.
      if (ROWS[host] && (closing || host !== "qwen")) {
        await assertJudged(stage.transcript, host, closing);
      }
    });
  }

  // Its hooks have only the last message, and its transcript is written at exit.
  Deno.test(`devin, in its transcript: ${title}`, async () => {
    using stage = stageFor("devin");
    const steps = [
      { source: "user", message: "Go" },
      { source: "agent", message: CARD, tool_calls: [{ tool_call_id: "t1", function_name: "s" }] },
      { source: "agent", message: closing },
    ];
    const document = JSON.stringify({ schema_version: "ATIF-v1", session_id: "s", steps });
    await assertJudged(stage.home.write("s.json", document), "devin", closing);
  });
}
