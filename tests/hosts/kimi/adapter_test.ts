import assert from "node:assert/strict";
import { fromMarkdown } from "mdast-util-from-markdown";
import { adapter } from "../../../src/hosts/kimi/adapter.ts";
import { directive, REPAIR_REQUESTS } from "../../../src/turn/wording.ts";
import { waitUntil } from "../../e2e/harness/wait.ts";
import { AT_SCREEN, callOf } from "../../support/adapters.ts";
import { onceItWaits } from "../../support/clock.ts";
import { tempHome } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { CARD, PLAIN } from "../../support/replies.ts";
import { posixTest } from "../../support/systems.ts";
import { jsonl } from "../../support/transcripts.ts";

const SESSION = { session_id: "session_1", session_title: "hello" };
const FOLDER = ".kimi-code/sessions/wd/session_1";

const loop = (event) => ({ type: "context.append_loop_event", event });
const PROMPT = { type: "turn.prompt", input: "hello", origin: { kind: "user" } };
const ENDED = { type: "turn.ended", reason: "completed" };
const REQUEST = {
  type: "context.append_message",
  message: { content: REPAIR_REQUESTS["missing-card"], origin: { name: "stop_hook" } },
};
const said = (text, finishReason = "end_turn") => [
  loop({ type: "step.begin" }),
  loop({ type: "content.part", stepUuid: crypto.randomUUID(), part: { type: "text", text } }),
  loop({ type: "step.end", finishReason }),
];

function append(home, rows, agent = "main") {
  const index = { sessionId: "session_1", sessionDir: `${home.dir}/${FOLDER}` };
  home.write(".kimi-code/session_index.jsonl", jsonl([index]));
  Deno.mkdirSync(`${index.sessionDir}/agents/${agent}`, { recursive: true });
  const wire = `${index.sessionDir}/agents/${agent}/wire.jsonl`;
  Deno.writeTextFileSync(wire, jsonl(rows), { append: true });
}

function eventOf(home, name, { vars = AT_SCREEN, clock, ...fields } = {}) {
  return adapter.toEvent(
    callOf(home, { hook_event_name: name, ...SESSION, ...fields }, { vars, clock }),
  );
}

Deno.test("a stop waits for its own reply to be written", async () => {
  using home = tempHome();
  append(home, [PROMPT, ...said("Earlier."), ENDED]);
  const { reply, exemption } = await onceItWaits(
    (clock) => eventOf(home, "Stop", { clock }),
    () => append(home, [PROMPT, ...said("Cut sho", "max_tokens")]),
  );
  assert.deepEqual([reply, exemption], ["Cut sho", "token-limit"]);
});

Deno.test("a stop that may be a subagent's is never asked", async () => {
  using home = tempHome();
  append(home, [PROMPT, loop({ type: "tool.call", toolCallId: "c", name: "Agent" })]);
  append(home, [PROMPT, ...said("Found it.")], "agent-0");
  assert.equal(await eventOf(home, "Stop"), null);
  assert.equal(await eventOf(home, "PostCompact"), null);
  append(home, said(PLAIN));
  assert.equal((await eventOf(home, "Stop")).exemption, "host-cannot-ask");
  append(home, [ENDED], "agent-0");
  assert.equal((await eventOf(home, "Stop")).exemption, null);
});

Deno.test("2.11.1: a stop after the turn has ended", async () => {
  using home = tempHome();
  const stop = (fields) =>
    eventOf(home, "Stop", { agent_id: "main", response_text: PLAIN, ...fields });
  append(home, [{ type: "metadata", protocol_version: "9" }, { type: "unheard.of" }]);
  assert.equal((await stop()).reply, PLAIN, "the transcript has an unknown shape");
  append(home, [PROMPT, ...said(PLAIN), ENDED]);
  const { reply, exemption, sentBack } = await stop();
  assert.deepEqual([reply, exemption, sentBack], [PLAIN, null, false]);
  assert.equal(await stop({ agent_id: "agent-0" }), null);
  append(home, [PROMPT]);
  assert.equal(await stop(), null, "the user has already sent the next prompt");
  assert.equal((await eventOf(home, "StopFailure", { agent_id: "main" })).signal, "error");
});

Deno.test("a run is headless without a title, or in auto mode without a screen", async () => {
  using home = tempHome();
  const isAttended = async (fields) => (await eventOf(home, "UserPromptSubmit", fields)).attended;
  const noScreen = { vars: { PLAIN_SPEAK_HOST_TERMINAL: "no" } };
  assert.equal(await isAttended({ session_title: undefined }), false);
  assert.equal(await isAttended(noScreen), null);
  append(home, [PROMPT]);
  assert.equal(await isAttended(noScreen), true);
  append(home, [{ type: "permission.set_mode", mode: "auto" }]);
  assert.equal(await isAttended(noScreen), false);
  assert.equal(await isAttended({}), true);
  const firstPrompt = { session_title: undefined, agent_id: "main" };
  assert.equal(await isAttended(firstPrompt), true);
  assert.equal(await isAttended({ ...firstPrompt, ...noScreen }), false);
});

Deno.test("the directive is lost to a compaction, or to an undo of the turn before it", async () => {
  const told = { type: "context.append_message", message: { content: directive() } };
  const undo = (count) => ({ type: "context.undo", count });
  const inPrompt = { ...told, message: { ...told.message, origin: { kind: "user" } } };
  const compaction = { type: "context.apply_compaction", keptUserMessageCount: 2 };
  const cases = [
    [[PROMPT, inPrompt, ...Array(5).fill(PROMPT), compaction], undefined],
    [[PROMPT, inPrompt, { ...compaction, keptHeadUserMessageCount: 1 }], false],
    [[PROMPT, inPrompt, undo(1)], false],
    [[told, PROMPT, compaction], false],
    [[told, PROMPT, { type: "context.apply_compaction" }], false],
    [[{ type: "context.apply_compaction" }, told, PROMPT], undefined],
    [[PROMPT, told, PROMPT, undo(1)], undefined],
    [[PROMPT, told, PROMPT, undo(1), undo(1)], false],
    [[PROMPT, told, ...Array(5).fill(PROMPT), undo(6)], false],
  ];
  for (const [rows, expected] of cases) {
    using home = tempHome();
    append(home, rows);
    assert.equal((await eventOf(home, "UserPromptSubmit")).hasDirective, expected);
  }
});

Deno.test("the directive is one link definition, which markdown does not draw", () => {
  const { message } = adapter.toOutput({ directive: directive() }, { kind: "prompt" });
  assert.deepEqual(fromMarkdown(message).children.map(({ type }) => type), ["definition"]);
  assert.equal(JSON.parse(message.slice(message.indexOf('"'))), directive());
});

posixTest(
  "runs /bin/sh",
  "the answer to a request reaches the records with no stop to bring it",
  async (test) => {
    using home = await installedHome({ install: ["--host", "kimi"] });
    const fire = (name, word) =>
      home.sh(`'${home.data}/hook' kimi ${word}`, {
        stdin: JSON.stringify({ hook_event_name: name, ...SESSION, prompt: "hello" }),
      });
    const ending = () => home.records().decisions.at(-1).reason;
    async function ask() {
      await fire("UserPromptSubmit", "prompt");
      append(home, [PROMPT, ...said(PLAIN)]);
      assert.match((await fire("Stop", "stop")).stdout, /"permissionDecision":"deny"/);
    }

    await test.step("in the background", async () => {
      await ask();
      append(home, [REQUEST, ...said(CARD), ENDED]);
      await waitUntil(() => ending() === "repaired");
    });

    await test.step("not from an earlier turn with the same reply", async () => {
      await ask();
      append(home, [REQUEST, ...said("Stopp", "interrupted")]);
      await waitUntil(() => ending() === "interrupted");
    });

    await test.step("at the next prompt or the end, if nothing is watching", async () => {
      for (const { name } of Deno.readDirSync(`${home.data}/program`)) {
        Deno.removeSync(`${home.data}/program/${name}/upkeep`, { recursive: true });
      }
      for (const [name, word] of [["UserPromptSubmit", "prompt"], ["SessionEnd", "signal"]]) {
        await ask();
        append(home, [REQUEST, ...said(CARD), ENDED]);
        await fire(name, word);
        assert.equal(ending(), "repaired");
      }
      assert.equal(home.records().outputs.length, 4);
    });
  },
);
