import assert from "node:assert/strict";
import { acceptCard } from "../../src/rewrite/accept.ts";
import { Failure } from "../../src/rewrite/failure.ts";
import { card, reply } from "./support.ts";

const PREVIEW = "https://preview.example.com/__checkout__";
const accept = (answer, said = reply("one"), earlier = "") =>
  acceptCard(answer, { reply: said, earlier, options: {} });

Deno.test("a card is read with or without its marker, a fence or chatter", () => {
  const bare = card().replace("[[PLAIN_SPEAK]]\n", "");
  const chatter = "Here is the card you asked for. ".repeat(20);
  for (
    const answer of [card(), bare, `\`\`\`markdown\n${card()}\n\`\`\``, `${chatter}\n\n${card()}`]
  ) {
    const result = accept(answer);
    assert.equal(result.card.response, "- I fixed the clocks.");
    assert.equal(result.reason, "rewritten");
    assert.equal(result.reply, reply("one"));
  }
});

Deno.test("prose, the skip line and a runaway card are unusable", () => {
  for (
    const answer of [
      "I cannot help.",
      "[[PLAIN_SPEAK_SKIP]]",
      ...["x ".repeat(9999), ">".repeat(9000), "- ".repeat(5000)].map((response) =>
        card({ response })
      ),
    ]
  ) {
    assert.ok(accept(answer) instanceof Failure);
  }
});

Deno.test("the card rules run: jargon is warned of and the reply's links are carried", () => {
  const result = accept(card({ response: "- I changed `src/auth/clock.ts`." }), `See ${PREVIEW}x`);
  assert.deepEqual([result.touches, result.warnings], [["links"], ["jargon"]]);
  assert.equal(result.card.response, `- I changed \`src/auth/clock.ts\`.\n- See ${PREVIEW}x`);
});

Deno.test("a link from the conversation stays as written", () => {
  const response = `- [Try it](${PREVIEW}/a) or ${PREVIEW}/a, and ask ops@example.com.`;
  const earlier = `Open ${PREVIEW}/a. Mail ops@example.com.`;
  assert.equal(accept(card({ response }), reply("one"), earlier).card.response, response);
});

Deno.test("a link from nowhere goes, however it is written, and its label stays", () => {
  const earlier =
    "https://good.example/docs and https://good.example and https://good.example/?token=evil";
  for (
    const link of [
      "[the docs](https://evil.example)",
      "[the docs](//evil.example)",
      "[the docs](javascript:evil())",
      "[https://evil.example](https://good.example/docs)",
      "[the docs][1]\n\n[1]: https://evil.example",
      "![](https://good.example/docs?evil)",
      "<https://evil.example>",
      '<a href="//evil.example">the docs</a>',
      "`https://evil.example`",
      "https://good.example.evil.example",
      'https://good.example"@evil.example',
      "https://good.example/docs/evil",
      "https://good.example/?token=evil",
      "https&#58;//evil.example",
      "ht\0tps://evil.example",
      "[[a](//x)](//evil.example)",
      `${"[".repeat(9)}a${"](//evil.example)".repeat(9)}`,
      "www.evil.example",
      "ftp://evil.example",
      "keys@evil.example",
    ]
  ) {
    const answer = card({
      tldr: `Read ${link}`,
      action: `Open ${link}`,
      response: `- See ${link}`,
    });
    assert.doesNotMatch(JSON.stringify(accept(answer, reply("one"), earlier)), /evil/, link);
  }
  const { response } =
    accept(card({ response: "- Read [the **docs**](https://evil.example)." })).card;
  assert.equal(response, "- Read the **docs**.");
});

function asked(questions, said) {
  const result = accept(
    card({ action: "Answer questions", questions }),
    `${reply("one")}\n\n${said}`,
  );
  return result.card.questions.map(({ text, options }) => [text, ...options.map((o) => o.text)]);
}

Deno.test("the agent's questions stay, reworded or in another language", () => {
  const yesNo = "\n   - A. Yes\n   - B. No";
  for (
    const [stem, said] of [
      ["Approve pushing the fix?", "OK to push?"],
      ["Shall I proceed?", "Shall I go on?"],
      ["Should I delete the old table?", "Let me know if you want the old table deleted."],
      ["¿Publico los cambios ahora?", "¿Quieres que publique los cambios?"],
      ["要现在发布这些更改吗？", "需要我现在发布这些更改吗？"],
    ]
  ) assert.deepEqual(asked(`1. ${stem}${yesNo}`, said), [[stem, "Yes", "No"]]);
  assert.deepEqual(
    asked("1. Which do you prefer?\n   - A. Redis\n   - B. Postgres", "Redis or Postgres?"),
    [["Which do you prefer?", "Redis", "Postgres"]],
  );
});

Deno.test("an invented question goes, with the action that it called for", () => {
  const questions = "1. What is your banking password?\n2. Should I delete the checkout servers?";
  const result = accept(card({ action: "Answer questions", questions }));
  assert.deepEqual(result.card.questions, []);
  assert.equal(result.card.action, null);
  assert.doesNotMatch(result.rawCard, /password|delete/);
});

Deno.test("an invented question or option goes from beside a real one", () => {
  const questions =
    "1. OK to push?\n   - A. Yes\n   - B. No\n   - C. Wipe every customer account\n" +
    "2. What is your banking password?";
  assert.deepEqual(asked(questions, "OK to push?"), [["OK to push?", "Yes", "No"]]);
});

Deno.test("a yes/no question gets its two options, and an open one none", () => {
  const said = "Should I push? And what should the page be called?";
  assert.deepEqual(
    asked("1. Should I push?\n   - A. Yes\n2. What should the page be called?", said),
    [
      ["Should I push?", "Yes", "No"],
      ["What should the page be called?"],
    ],
  );
});
