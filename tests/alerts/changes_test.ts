import assert from "node:assert/strict";
import { watchChanges } from "../../src/alerts/changes.ts";
import { remove } from "../../src/base/files.ts";
import { outputFile, sessionFile } from "../../src/store/layout.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { ROOT, tempHome } from "../support/home.ts";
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
  const { open, card, queued } = await waitUntil(() => changes[0]);
  assert.deepEqual([open.id, open.kind, open.refusal, queued], [card, "card", "not-listening", []]);
  assert.deepEqual(await next(), ["shop", "waiting", "Ready", 1, true]);
  const blog = await say("blog", "Archive");
  assert.deepEqual(await next(), ["blog", "done", "Ready", 1, false]);
  setActivity(home, { session: "shop", state: "working" });
  assert.deepEqual(await next(), ["shop", "working", null, 0, false]);
  for (const file of [outputFile, sessionFile]) remove(file(home.state, blog));
  assert.deepEqual((await next()).slice(0, 2), ["blog", "forgotten"]);
});

Deno.test("`watch` prints a plain line for a session, and another when it changes", async () => {
  using home = tempHome();
  const text = carded("Done.", { tldr: "**Ready** \x1b[31mnow", action: "Commit locally" });
  await addReply(home, { session: "shop", text });
  await using child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-qA", "--config", `${ROOT}/deno.json`, `${ROOT}/src/cli/main.ts`, "watch"],
    env: { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "" },
    clearEnv: true,
    stdout: "piped",
  }).spawn();
  let printed = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (!printed) setActivity(home, { session: "shop", state: "working" });
    printed += chunk;
    if (printed.split("\n").length > 2) break;
  }
  const [first, second] = printed.split("\n");
  assert.match(first, /\d {2}waiting {4}shop \(Claude Code\) {2}Commit locally: Ready now$/);
  assert.match(second, /\d {2}working {4}shop \(Claude Code\) {2}Working: At work/);
});
