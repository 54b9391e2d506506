import assert from "node:assert/strict";
import { watchChanges } from "../../src/alerts/changes.ts";
import { remove } from "../../src/base/files.ts";
import { outputFile, sessionFile } from "../../src/store/layout.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded, setActivity } from "../viewer/seed.ts";

Deno.test("each change of a session is reported once, and no other session with it", async () => {
  using home = tempHome();
  const say = (session, action) =>
    addReply(home, { session, text: carded("Done.", { tldr: "**Ready**", action }) });
  await say("shop", "Commit locally");
  const changes = [];
  using _watching = watchChanges(home.env, {
    onChange: (change) => changes.push(change),
    onError: assert.ifError,
  });
  async function next() {
    const { session, state, tldr, waiting, initial } = await waitUntil(() => changes.shift());
    return [session, state, tldr, waiting, initial];
  }
  assert.deepEqual(await next(), ["shop", "waiting", "Ready", 1, true]);
  const blog = await say("blog", "Archive");
  assert.deepEqual(await next(), ["blog", "done", "Ready", 1, false]);
  setActivity(home, { session: "shop", state: "working" });
  assert.deepEqual(await next(), ["shop", "working", null, 0, false]);
  for (const file of [outputFile, sessionFile]) remove(file(home.state, blog));
  assert.deepEqual((await next()).slice(0, 2), ["blog", "forgotten"]);
});
