// The stop hook, the inbox's catch-up, `check` and `show` must find the same card in a turn.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { auditFile } from "../../src/check/audit.ts";
import { viewFile } from "../../src/session/conversation.ts";
import { message, REPLY, sections } from "../card/support.ts";
import { fakeWindow } from "../session/window.ts";
import { tempHome } from "../support/home.ts";
import { recordsIn } from "../support/installed.ts";

const TOOL = Symbol("tool call");
const ARCHIVE = message({ action: "Archive" });
const ASKING = message({
  action: "Answer questions",
  questions: "1. Go?\n   - A. Yes\n   - B. No",
});
const CRASH = "The deploy crashed and rolled back.";
const TEXTS = [
  ARCHIVE,
  ASKING,
  message({ action: "Wait" }),
  message({ action: "Push to remote" }),
  message({ action: "Answer questions", questions: "1. Shall I push?" }),
  `${REPLY}\n\n${sections({ tldr: "This card was written without its marker" })}`,
  `${REPLY} See https://example.com/report for the numbers.`,
  REPLY.repeat(3),
  CRASH,
  "Notes saved.",
];
const REPAIR_REPLIES = [
  `[[PLAIN_SPEAK]]\n${sections({ tldr: "This card was sent after a repair request" })}`,
  "[[PLAIN_SPEAK_SKIP]]",
  "Sorry.",
  "A wholly different matter came up, and it needs a few more words. ".repeat(5),
];

/** Plays Claude Code for one session. With `hooked: false`, no stop reaches the hook. */
async function startTurn(home, session, { hooked = true } = {}) {
  const window = fakeWindow(home, { session, reports: false });
  await window.hook("UserPromptSubmit", { prompt_id: "t", prompt: "Go" });
  window.user("Go", { promptId: "t" });
  return Object.assign(window, {
    act(steps) {
      for (const step of steps) {
        const id = crypto.randomUUID();
        if (step !== TOOL) window.assistant({ type: "text", text: step });
        else {
          window.assistant({ type: "tool_use", id, name: "Bash", input: { command: "ls" } });
          window.user([{ type: "tool_result", tool_use_id: id, content: "ok" }]);
        }
      }
    },
    stop(steps, fields) {
      window.act(steps);
      const last_assistant_message = steps.at(-1) === TOOL ? undefined : steps.at(-1);
      return hooked && window.hook("Stop", { prompt_id: "t", last_assistant_message, ...fields });
    },
    sendBack(text) {
      window.user(`Stop hook feedback:\n${text}`, { isMeta: true });
      window.write({ type: "system", subtype: "stop_hook_summary", hookErrors: [text] });
    },
    close: () => window.write({ type: "system", subtype: "turn_duration" }),
  });
}

const openCard = async (window) => {
  const { request, summary, needsYou, action, questions } = await window.row();
  return { kind: request?.kind, summary, needsYou, action, questions };
};
const lastRecord = (home, session) =>
  recordsIn(home.state).outputs.findLast((record) => record.session === session);

Deno.test("every path finds the same card in the same turn", async () => {
  // A tool call comes between any two messages. A message may also be missing.
  const messages = fc.array(fc.constantFrom("", ...TEXTS), { minLength: 2, maxLength: 4 });
  const turns = fc.tuple(
    messages.map((texts) => texts.flatMap((text) => [TOOL, text]).slice(1).filter(Boolean)),
    fc.constantFrom(...REPAIR_REPLIES),
  );
  await fc.assert(
    fc.asyncProperty(turns, async ([steps, repairReply]) => {
      using home = tempHome();
      const hooked = await startTurn(home, "hooked");
      const missed = await startTurn(home, "missed", { hooked: false });
      const { ask } = await hooked.stop(steps);
      missed.act(steps);
      for (const window of [hooked, missed]) {
        if (ask) window.sendBack(ask);
        if (ask) await window.stop([repairReply], { stop_hook_active: true });
        window.close();
      }
      const card = lastRecord(home, "hooked")?.card ?? null;

      assert.deepEqual(await openCard(missed), await openCard(hooked), "the catch-up");
      const file = `${home.dir}/.claude/projects/p/missed.jsonl`;
      const checked = [];
      const job = { all: true, everyRecord: true, now: 0, decisions: new Map() };
      await auditFile(file, job, ({ record }) => checked.push(record.card));
      assert.deepEqual(checked, [card], "check");
      const { turns } = await viewFile(file, { env: home.env, count: 1, system: false });
      assert.deepEqual(turns[0].card, card, "show");
    }),
    { seed: 24, numRuns: 100 },
  );
});

for (const hooked of [true, false]) {
  const when = hooked ? "" : ", with the stop hook missed";

  Deno.test(`any text after a card that needs nobody is shown in the inbox${when}`, async () => {
    using home = tempHome();
    for (const action of ["Archive", "Understand then archive", "Wait", "None"]) {
      for (const text of [CRASH, "Notes saved.", "部署失败，已回滚。"]) {
        const window = await startTurn(home, crypto.randomUUID(), { hooked });
        await window.stop([message({ action }), TOOL, text]);
        window.close();
        assert.partialDeepStrictEqual(await window.row(), { needsYou: true, summary: text });
      }
    }
  });

  Deno.test(`a question stays open after more text, and through a background turn${when}`, async () => {
    using home = tempHome();
    const endings = [
      (window) => window.stop([ASKING, TOOL, "Notes saved."]),
      (window) => window.stop([ASKING, TOOL]),
      async (window) => {
        await window.stop([ASKING]);
        window.sendBack("Run the tests.");
        await window.stop([TOOL, "Tests pass."], { stop_hook_active: true });
      },
    ];
    for (const [index, end] of endings.entries()) {
      const window = await startTurn(home, `s${index}`, { hooked });
      await end(window);
      window.close();
      const asked = async () => (await window.row()).questions.map(({ text }) => text);
      assert.deepEqual(await asked(), ["Go?"]);
      // The host's own turn takes the place of this one at the end of the transcript.
      const prompt = "<task-notification>Done</task-notification>";
      window.user(prompt, { promptId: "t2" });
      await window.hook("UserPromptSubmit", { prompt_id: "t2", prompt });
      assert.deepEqual(await asked(), ["Go?"]);
    }
  });
}

Deno.test("a stop with no text takes its reply from the transcript", async () => {
  using home = tempHome();
  const window = await startTurn(home, "s");
  await window.stop([ASKING], { last_assistant_message: undefined });
  assert.equal(lastRecord(home, "s").card.questions[0].text, "Go?");

  // The transcript still ends on the previous turn, whose reply must not be recorded again.
  await window.hook("UserPromptSubmit", { prompt_id: "t2", prompt: "1A" });
  await window.hook("Stop", { prompt_id: "t2" });
  assert.equal(recordsIn(home.state).outputs.length, 1);
  assert.deepEqual((await window.row()).questions, []);

  window.user("1A", { promptId: "t2" });
  window.act([CRASH]);
  assert.partialDeepStrictEqual(await window.row(), { status: "replied", summary: CRASH });
});
