import assert from "node:assert/strict";
import { checkOnScreen } from "../../../src/hosts/codex/left_thread.ts";
import { tempHome } from "../../support/home.ts";

Deno.test("where lock holders are unknown, a newer thread on any screen rules out sending", async () => {
  using home = tempHome();
  function show(id, seconds) {
    home.write(`thread-writer-locks/${id}.lock`, "");
    Deno.utimeSync(home.write(`tui-thread-reference-capabilities/${id}`, ""), seconds, seconds);
  }
  const check = () => checkOnScreen(home.dir, { session: "ours", turn: null });
  show("older", 100);
  show("ours", 200);
  home.write("thread-writer-locks/subagent.lock", "");
  assert.equal(await check(), null);
  show("newer", 300);
  assert.equal(await check(), "maybe-left");
});
