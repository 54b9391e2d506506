import assert from "node:assert/strict";
import { alertContent } from "../../src/alerts/content.ts";
import { alertTitle, combinedText, desktopText, phoneBody } from "../../src/alerts/wording.ts";
import { dialogContent } from "../../src/turn/dialog.ts";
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

async function rowWith(home, fields) {
  await addReply(home, { ...KEY, text: carded("The long reply.", { ...REFUNDS, ...fields }) });
  return await readRow(home.env, KEY);
}

function withRequest(row, status, fields) {
  const request = { ...dialogContent({ kind: status }), id: "r", hasContent: true, ...fields };
  return { ...row, status, request, summary: request.summary, action: null, questions: [] };
}

/** Every text that a row can put on the desktop or the phone. */
async function alertsOf(home, row) {
  const content = await alertContent(home.env, row);
  const { body: phone, isComplete } = phoneBody(content);
  const [title, desktop] = [alertTitle(content), desktopText([content]).body];
  return { title, desktop, phone, isComplete, combined: combinedText([content, content]).body };
}

Deno.test("an alert has the title, the TLDR, and the question or the action", async () => {
  using home = tempHome();
  assert.deepEqual(await alertsOf(home, await rowWith(home)), {
    title: "shop: Wanted refunds",
    desktop: "Refunds are ready\nSend them?",
    phone: "Refunds are ready\n1. Send them?\nA. Yes (recommended)\nB. No",
    isComplete: true,
    combined: "shop: Refunds are ready\nshop: Refunds are ready",
  });
  const acting = await rowWith(home, { action: "Commit locally", questions: "" });
  const { desktop, phone } = await alertsOf(home, acting);
  for (const body of [desktop, phone]) assert.equal(body, "Refunds are ready\nCommit locally");
});

Deno.test("no alert has a prompt, and only the desktop has a line of the reply", async () => {
  using home = tempHome();
  await addSession(home, { ...KEY, turns: [{ prompt: "Private prompt", steps: ["My reply"] }] });
  const row = await readRow(home.env, KEY);
  const { title, desktop, phone, combined } = await alertsOf(home, row);
  assert.deepEqual([title, phone], ["shop", "It has ended its turn."]);
  assert.equal(desktop, "It has ended its turn.\nMy reply");
  assert.doesNotMatch(combined, /reply/);
  const titleWith = async (fields) => (await alertsOf(home, { ...row, ...fields })).title;
  assert.equal(await titleWith({ title: "private pro..." }), "shop");
  assert.equal(await titleWith({ title: "prompt" }), "shop");
  assert.equal(await titleWith({ transcript: null }), "shop");
  assert.equal(await titleWith({ title: "My name" }), "shop: My name");
  assert.equal(await titleWith({ title: "Use db://me:hunt…" }), "shop: Use …");
});

Deno.test("no alert has a command, diff, plan or error; the desktop has a description", async () => {
  using home = tempHome();
  const row = await rowWith(home);
  const hidden = { summary: "hidden", detail: "hidden", path: "hidden", otherInput: "hidden" };
  const permission = "It needs your permission for a step.";
  for (
    const [status, fields, sentence, description] of [
      ["permission", {}, permission],
      ["permission", { description: "Run hidden now" }, permission],
      ["permission", { description: "Publish it" }, permission, "Publish it"],
      ["permission", { kind: "plan" }, "It has a plan for you to approve."],
      ["error", { kind: "stopped", advice: "Add credit." }, "Add credit."],
    ]
  ) {
    const alerts = await alertsOf(home, withRequest(row, status, { ...hidden, ...fields }));
    assert.equal(alerts.phone, sentence);
    assert.equal(alerts.desktop, description ? `${sentence}\n${description}` : sentence);
    assert.doesNotMatch(JSON.stringify(alerts), /hidden/);
  }
});

Deno.test("a question dialog's questions and options reach the phone as a card's do", async () => {
  using home = tempHome();
  const options = [{ key: "A", text: "Red", description: "hidden" }, { key: "B", text: "Blue" }];
  const questions = [{ number: 1, text: "Which colour?", options }];
  const row = withRequest(await rowWith(home), "question", { questions });
  const { desktop, phone, isComplete } = await alertsOf(home, row);
  assert.equal(desktop, "It has a question for you.\nWhich colour?");
  assert.equal(
    phone,
    "It has a question for you.\n1. Which colour?\nA. Red\nB. Blue\n" +
      "The inbox says more about each option.",
  );
  assert.ok(isComplete);
});

Deno.test("where output is off, or may be, an alert has the folder and a fixed sentence", async () => {
  const files = [
    [".config/plain-speak/config.json", { output: "off" }],
    [`project/${PROJECT_FILE}`, { output: "off" }],
    [`project/${PROJECT_FILE}`, '{ "output": "off" oops'],
  ];
  for (const file of files) {
    using home = tempHome();
    await addReply(home, { ...KEY, cwd: home.project, text: carded("The reply.", REFUNDS) });
    const row = await readRow(home.env, KEY);
    home.write(...file);
    for (
      const [shown, sentence] of [
        [row, "It has ended its turn."],
        [withRequest(row, "question", { description: "Refunds" }), "It has a question for you."],
      ]
    ) {
      const { title, desktop, phone } = await alertsOf(home, shown);
      assert.deepEqual([title, desktop, phone], ["project", sentence, sentence]);
    }
  }
});

Deno.test("a secret in any part of a card, a dialog or a reply is in no alert", async () => {
  using home = tempHome();
  const secrets = [
    "Database password: hunter",
    "Use sk-proj-hunterQ7xZp2LmV9cR4tKb8WnY3",
    "Open https://shop.example/reset-password/hunter",
    `${"Long ".repeat(10)}postgres://me:hunter2hunter2hunter2@db/shop`,
  ];
  for (const secret of secrets) {
    const card = await rowWith(home, {
      latest: secret,
      tldr: secret,
      action: `Make a decision — ${secret}`,
      questions: `1. ${secret}?\n   - A. ${secret}\n   - B. No`,
    });
    const dialog = withRequest(card, "question", {
      description: secret,
      questions: card.questions,
    });
    await addReply(home, { ...KEY, text: secret });
    for (const row of [card, dialog, await readRow(home.env, KEY)]) {
      assert.doesNotMatch(JSON.stringify(await alertsOf(home, row)), /hunter/);
    }
  }
});

Deno.test("a card that is cut, or has a password left out, is not complete", async () => {
  using home = tempHome();
  const long = "語".repeat(450);
  const cards = [
    { questions: `1. ${long}?\n   - A. ${long}\n   - B. ${long}` },
    { tldr: long + long, action: `Make a decision — ${long}${long}`, questions: `1. ${long}?` },
    { questions: `1. Go?\n   - A. ${"Yes, and ".repeat(70)}delete it all\n   - B. No` },
    { questions: "1. Use postgres://me:hunter2@db/shop?\n   - A. Yes\n   - B. No" },
  ];
  for (const card of cards) {
    const { phone, isComplete } = await alertsOf(home, await rowWith(home, card));
    assert.equal(isComplete, false, phone);
    assert.ok(new TextEncoder().encode(phone).length < 2700);
  }
});
