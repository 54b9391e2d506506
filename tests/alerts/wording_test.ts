import assert from "node:assert/strict";
import { callsFor } from "../../src/alerts/desktop.ts";
import { desktopWords, phoneBody, phoneBurst, phoneTitle } from "../../src/alerts/wording.ts";
import { readRow } from "../../src/session/list.ts";
import { tempHome } from "../support/home.ts";
import { addReply, addSession, carded } from "../viewer/seed.ts";

const KEY = { host: "claude-code", session: "shop" };
const REFUNDS = {
  latest: "Wanted refunds",
  tldr: "Refunds are ready",
  action: "Answer questions",
  response: "- A detail.",
  questions: "1. Send them?\n   - A. Yes (recommended)\n   - B. No",
};

async function rowWith(home, fields) {
  await addReply(home, { ...KEY, text: carded("The long reply.", { ...REFUNDS, ...fields }) });
  return await readRow(home.env, KEY);
}

Deno.test("an alert has the title, the TLDR, and the question or the action", async () => {
  using home = tempHome();
  const asking = await rowWith(home);
  assert.deepEqual(desktopWords([asking]), {
    title: "shop: Wanted refunds",
    body: "Refunds are ready\nSend them?",
  });
  assert.equal(await phoneTitle(home.env, asking), "shop: Wanted refunds");
  assert.deepEqual(phoneBody(asking), {
    body: "Refunds are ready\n1. Send them?\nA. Yes (recommended)\nB. No",
    isWhole: true,
  });
  const acting = await rowWith(home, { action: "Commit locally", questions: "" });
  for (const { body } of [desktopWords([acting]), phoneBody(acting)]) {
    assert.equal(body, "Refunds are ready\nCommit locally");
  }
});

Deno.test("the phone gets no reply, prompt or command", async () => {
  using home = tempHome();
  await addSession(home, { ...KEY, turns: [{ prompt: "Secret prompt", steps: ["Secret reply"] }] });
  const row = await readRow(home.env, KEY);
  assert.deepEqual(desktopWords([row]), { title: "shop: Secret prompt", body: "Secret reply" });
  const dialog = { ...row, status: "permission", summary: "Run: secret" };
  assert.equal(await phoneTitle(home.env, row), "shop");
  assert.equal(await phoneTitle(home.env, { ...row, title: "secret pro..." }), "shop");
  assert.equal(phoneBody(row).body, "It has ended its turn.");
  assert.equal(phoneBody(dialog).body, "It needs your permission for a step.");
  assert.doesNotMatch(JSON.stringify(phoneBurst([row, dialog])), /secret/i);
});

Deno.test("with output off, a card that was stored before stays off the phone", async () => {
  using home = tempHome();
  await rowWith(home);
  home.write(".config/plain-speak/config.json", { output: "off" });
  const row = await readRow(home.env, KEY);
  const sent = [await phoneTitle(home.env, row), phoneBody(row).body];
  assert.deepEqual(sent, ["shop", "It has ended its turn."]);
});

Deno.test("a card that is cut, or has a password left out, is not whole", async () => {
  using home = tempHome();
  const long = "語".repeat(450);
  const cards = [
    { questions: `1. ${long}?\n   - A. ${long}\n   - B. ${long}` },
    { tldr: long + long, action: `Make a decision — ${long}${long}`, questions: `1. ${long}?` },
    { questions: `1. Go?\n   - A. ${"Yes, and ".repeat(70)}delete it all\n   - B. No` },
    { questions: "1. Use postgres://me:hunter2@db/shop?\n   - A. Yes\n   - B. No" },
  ];
  for (const card of cards) {
    const { body, isWhole } = phoneBody(await rowWith(home, card));
    assert.equal(isWhole, false, body);
    assert.ok(new TextEncoder().encode(body).length < 2700);
    assert.doesNotMatch(body, /hunter2/);
  }
});

Deno.test("on macOS and Windows the words are never part of the script", () => {
  const words = { title: '-e" & (do shell script "x")', body: "'; $(calc) </text>" };
  const [[mac], [plainMac], [windows], [plainWindows]] = ["darwin", "windows"]
    .flatMap((os) => [callsFor(words, os), callsFor({ title: "a", body: "b" }, os)]);
  assert.deepEqual(mac.args, [...plainMac.args.slice(0, 2), "--", words.title, words.body]);
  assert.deepEqual(windows.args, plainWindows.args);
  assert.deepEqual(Object.values(windows.env), [words.title, words.body]);
});
