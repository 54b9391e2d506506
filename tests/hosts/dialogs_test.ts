// The dialogs and errors that the end-to-end tests do not raise on the real CLIs.

import assert from "node:assert/strict";
import { permissionOf } from "../../src/hosts/copilot/dialogs.ts";
import { dialogOf } from "../../src/hosts/gemini/dialogs.ts";
import { contentOfCall } from "../../src/hosts/shared/hook/dialog_content.ts";
import { tempHome } from "../support/home.ts";
import { jsonl, readTurns } from "../support/transcripts.ts";

Deno.test("Gemini CLI: a dialog takes arguments only from a call that is certainly its own", () => {
  using home = tempHome();
  const shell = (command, description) => ({ name: "shell", args: { command, description } });
  const toolCalls = [
    shell("rm -r old", "Delete the old data"),
    ...[shell("make", "Build"), shell("make", "Deploy")],
    { name: "mcp_shop_refund", args: { order: 7 } },
  ];
  const transcript = home.write("chat.jsonl", jsonl([{ type: "gemini", toolCalls }]));
  const open = (details) => dialogOf({ transcript }, { details });
  const described = (command) => open({ type: "exec", command }).content.description;
  assert.deepEqual(["rm -r old", "make", "ls"].map(described), ["Delete the old data", "", ""]);
  const { content, dialog } = open({ type: "mcp", toolName: "refund" });
  assert.deepEqual([JSON.parse(content.detail), dialog.call], [{ order: 7 }, "mcp_shop_refund"]);
  const fetch = open({ type: "info", prompt: "Read it", urls: ["https://example.com"] }).content;
  assert.partialDeepStrictEqual(fetch, { format: "address", detail: "https://example.com" });
  assert.equal(open({ type: "unheard-of" }).content, undefined);
});

Deno.test("Copilot CLI: each of several open dialogs gets its own command, or none", async () => {
  using home = tempHome();
  const requested = (requestId, permissionRequest) => ({
    type: "permission.requested",
    data: { requestId, permissionRequest },
  });
  const shell = (id, fullCommandText) => requested(id, { kind: "shell", fullCommandText });
  async function detailFor(message, ...rows) {
    const input = { notificationType: "permission_prompt", timestamp: 1, message };
    const log = home.write(
      "events.jsonl",
      jsonl([...rows, { type: "hook.start", data: { input } }]),
    );
    return (await permissionOf(log, input)).content?.detail;
  }
  const both = [shell("a", "rm -r old"), shell("b", "touch new")];
  assert.equal(await detailFor("Run command: rm -r old", ...both), "rm -r old");
  assert.equal(await detailFor("Run command: touch new", ...both), "touch new");
  assert.equal(await detailFor("Run command: rm…", ...both), undefined);
  const done = { type: "permission.completed", data: { requestId: "b" } };
  assert.equal(await detailFor("Run command: rm…", ...both, done), "rm -r old");
  assert.equal(await detailFor("Open a page", requested("c", { kind: "url" })), undefined);
});

Deno.test("a write that appends keeps the file's text in its diff", () => {
  using home = tempHome();
  const input = { path: home.write("a.txt", "one\n"), content: "two\n", mode: "append" };
  assert.deepEqual(contentOfCall("Write", input).edit, { before: "one\n", after: "one\ntwo\n" });
});

Deno.test("Gemini CLI: an error's cause comes from its code, not its wording", async () => {
  using home = tempHome();
  const causes = {
    '[API Error: {"error":{"code":429,"status":"RESOURCE_EXHAUSTED"}}]': "usage-limit",
    '[API Error: {"error":{"code":400,"details":[{"reason":"API_KEY_INVALID"}]}}]': "login",
    "[API Error: Expired (Status: 401)]": "login",
    "[API Error: the rate limit of 429 people]": "other",
  };
  for (const [message, cause] of Object.entries(causes)) {
    const rows = [{ id: "a", type: "user", content: "Go" }, { type: "error", content: message }];
    const [turn] = await readTurns(home.write("chat.jsonl", jsonl(rows)));
    assert.deepEqual(turn.error, { message, cause });
  }
});
