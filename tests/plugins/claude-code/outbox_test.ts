import assert from "node:assert/strict";
import { LETTER_LIFE_MS, mailboxOf } from "../../../src/hosts/shared/outbox/letter.ts";
import { fakeEngine } from "./engine.ts";

const MAILBOX = mailboxOf(new Map([["HOME", "/home"]]), { host: "claude-code", session: "s1" });
const settled = () => new Promise((resolve) => setTimeout(resolve));

Deno.test("an answer that Claude Code holds up never reaches the model late", async () => {
  const { $, raise, files } = await fakeEngine();
  let [promptId, look] = ["p1"];
  const move = (from, to) => (files.set(to, files.get(from)), files.delete(from));
  Object.assign($.fs, {
    exists: (path) => files.has(path),
    write: (path, text) => files.set(path, text),
    remove: (path) => files.delete(path),
    rename: move,
  });
  Object.assign($.session, { info: () => ({ promptId }), turns: () => 1 });
  Object.assign($, { agent: { list: () => [] }, clock: { every: (_, tick) => look = tick } });
  await raise("session.start", { isInteractive: true });

  async function turn(id) {
    promptId = id;
    await raise("turn.start", {});
    await settled();
    await raise("turn.complete", { reason: "answer" });
    await settled();
  }

  /** Sends an answer, which the host takes up after `meanwhile`. */
  async function answer(meanwhile) {
    let reached = false;
    $.prompt = {
      async submit({ text }) {
        await meanwhile();
        await raise("classic.UserPromptSubmit", { prompt: text }, () => reached = true);
        return {};
      },
    };
    files.set(MAILBOX.letter, JSON.stringify({ text: "Yes", turn: promptId, at: Date.now() }));
    await look();
    return [JSON.parse(files.get(MAILBOX.reply)).receipt, reached];
  }

  await settled();
  await turn("p1");
  assert.deepEqual(await answer(() => {}), ["sent", true]);
  assert.deepEqual(await answer(() => turn("typed")), ["moved-on", false]);
  const { now } = Date;
  const late = answer(() => Date.now = () => now() + LETTER_LIFE_MS);
  assert.deepEqual(await late.finally(() => Date.now = now), ["not-taken", false]);
});
