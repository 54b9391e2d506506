import assert from "node:assert/strict";
import { relative } from "node:path";
import { turnNotes } from "../../../src/hook/turn_notes.ts";
import { adapter } from "../../../src/hosts/hermes/adapter.ts";
import { hermesDir } from "../../../src/hosts/hermes/folder.ts";
import { directive, REPAIR_REQUESTS, REPEAT_REQUEST } from "../../../src/turn/wording.ts";
import { callOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../../support/replies.ts";
import { hermes } from "../conformance/players.ts";
import { payloadsOf, stageFor } from "../conformance/stage.ts";

function test(name, run) {
  Deno.test(name, async () => {
    using stage = stageFor("hermes");
    const player = hermes(stage);
    await player.prompt("Fix it");
    await run(stage, player);
  });
}

async function promptEvent(fields, vars) {
  using home = tempHome();
  const { prompt } = payloadsOf("hermes.made-up");
  const call = callOf(home, { ...prompt, extra: { ...prompt.extra, ...fields } }, { vars });
  return await adapter.toEvent(call, turnNotes(call));
}

test(
  "in a chat the request asks for the whole reply, which is then recorded once",
  async (stage, { fire }) => {
    const request = await fire("verify", { final_response: PLAIN, platform: "telegram" });
    assert.deepEqual(request, { action: "continue", message: REPEAT_REQUEST });
    await fire("verify", { final_response: WITH_CARD, attempt: 1 });
    await fire("final", { assistant_response: `${WITH_CARD}\n\nOne file was not changed.` });
    assert.deepEqual(stage.endings(), ["applied repaired"]);
    assert.deepEqual(stage.records().outputs.map(({ reply, card }) => [reply, card.tldr]), [[
      PLAIN,
      TLDR,
    ]]);
  },
);

test("an answer that gets no pre_verify is still joined", async (stage, { fire }) => {
  await fire("verify", { final_response: PLAIN });
  await fire("final", { assistant_response: WITH_CARD });
  assert.deepEqual(stage.endings(), ["applied repaired"]);
});

test("a turn that edited nothing is recorded and not asked", async (stage, player) => {
  await player.stop(WITH_CARD);
  await player.prompt("Why?");
  assert.equal(await player.fire("final", { assistant_response: PLAIN }), null);
  assert.deepEqual(stage.endings(), ["applied marked", "skipped host-cannot-ask"]);
});

Deno.test("only a user's message in the history holds the directive", async () => {
  const cases = [
    [{ role: "user", content: "Hi", api_content: `Hi\n\n${directive()}` }, true],
    [{ role: "user", content: [{ type: "image_url" }, { type: "text", text: directive() }] }, true],
    [{ role: "user", content: "Hi" }, false],
    [{ role: "tool", content: directive() }, false],
  ];
  for (const [message, expected] of cases) {
    assert.equal((await promptEvent({ conversation_history: [message] })).hasDirective, expected);
  }
});

Deno.test("the platform and the host's process say who is reading", async () => {
  const terminal = { PLAIN_SPEAK_HOST_TERMINAL: "yes" };
  const cases = [
    ["cli", terminal, true],
    ["cli", { ...terminal, PLAIN_SPEAK_HOST_ARGS: "python\nhermes\nchat\n-q\nHello" }, false],
    ["cli", { ...terminal, HERMES_SINGLE_QUERY_SESSION: "1" }, false],
    ["cli", {}, null],
    ["cron", terminal, false],
    ["telegram", { PLAIN_SPEAK_HOST_TERMINAL: "no" }, true],
    ["acp", {}, true],
    ["feishu", {}, true],
    ["curator", terminal, false],
    ["something-new", terminal, null],
  ];
  for (const [platform, vars, attended] of cases) {
    assert.equal((await promptEvent({ platform }, vars)).attended, attended, platform);
  }
});

test(
  "a self-review leaves the open card alone, but a user may ask for a review",
  async (stage, player) => {
    await player.stop(WITH_CARD);
    const stored =
      () => [stage.records(), stage.home.read(".local/state/plain-speak/sessions/hermes/s1.json")];
    const before = stored();
    for (const aim of ["consider saving to memory if appropriate", "update the skill library"]) {
      const user_message = `Review the conversation above and ${aim}.`;
      assert.equal(await player.fire("prompt", { user_message }), null);
      await player.fire("final", { user_message, assistant_response: "Nothing to save." });
    }
    assert.deepEqual(stored(), before);
    assert.ok(
      await player.fire("prompt", { user_message: "Review the conversation above for typos" }),
    );
  },
);

test("a reply that the terminal has drawn is not asked for again", async (stage, player) => {
  const asked = async () => (await player.fire("verify", { final_response: PLAIN })).message;
  assert.equal(await asked(), REPAIR_REQUESTS["missing-card"]);
  await player.stop(CARD, { sentBack: true });
  assert.deepEqual(stage.records().outputs.map(({ reply, card }) => [reply, card.tldr]), [[
    PLAIN,
    TLDR,
  ]]);

  stage.home.write(
    relative(stage.home.dir, `${hermesDir(stage.home.env)}/config.yaml`),
    "display:\n  streaming: false\n",
  );
  await player.prompt("And this");
  assert.equal(await asked(), REPEAT_REQUEST);
});
