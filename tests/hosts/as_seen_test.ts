// A reader gives what the user saw: not what was undone, and not what the host said in their name.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { readRecentTurns } from "../../src/hosts/read.ts";
import { diffOf } from "../../src/hosts/shared/transcript/edits.ts";
import { processReply } from "../../src/card/process.ts";
import { viewTurns } from "../../src/session/turns/view_records.ts";
import { judgeTurn } from "../../src/turn/judge.ts";
import { REMINDER } from "../../src/turn/wording.ts";
import { tempHome } from "../support/home.ts";
import { claudeRows, jsonl, LONG, outline, readTurns } from "../support/transcripts.ts";

const view = (bytes) => Buffer.from(bytes).toString("latin1");
const prompts = (turns) => turns.map(({ prompt }) => prompt);

async function turnsOf(rows) {
  using home = tempHome();
  return await readTurns(home.write("s.jsonl", jsonl(rows)));
}

Deno.test("Claude Code: any run of prompts and rewinds leaves the turns on the screen", async () => {
  using home = tempHome();
  const move = fc.record({
    back: fc.constantFrom(0, 0, 0, 1, 2, 9),
    bytes: fc.constantFrom(300, 70_000),
    closes: fc.boolean(),
    commandFirst: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(move, { minLength: 1 }), async (moves) => {
    const c = claudeRows();
    const rows = [];
    const screen = [];
    let leaf = null;
    const add = (row) => {
      rows.push({ ...row, parentUuid: leaf, version: "2.1.300" });
      leaf = row.uuid;
    };
    moves.forEach(({ back, bytes, closes, commandFirst }, n) => {
      const [undone] = back ? screen.splice(-back) : [];
      if (undone) leaf = undone.parent;
      if (commandFirst) add(c.row({ type: "system", subtype: "local_command" }));
      screen.push({ prompt: `Prompt ${n}`, parent: leaf });
      [c.user(`Prompt ${n}`), c.call(), c.result("x".repeat(bytes)), c.say("Done.")].forEach(add);
      if (closes) add(c.row({ type: "system", subtype: "turn_duration" }));
    });
    const path = home.write("s.jsonl", jsonl(rows));
    assert.deepEqual(prompts(await readTurns(path)), prompts(screen));
    assert.deepEqual(prompts(await readTurns(path, { lean: true, view })), prompts(screen));
    const { turns } = await readRecentTurns(path, { count: 2 });
    assert.deepEqual(prompts(turns), prompts(screen).slice(-2));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

Deno.test("Claude Code: a compaction and parallel tools undo nothing; an editor's rewind does", async () => {
  const c = claudeRows();
  const first = [c.user("One"), c.call(), c.result("a"), c.say("Done.")];
  const rows = [
    ...first,
    c.row({ type: "system", subtype: "compact_boundary", parentUuid: null }),
    c.user("Summary: all well", { isCompactSummary: true }),
    c.user("Two"),
    { ...c.result("late"), parentUuid: first[1].uuid },
    c.say("Done."),
  ].map((row) => ({ ...row, version: "2.1.300" }));
  assert.deepEqual(prompts(await turnsOf(rows)), ["One", "Two"]);
  const rewind = { type: "last-prompt", leafUuid: first[3].uuid, explicit: true, rewound: true };
  assert.deepEqual(prompts(await turnsOf([...rows, rewind])), ["One"]);
});

Deno.test("Claude Code: a rewind into a turn, a partial summary, and one not yet written", async () => {
  using home = tempHome();
  const c = claudeRows();
  const steer = () => c.row({ type: "attachment", attachment: queued });
  const queued = { type: "queued_command", prompt: "Also this" };
  const rows = [
    ...[c.user("One"), c.say("Done.")],
    ...[c.user("Two"), c.call(), c.result("x".repeat(200_000)), steer(), c.say("Done.")],
    ...[c.user("Three"), c.say("Done.")],
  ];
  const [endOfOne, beforeSteer] = [rows[1].uuid, rows[4].uuid];
  const summary = (direction) => [
    c.row({ type: "system", subtype: "compact_boundary", logicalParentUuid: endOfOne }),
    c.user("Summary: all well", { isCompactSummary: true, summarizeMetadata: { direction } }),
  ];
  const [one, cut] = ["One | completed | T", "Two | interrupted | C"];
  const cases = [
    [[c.user("Four", { parentUuid: beforeSteer })], undefined, [one, cut, "Four | open |"]],
    [summary("from"), undefined, [`${one}K`]],
    [summary("up_to"), undefined, [one, "Two | completed | CST", "Three | completed | TK"]],
    [[], beforeSteer, [one, cut]],
    [[], endOfOne, [one]],
    [[], "", []],
  ];
  for (const [added, rewoundTo, expected] of cases) {
    const path = home.write("s.jsonl", jsonl([...rows, ...added]));
    for (const count of [1, 9]) {
      const { turns } = await readRecentTurns(path, { count, rewoundTo });
      assert.deepEqual(turns.map(outline), expected.slice(-count));
    }
  }
});

Deno.test("Claude Code: words typed with Yes or No at a permission prompt stay in view", async () => {
  const c = claudeRows();
  const result = (content, is_error) => ({
    type: "tool_result",
    tool_use_id: "t1",
    content,
    is_error,
  });
  const refusal =
    "The user doesn't want to proceed. To tell you how to proceed, the user said:\nNo";
  const [{ steps }] = await turnsOf([
    c.user("Go"),
    ...[c.call(), c.user([result("ok"), { type: "text", text: "but be quick" }])],
    ...[c.call(), c.user([result([{ type: "tool_reference" }]), { type: "text", text: "Loaded" }])],
    ...[c.call(), c.user([result(refusal, true)])],
  ]);
  const typed = steps.filter(({ kind }) => kind === "steer").map(({ text }) => text);
  assert.deepEqual(typed, ["but be quick", "No"]);
});

Deno.test("an edit step has its diff, whichever host's tool made it", () => {
  const cases = [
    ["Edit", { old_string: "a\nb\nc", new_string: "a\nB\nc" }, " a\n-b\n+B\n c"],
    ["edit", { oldString: "a\n", newString: "a\na\n" }, " a\n+a"],
    ["edit", '{"old_str":"a","new_str":""}', "-a"],
    ["MultiEdit", { edits: Array(2).fill({ old_string: "", new_string: "b" }) }, "+b\n@@\n+b"],
    ["write_file", { content: "a\nb\n" }, "+a\n+b"],
    ["apply_patch", "*** Begin Patch\n+a", "*** Begin Patch\n+a"],
    ["send_message", { content: "a" }, undefined],
  ];
  for (const [tool, input, diff] of cases) assert.equal(diffOf(tool, input), diff);
});

Deno.test("Claude Code: a prompt is what was typed or pasted", async () => {
  const c = claudeRows();
  const text = (text) => ({ type: "text", text });
  const cases = [
    [[text("<ide_opened_file>The user opened a.ts</ide_opened_file>"), text("Why?")], "Why?"],
    ["<ide_selection>1\n2</ide_selection>\n<system-reminder>x</system-reminder>Why?", "Why?"],
    ['Why?\n\n<pasted_content id="1a2b">\na\nb\n</pasted_content id="1a2b">\n', "Why?\n\na\nb"],
    ["<pasted_content>\na\n</pasted_content>\nWhy?", "a\nWhy?"],
    ["What is <ide_selection>x</ide_selection>?", "What is <ide_selection>x</ide_selection>?"],
  ];
  const turns = await turnsOf(cases.flatMap(([content]) => [c.user(content), c.say("Done.")]));
  assert.deepEqual(prompts(turns), cases.map(([, typed]) => typed));
});

Deno.test("Claude Code: another agent's words are never the user's", async () => {
  const c = claudeRows();
  const notice = '<teammate-message teammate_id="a">Idle</teammate-message>';
  const cases = [
    [notice, {}, "system"],
    [`Another Claude session sent a message:\n${notice}`, {}, "system"],
    ["Hello", { origin: { kind: "peer" }, isMeta: true }, "system"],
    ["1A", { origin: { kind: "plugin", asUser: true } }, "user"],
    ["Another Claude session sent a message: what does that mean?", {}, "user"],
  ];
  const turns = await turnsOf(cases.flatMap(([text, row]) => [c.user(text, row), c.say("Done.")]));
  assert.deepEqual(turns.map(({ origin }) => origin), cases.map(([, , origin]) => origin));
  const queued = c.row({
    type: "attachment",
    attachment: { type: "queued_command", prompt: notice },
  });
  assert.deepEqual((await turnsOf([c.user("Go"), queued])).map(outline), ["Go | open | N"]);
});

Deno.test("Codex: editor context is left out, and early rollouts are read", async () => {
  const asked =
    "# Context from my IDE setup:\n\n## Open tabs:\n- a.ts\n\n## My request for Codex:\nWhy?\n";
  const event = (payload) => ({ type: "event_msg", payload });
  const recent = [event({ type: "user_message", message: asked })];
  assert.deepEqual(prompts(await turnsOf(recent)), ["Why?"]);

  using home = tempHome();
  const say = (role, text) => ({ type: "message", id: null, role, content: [{ text }] });
  const turn = (prompt, output) => [
    { record_type: "state" },
    say("user", prompt),
    { type: "function_call", name: "shell", arguments: '{"command":["ls"]}', call_id: "c" },
    { type: "function_call_output", call_id: "c", output },
    say("assistant", "Done."),
  ];
  const path = home.write(
    "rollout.jsonl",
    jsonl([
      { id: "early", timestamp: "2025-08-08T14:38:57.803Z", instructions: null },
      say("user", "<environment_context>\n<cwd>/shop</cwd>\n</environment_context>"),
      ...turn("List", "x".repeat(600_000)),
      ...turn("Again", "a.ts"),
      ...turn(asked, "a.ts"),
    ]),
  );
  const expected = ["List | completed | CT", "Again | completed | CT", "Why? | completed | CT"];
  assert.deepEqual((await readTurns(path)).map(outline), expected);
  const { info, turns } = await readRecentTurns(path, { count: 1 });
  assert.deepEqual([info.id, info.cwd, turns.map(outline)], ["early", "/shop", expected.slice(2)]);
});

Deno.test("Copilot: skills and notices are part of the turn that they come in", async () => {
  const user = (content, source) => ({ type: "user.message", data: { content, source } });
  const say = (content, toolRequests) => ({
    type: "assistant.message",
    data: { content, toolRequests },
  });
  const turns = await turnsOf([
    user("Use both"),
    say("", [{ name: "skill" }, { name: "skill" }]),
    user("Do a.", "skill-a"),
    user("Do b.", "skill-b"),
    user("A shell has ended.", "system"),
    say("Done."),
    user("News", "agent-7"),
    say("Noted."),
  ]);
  assert.deepEqual(turns.map(outline), ["Use both | completed | WWNT", "News | completed | T"]);
  assert.deepEqual(turns.map(({ origin }) => origin), ["user", "system"]);
});

Deno.test("Hermes: a reply sent back was asked for, /undo counts, and a review is its own", async () => {
  const messages = [
    { role: "user", content: "Go", api_content: `Go\n${REMINDER}` },
    { role: "assistant", content: LONG, finish_reason: "verify_hook_continue" },
    { role: "assistant", content: LONG, finish_reason: "stop" },
    { role: "user", content: "Undone", active: 0, compacted: 0 },
    { role: "user", content: "Review the conversation above and consider saving to memory." },
    { role: "assistant", content: "Nothing to save." },
  ];
  const turns = await turnsOf([{ id: "h", source: "cli", messages }]);
  assert.deepEqual(turns.map(({ origin }) => origin), ["user", "system"]);
  assert.equal(judgeTurn(turns[0]).asked, true);
});

Deno.test("OpenCode's /undo counts at once; Gemini's and Qwen's editor context is no prompt", async () => {
  const user = (id) => ({ info: { id, role: "user" }, parts: [{ type: "text", text: id }] });
  const info = { id: "o", revert: { messageID: "msg_2" } };
  assert.deepEqual(prompts(await turnsOf([{ info, messages: [user("msg_1"), user("msg_2")] }])), [
    "msg_1",
  ]);
  const context = "Here is the user's editor context as a JSON object.";
  const gemini = [context, "Why?"].map((content, id) => ({ type: "user", id: `m${id}`, content }));
  assert.deepEqual(prompts(await turnsOf(gemini)), ["Why?"]);
  const parts = [{ text: `<system-reminder>\n${context}\n</system-reminder>` }, { text: "Why?" }];
  assert.deepEqual(prompts(await turnsOf([{ type: "user", message: { parts } }])), ["Why?"]);
});

Deno.test("the stored reply of an undone turn does not bring it back", async () => {
  const event = (payload) => ({ timestamp: "2026-03-01T10:00:00Z", type: "event_msg", payload });
  const turn = (message) =>
    ["user_message", "agent_message"].map((type) => event({ type, message }));
  const record = { id: "r", turn: "2", ts: "2026-03-01T10:00:05Z", ...processReply("Two") };
  const shown = async (rows) => viewTurns(await turnsOf(rows), [record], {}).length;
  assert.equal(await shown(turn("One")), 2);
  const undo = event({ type: "thread_rolled_back", num_turns: 1 });
  assert.equal(await shown([...turn("One"), ...turn("Two"), undo]), 1);
});
