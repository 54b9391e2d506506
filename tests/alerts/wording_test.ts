import assert from "node:assert/strict";
import { callsFor } from "../../src/alerts/desktop.ts";
import {
  desktopWords,
  phoneBody,
  phoneBurst,
  phoneRow,
  phoneTitle,
} from "../../src/alerts/wording.ts";
import { PROJECT_FILE } from "../../src/config/paths.ts";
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

const titleOf = async (home, row) => phoneTitle(await phoneRow(home.env, row));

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
  assert.equal(await titleOf(home, asking), "shop: Wanted refunds");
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
  assert.equal(await titleOf(home, row), "shop");
  assert.equal(await titleOf(home, { ...row, title: "secret pro..." }), "shop");
  assert.equal(await titleOf(home, { ...row, title: "prompt" }), "shop");
  assert.equal(await titleOf(home, { ...row, transcript: null }), "shop");
  assert.equal(await titleOf(home, { ...row, title: "My name" }), "shop: My name");
  assert.equal(await titleOf(home, { ...row, title: "Use db://me:hunt…" }), "shop: Use …");
  assert.equal(phoneBody(row).body, "It has ended its turn.");
  assert.equal(phoneBody(dialog).body, "It needs your permission for a step.");
  assert.doesNotMatch(JSON.stringify(phoneBurst([row, dialog])), /secret/i);
});

Deno.test("a stored card stays off the phone where output is off, or may be", async () => {
  const files = [
    [".config/plain-speak/config.json", { output: "off" }],
    [`project/${PROJECT_FILE}`, { output: "off" }],
    [`project/${PROJECT_FILE}`, '{ "output": "off" oops'],
  ];
  for (const file of files) {
    using home = tempHome();
    await addReply(home, { ...KEY, cwd: home.project, text: carded("The reply.", REFUNDS) });
    home.write(...file);
    const row = await phoneRow(home.env, await readRow(home.env, KEY));
    assert.deepEqual([phoneTitle(row), phoneBody(row).body], ["project", "It has ended its turn."]);
    assert.doesNotMatch(phoneBurst([row, row]).body, /refunds/i);
  }
});

Deno.test("a secret in any part of a card stays off the phone", async () => {
  using home = tempHome();
  const secrets = [
    "The password is `hunter`",
    "Use sk-proj-hunterQ7xZp2LmV9cR4tKb8WnY3",
    "Set KEY=hunter9f8a7c6e5d4b3a21",
    `${"Long ".repeat(10)}postgres://me:hunter2hunter2hunter2@db/shop`,
  ];
  for (const secret of secrets) {
    const row = await rowWith(home, {
      latest: secret,
      tldr: secret,
      action: `Make a decision — ${secret}`,
      questions: `1. ${secret}?\n   - A. ${secret}\n   - B. No`,
    });
    const sent = [await titleOf(home, row), phoneBody(row), phoneBurst([row, row])];
    assert.doesNotMatch(JSON.stringify(sent), /hunter/);
  }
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
