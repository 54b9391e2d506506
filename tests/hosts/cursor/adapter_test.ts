import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { adapter } from "../../../src/hosts/cursor/adapter.ts";
import { callerOf } from "../../../src/hosts/claude-code/caller.ts";
import { registration } from "../../../src/hosts/cursor/registration.ts";
import { REPAIR_REQUESTS } from "../../../src/turn/wording.ts";
import { envOf } from "../../support/adapters.ts";
import { onceItWaits } from "../../support/clock.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../../support/replies.ts";
import { cursor } from "../conformance/players.ts";
import { payloadsOf, stageFor } from "../conformance/stage.ts";

const REQUEST = { followup_message: REPAIR_REQUESTS["missing-card"] };
const row = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });

function test(name, run) {
  Deno.test(name, async () => {
    using stage = stageFor("cursor");
    await run(stage, cursor(stage));
  });
}

test("a stop waits for its text, and is not misled by narration", async (stage, player) => {
  await player.prompt("Fix it");
  await player.fire("reply", { text: `Let me look. ${PLAIN}` });
  const stopBefore = (text) =>
    onceItWaits((clock) => player.fire("stop", { clock }), () => player.fire("reply", { text }));
  assert.equal(await stopBefore(WITH_CARD), null);
  await player.prompt("And this");
  assert.deepEqual(await stopBefore(PLAIN), REQUEST);
  assert.equal(stage.records().outputs[0].card.tldr, TLDR);
});

test(
  "a text that comes only after its stop is recorded, and an answer joined",
  async (stage, player) => {
    await player.prompt("Fix it");
    assert.equal(await player.fire("stop"), null);
    assert.equal(await player.fire("reply", { text: PLAIN }), null);
    assert.deepEqual(stage.endings(), ["skipped no-text", "skipped host-cannot-ask"]);

    await player.prompt("And this");
    await player.stop(PLAIN);
    await player.fire("stop", { loop_count: 1 });
    await player.fire("reply", { text: CARD });
    assert.equal(stage.endings().at(-1), "applied repaired");
    assert.equal(stage.scratch(), "");
  },
);

test(
  "the transcript stands in for the text, but never with an earlier turn's",
  async (stage, player) => {
    stage.log(row("user", "<user_query>Go on</user_query>"), row("assistant", `Old. ${PLAIN}`));
    await player.prompt("Go on");
    assert.equal(await player.fire("stop"), null);
    await player.prompt("Go on");
    stage.log(
      row("user", "<user_query>Go on</user_query>"),
      row("assistant", `${PLAIN}\n\n[REDACTED]`),
    );
    assert.deepEqual(await player.fire("stop"), REQUEST);
    await player.fire("reply", { text: PLAIN });
    assert.deepEqual(stage.records().outputs.map(({ reply }) => reply), [PLAIN]);
    assert.deepEqual(stage.endings().map((ending) => ending.split(" ")[0]), [
      "skipped",
      "in_flight",
    ]);
  },
);

test(
  "an aborted turn's text is dropped, and the user's address is never stored",
  async (stage, player) => {
    await player.start();
    await player.prompt("Fix it");
    await player.stop(PLAIN);
    await player.fire("reply", { text: "Half a rec" });
    assert.equal(await player.interrupt(), null);
    assert.equal(stage.scratch(), "");
    const files = readdirSync(stage.home.state, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile());
    assert.ok(files.length > 2);
    for (const { parentPath, name } of files) {
      assert.doesNotMatch(Deno.readTextFileSync(`${parentPath}/${name}`), /example\.com/);
    }
  },
);

test("a directive that came with a prompt is sent again after a compaction", async (_, player) => {
  assert.match((await player.prompt("One")).additional_context, /The labels/);
  await player.compact();
  assert.match((await player.prompt("Two")).additional_context, /The labels/);
});

Deno.test("Claude Code's entries stand down under Cursor", () => {
  assert.equal(
    callerOf("claude-code", { payload: payloadsOf("cursor.made-up").stop, env: envOf({}) }),
    null,
  );
});

Deno.test("the file has a version, room for the answer's stop and nothing like a URL", () => {
  const text = registration.add("{}", { env: envOf({ HOME: "/home/user/" }), project: null });
  const { version, hooks } = JSON.parse(text);
  assert.deepEqual([version, hooks.stop[0].loop_limit], [1, 2]);
  assert.doesNotMatch(text, /\/\//);
});

Deno.test("a Windows workspace is the folder whose settings apply", async () => {
  const payload = { ...payloadsOf("cursor.made-up").start, workspace_roots: ["/c:/Users/me/shop"] };
  assert.equal((await adapter.toEvent({ payload, env: envOf({}) })).cwd, "c:/Users/me/shop");
});
