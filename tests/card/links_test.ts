import assert from "node:assert/strict";
import { resultOf } from "./support.ts";

const A = "https://a.example";

for (
  const [reply, ...bullets] of [
    [
      `I added a page. Visiting ${A}/admin/reset wipes every account`,
      `I added a page. Visiting ${A}/admin/reset wipes every account`,
    ],
    [`It pointed to ${A}/1. **Don’t click that.**`, `It pointed to ${A}/1. **Don’t click that.**`],
    [`Never use it, e.g. ${A}/1\r\nfrom home.`, `Never use it, e.g. ${A}/1 from home.`],
    [
      `Do not open these:\n- ${A}/1\n- ${A}/2`,
      `Do not open these: ${A}/1`,
      `Do not open these: ${A}/2`,
    ],
    [`Do not open these:\n- Old. See ${A}/1`, `Do not open these: Old. See ${A}/1`],
    [`Never these:\n- safe:\n  - x\n- ${A}/1`, `Never these: ${A}/1`],
    [`## Never open\n- ${A}/1`, `Never open: ${A}/1`],
    [`## Summary\nThe preview is up at ${A}/1`, `The preview is up at ${A}/1`],
    [`- Dangerous\n  - ${A}/1\n    - wipes it`, `Dangerous: ${A}/1 wipes it`],
    [`Mind this.\n\n${A}/1\n\nIt wipes all. Really.`, `Mind this. ${A}/1 It wipes all. Really.`],
    [`Never run:\n\`\`\`\nx\n\`\`\`\nThe preview is ${A}/1`, `The preview is ${A}/1`],
    ...[
      `Never let Dr. Lee open ${A}/1`,
      `~~It is up. Use ${A}/1 now.~~`,
      `See ${A}/1. It wipes ${"every account and ".repeat(6)}more.`,
      `Commit 4f9a8b7c6d5e4f3a2b1c9d8e is at ${A}/1, with a password form.`,
    ].map((whole) => [whole, whole]),
    [`Log in at ${A}/1. Password: Tr0ub4dor`],
    [`Open ${A}/1 and paste sk-proj-Zk3Qp9Lm2Xw8Rt5Vb7NcZk3Q.`],
    [`Open ${A}/1 or localhost:8888/?t=4f9a8b7c6d5e4f3a2b1c`],
    [`Done. This one wipes it:\n\n${A}/1`, `Done. This one wipes it: ${A}/1`],
    [`Done. \`rm\` runs at [v1. Beta](${A}/1)`, `Done. \`rm\` runs at [v1. Beta](${A}/1)`],
    [`完了。${A}/preview请查看。`, `完了。<${A}/preview>请查看。`],
    [`[項目](${A}/wiki/日本)です`, `[項目](${A}/wiki/日本)です`],
    [`Avoid [x][] and [Y]\n\n[x]: ${A}/x\n[y]: ${A}/y`, `Avoid [x](${A}/x) and [Y](${A}/y)`],
    [`- ${A}/1\n- Again ${A}/1\n- ${A}/2\n- ${A}/3\n- ${A}/4`, `${A}/1`, `${A}/2`, `${A}/3`],
    [`> see ${A}/1\n\n| a | ${A}/2 |\n|-|-|`, `see ${A}/1`, `a; ${A}/2`],
    [
      `Previews:\n\n| Site | Link | Note |\n|:--|---|--:|\n| Shop | ${A}/1 | |\n| Blog | [it](${A}/2) | a \\| b |`,
      `Previews: Site: Shop; Link: ${A}/1`,
      `Previews: Site: Blog; Link: [it](${A}/2); Note: a | b`,
    ],
    [`Site | Link\n--- | ---\nShop | ${A}/1`, `Site: Shop; Link: ${A}/1`],
    [`Run ls | wc, then open ${A}/1`, `Run ls | wc, then open ${A}/1`],
    [`![x][i] ![y](${A}/y.png) <img src="${A}/i.png">\n\n[i]: ${A}/i.png\n[unused]: ${A}/u`],
    [`A \`span over\n${A}/1\` lines\n\n    ${A}/2\n\n> \`\`\`\n> ${A}/3`],
    [`Open ${A}/1 with \`postgres://me:hunter2@db\`.`],
    [`[${A}?token=1](${A}/1)`],
    ["[mail](mailto:a@b.example) [run](javascript:alert(1)) the omniscio: scheme"],
    [`${"word ".repeat(2000)}[far](${A}/far)`],
  ]
) {
  Deno.test(`links: ${JSON.stringify(reply.slice(-90))}`, () => {
    const { card } = resultOf({ reply, response: "None" });
    assert.equal(card.response, bullets.map((bullet) => `- ${bullet}`).join("\n"));
  });
}

Deno.test("a link in a question or in the action is on the card already", () => {
  const parts = {
    reply: `${A}/1 ${A}/2`,
    action: `Review the doc: ${A}/1`,
    questions: `1. Is [it](${A}/2) right?`,
  };
  assert.deepEqual(resultOf(parts).touches, []);
});

Deno.test("a reference link on a card becomes an inline link, wherever it is defined", () => {
  const questions = "1. Is [the draft][D] right?\n   - A. Yes, as in [docs]\n   - B. `[docs]` [x]";
  const definitions = `[d]: ${A}/draft "Draft"\n[Docs]: <${A}/a(b)>`;
  for (
    const parts of [
      { questions: `${questions}\n\n${definitions}` },
      { questions, reply: `It is written.\n\n${definitions}` },
    ]
  ) {
    const [{ text, options }] = resultOf(parts).card.questions;
    assert.deepEqual([text, ...options.map((option) => option.text)], [
      `Is [the draft](${A}/draft) right?`,
      `Yes, as in [docs](<${A}/a(b)>)`,
      "`[docs]` [x]",
    ]);
  }
  const secret = { questions: "1. Open [it][1]?", reply: `Done.\n\n[1]: ${A}/?password=hunter` };
  assert.equal(resultOf(secret).card.questions[0].text, "Open [it][1]?");
});

Deno.test("definitions under a card still serve the reply and its closing question", () => {
  const definition = `[o]: ${A}/old`;
  const reply = "Shall I delete the [old ones][o]?";
  const result = resultOf({ reply, action: "Archive", response: `- Done.\n\n${definition}\n` });
  assert.deepEqual([result.reply, result.card.response, result.card.notes], [
    `${reply}\n\n${definition}`,
    "- Done.",
    [`Shall I delete the [old ones](${A}/old)?`],
  ]);
});

Deno.test("many references to a long URL cannot make a card huge", () => {
  const response = `${"[a] ".repeat(50_000)}\n\n[a]: ${A}/${"page/".repeat(100)}`;
  assert.ok(resultOf({ response }).card.response.length < 2 * response.length);
});

Deno.test("a link is not added inside an unclosed fence", () => {
  assert.equal(resultOf({ reply: A, response: "```\nx" }).card.response, `- ${A}\n\n\`\`\`\nx`);
});

const carried = (reply) => resultOf({ reply, response: "None" }).card.response;

Deno.test("an address whose path is a secret is not carried", () => {
  const secret = "Zk3Qp9Lm2Xw8Rt5Vb7Nc";
  for (
    const url of [
      "https://hooks.slack.com/services/T000/B000/XXXXSECRET",
      "https://discord.com/api/webhooks/123/abc",
      "https://api.telegram.org/bot123:ABC/sendMessage",
      "https://acme.webhook.office.com/webhookb2/1a/IncomingWebhook/2b",
      "https://hooks.zapier.com/hooks/catch/123/abc/",
      `https://api.netlify.com/build_hooks/${secret}`,
      `${A}/webhooks/42/${secret}`,
      `${A}/reset-password/${secret}`,
      `${A}/invite/${secret}`,
      `${A}/a;jsessionid=${secret}`,
      `https://${secret}@o1.ingest.sentry.io/2`,
      `${A}/?to=https%3A%2F%2Fhooks.slack.com%2Fservices%2FT0%2FB0%2FX`,
    ]
  ) assert.equal(carried(`I post to ${url} and [there](${url}).`), "", url);
  for (
    const url of [
      "https://api.slack.com/messaging/webhooks",
      `https://dashboard.stripe.com/webhooks/we_${secret}`,
      `https://docs.google.com/document/d/${secret}/edit`,
      `${A}/o/webhooks/commit/${"7c41e9b0".repeat(5)}`,
      `${A}/hooks/how-to-use-them-in-2026`,
    ]
  ) assert.equal(carried(`See ${url}.`), `- See ${url}.`);
});

Deno.test("a query is judged by the shape of its values", () => {
  for (
    const query of [
      "?code=4f9a8b7c6d5e4f3a2b1c",
      "?otp=482917",
      "?a=1&x=Zk3Qp9Lm2Xw8Rt5V",
      "?s=123e4567-e89b-12d3-a456-426614174000",
      "#t=dGhpcy1pc19h-c2VjcmV0%3D",
      "?q=xkqzjvbwplmnrtsd",
      "?n=8302749182736450917",
      "?next=%2Fin%3Fc%3D4f9a8b7c6d5e4f3a2b1c",
      "?password=hunter",
      ...["日本", "a|b", "a\\_b"].map((value) => `?q=${value}&code=4f9a8b7c6d5e4f3a2b1c`),
    ]
  ) assert.equal(carried(`${A}/${query}`), "", query);
  for (
    const query of [
      "?code=fr",
      "?key=pricing&page=2",
      "?v=dQw4w9WgXcQ",
      "?from=2026-01-01T10:00:00Z&to=1767225600000",
      "?utm_campaign=spring-sale-2026&sort=lastModifiedDate",
      "?q=%E6%97%A5%E6%9C%AC%E8%AA%9E%E3%81%AE%E6%A4%9C%E7%B4%A2",
      "#issuecomment-1234567890",
    ]
  ) assert.equal(carried(`${A}/${query}`), `- ${A}/${query}`, query);
});
