import assert from "node:assert/strict";
import { handlePress, makeButtons } from "../../src/alerts/buttons.ts";
import { topicAt } from "../../src/alerts/topic.ts";
import { REFUSALS } from "../../src/answer/refusal.ts";
import { readRow } from "../../src/session/list.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded } from "../viewer/seed.ts";

const KEY = { host: "claude-code", session: "shop" };
const ON = { ntfy: "http://127.0.0.1/hush", phoneAnswers: true };

Deno.test("a press obeys the settings of that moment, and is not kept for later", async () => {
  using home = tempHome();
  const questions = "1. Send them?\n   - A. Yes\n   - B. No";
  await addReply(home, { ...KEY, text: carded("Done.", { tldr: "Ready", questions }) });
  const topic = topicAt(home.env, ON.ntfy);
  const row = await readRow(home.env, KEY);
  async function pressWith(settings, token) {
    home.write(".config/plain-speak/config.json", settings);
    return (await handlePress(home.env, topic, { token, isMissed: false }))?.body ?? null;
  }
  const cases = [
    [{ alerts: { ...ON, phoneAnswers: false } }, null],
    [{ alerts: { phoneAnswers: true } }, null],
    [{ alerts: { ...ON, ntfy: `${ON.ntfy}-new` } }, null],
    [{ alerts: ON, answering: false }, `Not sent. ${REFUSALS["switched-off"]}`],
  ];
  for (const [settings, result] of cases) {
    const [{ token }] = makeButtons(home.env, row, { topic, message: "m" });
    assert.equal(await pressWith(settings, token), result);
    assert.equal(await pressWith({ alerts: ON }, token), null);
  }
});
