// From a hook's payload to the requests on a session's row.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { writeJson } from "../../src/base/files.ts";
import { heldFile } from "../../src/store/layout.ts";
import { dialogContent } from "../../src/turn/dialog.ts";
import { tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";
import { ASKING, fakeWindow, turn } from "./window.ts";

const bash = (command, description) => ({
  tool_name: "Bash",
  tool_input: { command, description },
});
const held = (home) => heldFile(home.state, { host: "claude-code", session: "s1" });

/** Opens dialogs far enough apart for their order to be certain. */
async function ask(window, ...payloads) {
  for (const payload of payloads) {
    window.time += 2000;
    await window.hook("PermissionRequest", payload);
  }
  return await window.row();
}

posixTest(
  "uses Unix permissions",
  "a permission shows the description and the whole command, held only while it is open",
  async () => {
    using home = tempHome();
    const window = await turn(fakeWindow(home), null);
    const command = `export PGOPTIONS='${"x".repeat(5000)}' && psql -c 'delete from customers'`;
    const call = bash(command, "Delete old customers");
    call.tool_input.dangerouslyDisableSandbox = true;
    const { summary, request, queued } = await ask(window, call);
    assert.deepEqual([summary, request.kind, request.detail, queued], [
      "Delete old customers",
      "permission",
      command,
      [],
    ]);
    assert.match(request.otherInput, /dangerouslyDisableSandbox/);
    if (Deno.build.os !== "windows") assert.equal(Deno.statSync(held(home)).mode & 0o777, 0o600);
    await window.hook("PostToolUse", call);
    assert.equal(existsSync(held(home)), false);
    await ask(window, call);
    await window.hook("SessionEnd");
    assert.equal(existsSync(held(home)), false);
  },
);

Deno.test("the row shows the oldest dialog, or none if two came together", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  const [first, second] = [{ ...bash("rm -rf old-data"), agent_id: "a" }, {
    ...bash("touch harmless.txt"),
    agent_id: "b",
  }];
  let row = await ask(window, first, second);
  assert.deepEqual([row.summary, row.queued.map(({ detail }) => detail)], ["rm -rf old-data", [
    "touch harmless.txt",
  ]]);
  await window.hook("PostToolUse", first);
  await window.hook("PermissionRequest", bash("ls"));
  row = await window.row();
  assert.deepEqual([row.request, row.queued.map(({ detail }) => detail)], [null, [
    "touch harmless.txt",
    "ls",
  ]]);
});

Deno.test("identical calls are separate requests, and a second reporter adds none", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  const call = bash("make");
  await ask(window, call, call);
  await window.hook("PermissionRequest", { ...call, tool_use_id: "one" }, "module");
  await window.hook("PermissionRequest", { ...call, tool_use_id: "two" }, "module");
  const { request, queued } = await window.row();
  assert.deepEqual([request, ...queued].map(({ dialog }) => dialog.hostId), ["one", "two"]);
  assert.notEqual(request.id, queued[0].id);
  await window.hook("PostToolUse", { ...call, tool_use_id: "one" });
  assert.equal((await window.row()).request.id, queued[0].id);
});

Deno.test("an edit is shown as a diff of the file", async () => {
  using home = tempHome();
  const file_path = home.write("project/prices.txt", "one\ntwo\nthree\ntwo\n");
  for (
    const [tool_name, input, diff] of [
      [
        "Edit",
        { old_string: "two", new_string: "$&2", replace_all: true },
        "@@ -1,4 +1,4 @@\n one\n-two\n+$&2\n three\n-two\n+$&2",
      ],
      ["Write", { content: "one\n" }, "@@ -1,4 +1,1 @@\n one\n-two\n-three\n-two"],
    ]
  ) {
    const window = await turn(fakeWindow(home, { session: tool_name }), null);
    const { request } = await ask(window, { tool_name, tool_input: { file_path, ...input } });
    assert.deepEqual([request.format, request.path, request.detail, request.otherInput], [
      "diff",
      file_path,
      diff,
      "",
    ]);
  }
});

Deno.test("content that is too large says how much is missing, and an unknown shape has none", async () => {
  using home = tempHome();
  const large = await ask(await turn(fakeWindow(home), null), bash("x".repeat(2 ** 20)));
  assert.equal(large.request.detail.length + large.request.omitted, 2 ** 20);
  const window = await turn(fakeWindow(home, { session: "s2" }), null);
  const { request } = await ask(window, { tool_name: "AskUserQuestion", tool_input: { form: 7 } });
  assert.deepEqual([request.kind, request.hasContent, request.summary], [
    "question",
    false,
    "Answer in its window.",
  ]);
});

Deno.test('under "output": "off" a dialog is listed and its text is not stored', async () => {
  using home = tempHome();
  home.write(".config/plain-speak/config.json", { output: "off" });
  const { request, status } = await ask(await turn(fakeWindow(home), null), bash("deploy", "Ship"));
  assert.deepEqual([status, request.hasContent, request.detail], ["permission", false, ""]);
  assert.equal(Deno.readTextFileSync(held(home)), "{}");
});

Deno.test("a card that asks something is queued behind a subagent's dialog", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), ASKING);
  const card = (await window.row()).request;
  const { request, queued } = await ask(window, { ...bash("make"), agent_id: "a" });
  assert.deepEqual([card.kind, request.kind, queued], ["card", "permission", [card]]);
});

Deno.test("each interruption is a request of its own", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  const ids = new Set();
  for (const id of ["one", "two"]) {
    await turn(window, null, { id });
    await window.hook("Interrupt", { prompt_id: id });
    const { request } = await window.row();
    assert.equal(request.kind, "stopped");
    ids.add(request.id);
  }
  assert.equal(ids.size, 2);
});

Deno.test("the text of a dialog is deleted once its window is found to have been killed", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home, { pid: 2 ** 30 }), null);
  await window.hook("PermissionRequest", bash("deploy"));
  assert.match(Deno.readTextFileSync(held(home)), /deploy/);
  window.report("waiting", "permission prompt");
  assert.equal((await window.row()).unanswered, true);
  assert.equal(existsSync(held(home)), false);
});

Deno.test("a second plan keeps its id while the transcript still ends on the first plan's result", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  window.assistant({ type: "tool_use", id: "first", name: "ExitPlanMode", input: { plan: "Old" } });
  const plan = { tool_name: "ExitPlanMode", tool_input: { plan: "New" }, tool_use_id: "second" };
  const { request } = await ask(window, plan);
  window.report("waiting", "permission prompt");
  window.user([{ type: "tool_result", tool_use_id: "first", content: "Sent back" }]);
  assert.deepEqual((await window.row()).request, request);
});

Deno.test("an inferred dialog does not take the text that a hook is about to claim", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  window.report("waiting", "permission prompt");
  const content = { kind: "permission", detail: "make", format: "command" };
  writeJson(held(home), { 2: { content: dialogContent(content) } });
  const { request, news } = await window.row();
  assert.deepEqual([news.startsWith("dialog-2"), request.hasContent], [true, false]);
});
