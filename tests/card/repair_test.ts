import assert from "node:assert/strict";
import { processReply } from "../../src/card/process.ts";
import { REPLY, resultOf } from "./support.ts";

Deno.test("exemptions apply in order, and to an invalid card too", () => {
  const reasonOf = (text) => processReply(text, { skipPhrases: ["", "DOUBLE receipts"] }).reason;
  assert.equal(reasonOf(" \n"), "empty");
  assert.equal(reasonOf("## 🔨 🔴 Build Blocked\n[[PLAIN_SPEAK_SKIP]]"), "declined");
  assert.equal(reasonOf(`## 🔨 🔴 Build Blocked\n${REPLY}`), "gate-no-card");
  assert.equal(reasonOf("Double receipts."), "skip-phrase");
  assert.equal(reasonOf("Done.\n[[PLAIN_SPEAK]]\n## TLDR\nDone"), "short");
});

for (
  const [reason, text] of [
    [
      "terminal-signal",
      "The test suite is still running in the background, and I will let you know as soon as it has finished.",
    ],
    [
      "terminal-signal",
      "There is nothing for me to do right now, so I am standing by until you send the next task.",
    ],
    [
      "terminal-signal",
      "I am waiting for the deploy and the smoke tests to finish before I continue with the next step.",
    ],
    [
      "no-card",
      "The build failed twice and I am now waiting for the third attempt to finish, which should be soon.",
    ],
    [
      "no-card",
      "The login page is working now and the customers are able to sign in again without any trouble.",
    ],
    [
      "no-card",
      "The waiting room feature lets patients see their position in the queue and updates itself every ten seconds.",
    ],
    [
      "no-card",
      "No changes are needed in the parser because the existing code already handles empty input and edge cases.",
    ],
    [
      "no-card",
      "I am waiting for the deploy to finish in the background. Should I start on the docs meanwhile?",
    ],
  ]
) Deno.test(`${reason}: ${text}`, () => assert.equal(processReply(text).reason, reason));

Deno.test("only English yes/no questions without options need a repair", () => {
  const repairOf = (questions) => resultOf({ action: "Make a decision", questions }).repair;
  for (
    const stem of [
      "Do you want me to push?",
      "OK to push?",
      "Tests pass. Shall I merge it? It is safe.",
      "Also, push now?",
    ]
  ) {
    assert.equal(repairOf(`1. ${stem}`), "missing-questions", stem);
  }
  for (
    const stem of [
      "Can you send me the key?",
      "Should I use red or blue?",
      "¿Debo publicar?",
      "Is de pagina klaar?",
      "Should I push?\n2. What name?",
      "Anything else?",
    ]
  ) {
    assert.equal(repairOf(`1. ${stem}`), null, stem);
  }
  assert.equal(resultOf({ action: "Archive", questions: "1. Should I push?" }).repair, null);
});

Deno.test("warnings describe the card as it was written", () => {
  const warningsOf = (parts) => resultOf(parts, { scrubJargon: false }).warnings;
  assert.deepEqual(
    warningsOf({
      tldr: "The [new page](https://a.example/a/b/c/d/e/f/g/h/i) is live for snake_case_names now",
    }),
    [],
  );
  assert.deepEqual(warningsOf({ tldr: "I fixed the rounding in `src/tax.ts` today" }), [
    "tldr-formatted",
  ]);
  assert.deepEqual(warningsOf({ latest: "Asked me to continue with the work" }), [
    "latest-procedural",
  ]);
  assert.deepEqual(warningsOf({ latest: "Continued the move to the new payment provider" }), []);
  assert.deepEqual(warningsOf({ action: "None", response: "N/A" }), []);
  assert.deepEqual(processReply("[[PLAIN_SPEAK]]\n## TLDR\nx\n## Response\ny").warnings, [
    "tldr-length",
    "section-missing",
  ]);
});
