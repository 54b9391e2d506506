import assert from "node:assert/strict";
import * as fc from "fast-check";
import { REPAIR_REQUESTS, REPEAT_REQUEST } from "../../src/turn/wording.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { conversation } from "./conversation.ts";

const ASK = { ask: REPAIR_REQUESTS["missing-card"] };
const ESSAY = "A wholly different matter came up, and it needs a few more words. ".repeat(5);

function asked(options) {
  const talk = conversation(options);
  talk.prompt();
  assert.deepEqual(talk.stop(PLAIN), ASK);
  return talk;
}

Deno.test("the reply is recorded before the request, and the card joins it under the same id", () => {
  const talk = asked();
  assert.deepEqual(talk.outcomes(), ["in_flight no-card"]);
  assert.partialDeepStrictEqual([...talk.records.values()], [{ reply: PLAIN, pending: true }]);
  assert.deepEqual(talk.stop(`Here it is.\n\n${CARD}`), {});
  assert.deepEqual(talk.outcomes(), ["applied repaired"]);
  assert.partialDeepStrictEqual([...talk.records.values()], [
    {
      reply: PLAIN,
      pending: false,
      card: { tldr: TLDR },
      repairReply: "Here it is.",
      repair: null,
    },
  ]);
  assert.equal(talk.pending, null);
});

Deno.test("every other ending leaves the first reply as it was", () => {
  const endings = [
    [(talk) => talk.stop("[[PLAIN_SPEAK_SKIP]]"), ["skipped declined"]],
    [(talk) => talk.stop("Sorry."), ["failed unusable-answer"]],
    [(talk) => talk.stop(null), ["failed unusable-answer"]],
    [(talk) => talk.stop(PLAIN, { sentBack: true }), ["failed unusable-answer"]],
    [(talk) => talk.stop(ESSAY), ["skipped new-content", "skipped already-asked"]],
    [(talk) => talk.stop(CARD, { usedTool: true }), ["skipped new-content", "applied marked"]],
    [(talk) => talk.signal("interrupted"), ["cancelled interrupted"]],
    [(talk) => talk.signal("error"), ["failed host-error"]],
    [(talk) => talk.prompt("Next"), ["cancelled moved-on"]],
    [(talk) => (talk.now += 301_000, talk.prompt("Next")), ["failed orphaned"]],
  ];
  for (const [end, outcomes] of endings) {
    const talk = asked();
    assert.equal(end(talk).ask, undefined);
    assert.deepEqual(talk.outcomes(), outcomes);
    assert.partialDeepStrictEqual([...talk.records.values()][0], {
      reply: PLAIN,
      card: null,
      pending: false,
    });
  }
});

Deno.test("a repair replaces a card that lacked its questions", () => {
  const talk = conversation();
  const lacking = CARD.replace("Commit locally", "Answer questions");
  assert.deepEqual(talk.stop(`${PLAIN}\n\n${lacking}`), {
    ask: REPAIR_REQUESTS["missing-questions"],
  });
  talk.stop(`${lacking}\n## Questions\n1. Push it?\n   - A. Yes\n   - B. No`);
  const [record, ...others] = talk.records.values();
  assert.deepEqual([record.reply, record.card.questions.length, others], [PLAIN, 1, []]);
});

Deno.test("a repeated stop, and our request coming back as a prompt, change nothing", () => {
  const talk = asked();
  assert.deepEqual([talk.stop(PLAIN), talk.prompt(ASK.ask)], [{}, {}]);
  assert.deepEqual(talk.outcomes(), ["in_flight no-card"]);
  talk.stop(CARD);
  talk.stop(CARD);
  assert.deepEqual(talk.outcomes(), ["applied repaired"]);
});

Deno.test("a prompt typed during the repair does not cancel it, but a new turn's stop does", () => {
  const talk = conversation();
  talk.stop(PLAIN, { turn: "a" });
  talk.prompt("Also this", { turn: "a" });
  assert.deepEqual(talk.outcomes(), ["in_flight no-card"]);
  talk.stop(WITH_CARD, { turn: "b" });
  assert.deepEqual(talk.outcomes(), ["cancelled moved-on", "applied marked"]);
});

Deno.test("three requests without a card end the asking until a card appears", () => {
  const talk = conversation();
  const turn = (reply) => (talk.prompt(), Boolean(talk.stop(reply).ask));
  assert.deepEqual([PLAIN, PLAIN, PLAIN, PLAIN, PLAIN].map(turn), [true, true, true, false, false]);
  assert.equal(talk.outcomes().at(-1), "capped no-compliance");
  assert.deepEqual([WITH_CARD, PLAIN].map(turn), [false, true]);
});

Deno.test("some stops are never asked, and the log says why", () => {
  const cases = [
    [{ sentBack: true }, "sent-back"],
    [{ exemption: "plan" }, "plan"],
    [{ backgroundTasks: ["job"] }, "background-work"],
    [{ reply: null }, "no-text"],
    [{ reply: "x ".repeat(600_000) }, "too-large"],
  ];
  for (const [fields, reason] of cases) {
    const talk = conversation();
    assert.deepEqual(talk.stop(PLAIN, fields), {});
    assert.deepEqual(talk.outcomes(), [`skipped ${reason}`]);
  }
  assert.deepEqual(conversation({ settings: { repair: false } }).stop(PLAIN), {});
});

Deno.test("background work turns Archive into Wait, and bars only the turn that began it", () => {
  const talk = conversation();
  talk.stop(WITH_CARD.replace("Commit locally", "Archive"), { backgroundTasks: ["server"] });
  assert.equal([...talk.decisions.values()][0].action, "wait");
  talk.prompt();
  assert.deepEqual(talk.stop(PLAIN, { backgroundTasks: ["server"] }), ASK);
});

Deno.test("where the answer would displace the reply, the request asks for both", () => {
  const talk = conversation();
  assert.deepEqual(talk.stop(PLAIN, { keepsLastMessageOnly: true }), { ask: REPEAT_REQUEST });
  talk.stop(WITH_CARD);
  assert.deepEqual(talk.outcomes(), ["applied repaired"]);
});

Deno.test("whatever a host sends, no turn is asked twice and one repair at most is open", async () => {
  const step = fc.oneof(
    fc.tuple(
      fc.constant("stop"),
      fc.oneof(
        fc.constantFrom(PLAIN, `${PLAIN} Again.`, CARD, WITH_CARD, ESSAY, null),
        fc.string(),
      ),
      fc.record({ sentBack: fc.boolean(), usedTool: fc.boolean() }),
    ),
    fc.tuple(
      fc.constant("prompt"),
      fc.constantFrom("Go", ASK.ask, "plain speak off", "plain speak on"),
    ),
    fc.tuple(
      fc.constant("signal"),
      fc.constantFrom("interrupted", "error", "compacted", "permission"),
    ),
    fc.tuple(fc.constant("start")),
  );
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const talk = conversation();
    let requests = 0;
    for (const [kind, ...args] of steps) {
      if (kind === "prompt" && args[0] !== ASK.ask) requests = 0;
      if (talk[kind](...args).ask) requests++;
      assert.ok(requests <= 1);
      const open = [...talk.records.values()].filter(({ pending }) => pending);
      assert.equal(open.length, talk.pending ? 1 : 0);
    }
  });
  await fc.assert(property, { seed: 2026, numRuns: 300 });
});

Deno.test("a server left running lets a later turn archive, but a subagent does not", () => {
  const talk = conversation();
  const actionOf = (more) => {
    talk.prompt();
    talk.stop(WITH_CARD.replace("Commit locally", "Archive"), {
      backgroundTasks: ["job"],
      ...more,
    });
    return [...talk.decisions.values()].at(-1).action;
  };
  assert.deepEqual([actionOf(), actionOf(), actionOf({ awaitsSubagent: true })], [
    "wait",
    "archive",
    "wait",
  ]);
});

Deno.test("a costly exemption is looked for only when a repair is due", () => {
  const talk = conversation();
  talk.stop(WITH_CARD, { findExemption: assert.fail });
  talk.prompt();
  assert.deepEqual(talk.stop(PLAIN, { findExemption: () => "answer-would-be-hidden" }), {});
  assert.equal(talk.outcomes().at(-1), "skipped answer-would-be-hidden");
});

Deno.test("where turns are counted, a repair reply joins no other window's reply", () => {
  const talk = conversation();
  const first =
    "I traced the double receipts to a retry after slow sends, and made a repeat harmless.";
  for (const pid of [1, 2]) {
    talk.window = { pid };
    talk.prompt(`Go ${pid}`);
    talk.stop(`${pid}: ${first}`);
  }
  talk.window = { pid: 1 };
  talk.stop("[[PLAIN_SPEAK]]\n## TLDR\nOne\n## Response\n- x", { sentBack: true });
  assert.equal([...talk.records.values()].at(-1).turn, "1");
  assert.equal(talk.pending.text, `2: ${first}`);
});
