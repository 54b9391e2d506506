import assert from "node:assert/strict";
import { MESSAGE_LIFETIME_MS } from "../../../src/hosts/shared/outbox/protocol.ts";
import { listeningEngine, settled } from "./engine.ts";

Deno.test("an answer that Claude Code holds up never reaches the model late", async () => {
  const { $, raise, clock, send, session } = await listeningEngine();

  async function turn(id) {
    session.promptId = id;
    await raise("turn.start", {});
    await settled();
    await raise("turn.complete", { reason: "answer" });
    await settled();
  }

  /** Sends an answer, which the host starts on after `meanwhile`. */
  async function answer(meanwhile) {
    let reached = false;
    $.prompt = {
      async submit({ text }) {
        await meanwhile();
        await raise("classic.UserPromptSubmit", { prompt: text }, () => reached = true);
        return {};
      },
    };
    return [await send({ kind: "prompt", text: "Yes" }), reached];
  }

  await turn("p1");
  assert.deepEqual(await answer(() => {}), ["sent", true]);
  assert.deepEqual(await answer(() => turn("typed")), ["moved-on", false]);
  assert.deepEqual(await answer(() => clock.now += MESSAGE_LIFETIME_MS), ["not-taken", false]);
});
