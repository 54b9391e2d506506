import assert from "node:assert/strict";
import { judgeAnswer } from "../../src/turn/join.ts";
import { message, REPLY, sections, TLDR } from "../card/support.ts";

const CARD = `[[PLAIN_SPEAK]]\n${sections()}`;
const LONG = "The queue held many stale jobs. ".repeat(8).trim();

function judge(answer, firstReply = REPLY) {
  return judgeAnswer({ firstReply, answer, usedTool: false });
}

Deno.test("a card is attached to the first reply, and its lead-in kept", () => {
  const { kind, result, repairReply } = judge(`Here it is:\n\n${CARD}`);
  assert.deepEqual(
    [
      kind,
      result.outcome,
      result.reason,
      result.reply,
      result.card.tldr,
      result.rawCard,
      repairReply,
    ],
    ["card", "applied", "repaired", REPLY, TLDR, sections(), "Here it is:"],
  );
});

Deno.test("a bare unmarked card is an answer", () => {
  assert.equal(judge(`## Latest\nx\n## TLDR\n${TLDR}\n## Response\n- y`).result.card.tldr, TLDR);
});

Deno.test("the same reply again is no new content, however it is wrapped", () => {
  const first = `${REPLY}\n\n${LONG}`;
  for (
    const again of [
      first,
      first.replaceAll("held ", "held\n"),
      first.replaceAll("stale", "**stale**"),
    ]
  ) {
    const { kind, result, repairReply } = judge(`${again}\n\n${CARD}`, first);
    assert.deepEqual([kind, result.reply, repairReply], ["card", first, ""]);
  }
});

Deno.test("the card gets the first reply's links and gate", () => {
  const { result } = judge(
    `See https://b.example\n${CARD}`,
    "## 🔨 🟡 Build Complete\nhttps://a.example",
  );
  assert.deepEqual(result.gate, { phase: "build", status: "yellow" });
  assert.deepEqual(result.touches, ["links", "gate-glyphs"]);
  assert.equal(
    result.card.response,
    "- Repeats are harmless.\n- 🔨 🟡 Build Complete: https://a.example",
  );
});

Deno.test("the card replaces one that lacked its questions", () => {
  const action = "Answer questions";
  const answer = message({ reply: "", action, questions: "1. Push?\n   - A. Yes\n   - B. No" });
  const { result } = judge(answer, message({ action }));
  assert.deepEqual([result.reply, result.card.questions.length, result.repair], [REPLY, 1, null]);
});

Deno.test("the skip line declines", () => {
  assert.deepEqual(judge("As you asked.\n[[PLAIN_SPEAK_SKIP]]"), {
    kind: "declined",
    repairReply: "As you asked.",
  });
});

Deno.test("a tool call, or over 200 new characters, is new content", () => {
  assert.equal(
    judgeAnswer({ firstReply: REPLY, answer: CARD, usedTool: true }).kind,
    "new-content",
  );
  assert.equal(judge(`${"x".repeat(200)}\n${CARD}`).kind, "card");
  for (
    const answer of [
      `${"x".repeat(201)}\n${CARD}`,
      `${LONG}\n[[PLAIN_SPEAK_SKIP]]`,
      `${CARD}\n## More\n${LONG}`,
    ]
  ) {
    assert.deepEqual(judge(answer), { kind: "new-content" });
  }
});

Deno.test("anything else is nothing, and its text is kept", () => {
  assert.deepEqual(judge(""), { kind: "nothing", repairReply: "" });
  assert.deepEqual(judge("No."), { kind: "nothing", repairReply: "No." });
  const malformed = `## Response\n${LONG}`;
  assert.deepEqual(judge(`[[PLAIN_SPEAK]]\n${malformed}`), {
    kind: "nothing",
    repairReply: malformed,
  });
});

const DELETE = "Should I delete the production database?";
const asking = (questions, more) => message({ action: "Answer questions", questions, ...more });

Deno.test("a card with no question does not replace one that has a question", () => {
  const answer = message({ reply: "", action: "Archive", response: "- It is backed up." });
  assert.deepEqual(judge(answer, asking(DELETE)), {
    kind: "nothing",
    repairReply: "- It is backed up.",
  });
  assert.equal(judge(answer, asking("")).result.card.action.id, "archive");
});

Deno.test("a question that the repair leaves out stays, and one that it rewords is not doubled", () => {
  const first = asking(`1. ${DELETE}\n2. Should I email the customers?`);
  const answer = asking("1. Email the customers now?\n   - A. Yes\n   - B. No", { reply: "" });
  assert.deepEqual(judge(answer, first).result.card.questions.map(({ text }) => text), [
    "Email the customers now?",
    DELETE,
  ]);
});

Deno.test("a repair keeps the links that stood only in the first card", () => {
  const first = asking(DELETE, { response: "- [Preview](https://a.example/p)" });
  const { result } = judge(asking(`1. ${DELETE}\n   - A. Yes\n   - B. No`, { reply: "" }), first);
  assert.equal(result.card.response, "- Repeats are harmless.\n- [Preview](https://a.example/p)");
});

Deno.test("the words of a card that a repair replaces stay readable", () => {
  const first = asking(`1. ${DELETE}`, {
    response: "- Repeats are harmless.\n- It has no backup.",
  });
  const { result } = judge(asking("1. Delete it?\n   - A. Yes\n   - B. No", { reply: "" }), first);
  assert.deepEqual(result.card.notes, [
    `From the agent's first card:\n- It has no backup.\n- ${DELETE}`,
  ]);
});
