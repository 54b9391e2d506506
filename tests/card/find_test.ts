import assert from "node:assert/strict";
import { scanLines } from "../../src/card/lines.ts";
import { MAX_REPLY_BYTES, processReply } from "../../src/card/process.ts";
import { message, REPLY, resultOf, sections, TLDR } from "./support.ts";

const marked = (card) => processReply(`${REPLY}\n\n[[PLAIN_SPEAK]]\n${card}`);

Deno.test("lines know their place in the source, whatever ends them", () => {
  const source = "\ufeffa\r\n> b\r```\nc";
  const lines = scanLines(source);
  assert.deepEqual(lines.map(({ start, end }) => source.slice(start, end)), [
    "a",
    "> b",
    "```",
    "c",
  ]);
  assert.deepEqual(lines.map(({ code }) => code), [false, false, true, true]);
  assert.deepEqual(lines.map(({ quoted }) => quoted), [false, true, false, false]);
});

Deno.test("a title is read in every form", () => {
  for (
    const title of [
      "# tldr\n",
      "#### TL;DR:\n",
      "## **TLDR** ##\n",
      "## TLDR: ",
      "**TLDR**\n",
      "**TLDR**: ",
      "**TLDR** ",
      "__tl;dr:__ ",
      "**TLDR** — ",
      "TLDR\n----\n",
    ]
  ) {
    assert.equal(marked(`${title}${TLDR}\n## Response\n- x`).card?.tldr, TLDR, title);
  }
});

Deno.test("bold words in a section open no other", () => {
  const response = "**Response** times fell.\n- **Latest:** the June figures";
  assert.equal(resultOf({ response }).card.response, response);
});

Deno.test("the first section sets the level at which a heading is a stray", () => {
  assert.equal(marked("# TLDR\nx\n# Response\n## Cost\n- y").card.response, "## Cost\n- y");
  assert.equal(marked("### TLDR\nx\n### Response\n- y\n### Cost\nz").reason, "invalid-card");
  assert.equal(marked("**TLDR:** x\n**Response:** y\n\nPlan\n====\nz").reason, "invalid-card");
});

Deno.test("a rule between sections is in none of them", () => {
  const { card, reply } = marked(`## TLDR\n${TLDR}\n---\n## Response\n- y\n\n---\n`);
  assert.deepEqual([card.tldr, card.response, reply], [TLDR, "- y", REPLY]);
});

Deno.test("a valid card wins over a later invalid one, whose text stays", () => {
  const { card, reply } = processReply(`${message()}\n[[PLAIN_SPEAK]]\n## Response\n- late`);
  assert.deepEqual([card.tldr, reply], [TLDR, `${REPLY}\n\n## Response\n- late`]);
});

Deno.test("a marker without a card stops the search for an unmarked one", () => {
  const { reason, reply } = processReply(`${REPLY}\n${sections()}\n\n[[PLAIN_SPEAK]]\n`);
  assert.deepEqual([reason, reply], ["invalid-card", `${REPLY}\n${sections()}`]);
});

Deno.test("a TLDR that is only a nothing-word makes no card", () => {
  assert.equal(resultOf({ tldr: "N/A" }).reason, "invalid-card");
});

Deno.test("skip and final markers never stay in the reply, and a card wins over the skip line", () => {
  const result = processReply(`[[PLAIN_SPEAK_FINAL]]\n\n${message()}\n\n[[PLAIN_SPEAK_SKIP]]`);
  assert.deepEqual([result.reason, result.reply], ["marked", REPLY]);
  assert.equal(processReply("Draft.\n[[OMNISCIO_FINAL]]\nAnswer.\n").reply, "Draft.\nAnswer.\n");
  assert.equal(processReply("\x1b[1m[[PLAIN_\0SPEAK_SKIP]]").reason, "declined");
});

Deno.test("a card is not looked for in indented code, an unclosed fence or a fence in a list", () => {
  const card = `[[PLAIN_SPEAK]]\n${sections()}`;
  const bodies = [
    card.replace(/^/gm, "    "),
    `\`\`\`\n${card}`,
    `1. \`\`\`\n${card.replace(/^/gm, "   ")}`,
  ];
  for (const text of bodies.map((body) => `${REPLY}\n\n${body}`)) {
    assert.deepEqual([processReply(text).reason, processReply(text).reply], ["no-card", text]);
  }
});

Deno.test("a fence left open in a list item ends with the item", () => {
  assert.equal(resultOf({ reply: "- run\n  ```\n  make" }).reason, "marked");
});

Deno.test("unmarked sections must be level two, and the very tail", () => {
  assert.equal(processReply(`${REPLY}\n\n${sections()}\n\n---\n`).reason, "unmarked");
  for (
    const tail of [
      sections().replaceAll("##", "###"),
      `${sections()}\n### More\nx`,
      `${sections()}\n\n---\n\nPS`,
      `${sections()}\n## TLDR\nx`,
    ]
  ) {
    assert.equal(processReply(`${REPLY}\n\n${tail}`).reason, "no-card", tail);
  }
});

Deno.test("the pipeline's line stays in the reply when it follows the card", () => {
  const line = "[DEV-PIPELINE | phase: build]";
  assert.equal(processReply(`${message()}\n${line}`).reply, `${REPLY}\n\n${line}`);
});

Deno.test("the size limit is in bytes", () => {
  assert.equal(processReply("a".repeat(MAX_REPLY_BYTES)).reason, "short");
  const text = "é".repeat(MAX_REPLY_BYTES / 2 + 1);
  const { reason, reply, repair } = processReply(text);
  assert.deepEqual([reason, reply === text, repair], ["too-large", true, null]);
});

Deno.test("a near-miss title is read as its section", () => {
  const parts = { action: "Answer questions", questions: "1. Which?\n   - A. x\n   - B. y" };
  for (
    const [title, miss] of [
      ["## Recommended Action", "## Recommended Actions"],
      ["## Recommended Action", "**Recommended next steps:**"],
      ["## Recommended Action", "## 3. Next Action"],
      ["## Questions", "### Open Questions"],
      ["## Questions", "## Question (1)"],
      ["## Response", "## Responses"],
      ["## TLDR", "## TL DR"],
    ]
  ) assert.deepEqual(processReply(message(parts).replace(title, miss)).card, resultOf(parts).card);
});

Deno.test("a title that may be a missing section's makes the card invalid, and the reply whole", () => {
  for (
    const text of [
      message().replace("Recommended Action", "What to do"),
      message().replace("## Recommended Action\n", "Do this: "),
      message().replace("## Response", "### Details"),
      message().replace("Latest", "Goal"),
      message({ questions: "1. ¿Borrar?" }).replace("## Questions", "## Preguntas"),
      `${REPLY}\n[[PLAIN_SPEAK]]\n**Latest:** x\n**TLDR:** y\n**Acción:** Wait\n**Response:** z`,
    ]
  ) {
    const { reason, repair, reply } = processReply(text);
    assert.deepEqual([reason, repair], ["invalid-card", "missing-card"]);
    assert.equal(reply, text.replace("[[PLAIN_SPEAK]]\n", ""));
  }
});

Deno.test("a rule or a stray heading does not cut a card short", () => {
  const ruled = resultOf({ response: "- a\n---\nb", questions: "1. One?\n\n***\n\n2. Two?" });
  assert.deepEqual([ruled.card.response, ruled.card.questions.length], ["- a\n\nb", 2]);
  for (const questions of ["", "1. Which?"]) {
    const result = resultOf({ response: "- a\n## Cost\nTen euros.", questions });
    assert.deepEqual([result.card.notes, result.reply], [["## Cost\nTen euros."], REPLY]);
  }
});

Deno.test("an answer under its card is the reply", () => {
  const answer = `## The plan\n\n${"Move the posts. ".repeat(40).trim()}`;
  assert.equal(
    processReply(`${message({ reply: "Sure." })}\n\n${answer}`).reply,
    `Sure.\n\n${answer}`,
  );
});

Deno.test("the compact form is a card without its marker too", () => {
  const compact = sections().replace(/## (.*)\n/g, "**$1:** ");
  const { reason, card, reply } = processReply(`${REPLY}\n\n${compact}`);
  assert.deepEqual([reason, card, reply], ["unmarked", resultOf().card, REPLY]);
});

Deno.test("a compact card whose title is lost in another line is asked for again", () => {
  const whole = "[[PLAIN_SPEAK]]\n**Latest:** Fix it\n**TLDR:** It is fixed\n" +
    "**Recommended Action:** Push to remote\n**Response:**\n- The key leaked.";
  const reasonOf = (card) => processReply(`${"word ".repeat(20)}\n\n${card}`).reason;
  assert.equal(reasonOf(whole), "marked");
  for (
    const [written, slip] of [
      ["**Response:**", "Response:"],
      ["**Response:**\n", ""],
      ["\n**Recommended", " **Recommended"],
      ["**Latest:**", "- **Latest:**"],
      ["**Latest:**", "Latest:"],
    ]
  ) assert.equal(reasonOf(whole.replace(written, slip)), "invalid-card", slip);
});
