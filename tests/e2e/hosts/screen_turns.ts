// The turns that every host plays, in order, in one interactive session with default settings.

import assert from "node:assert/strict";
import { REMINDER } from "../../../src/turn/wording.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../../support/replies.ts";
import {
  activityIs,
  countIn,
  directivesIn,
  endings,
  interrupt,
  play,
  records,
  REQUEST,
} from "./session.ts";

const TOOL = { text: "Let me look.", shell: "echo hello" };

async function failedRequest({ agent, screen, facts }) {
  agent.model.queue({ error: "The model is out to lunch." });
  await screen.ask("Hello");
  assert.deepEqual(records(agent).outputs, []);
  if (facts.errors) await activityIs(agent, "error");
}

async function goodCard({ agent, screen, facts }) {
  const { requests, decisions, outputs, shown } = await play(agent, screen, {
    prompt: "Is mkdir -p safe in non-interactive mode?",
    replies: [TOOL, WITH_CARD],
  });
  assert.deepEqual(requests.map(directivesIn), [1, 1]);
  assert.equal(requests[0].newText.includes(REMINDER), facts.reminder);
  assert.equal(countIn(requests[1].newText, REMINDER), 0);
  assert.deepEqual(decisions.map(({ outcome }) => outcome), ["applied"]);
  assert.equal(outputs[0].card.tldr, TLDR);
  assert.equal(outputs[0].reply, PLAIN);
  assert.doesNotMatch(shown, /a plugin the user|The labels|end your final|Hook.*failed/i);
}

async function repair({ agent, screen }) {
  const { requests, decisions, outputs, shown } = await play(agent, screen, {
    prompt: "Why did the receipts double?",
    replies: [`Second look. ${PLAIN}`, CARD],
  });
  assert.equal(countIn(requests[1].newText, REQUEST), 1);
  assert.equal(countIn(requests[1].newText, REMINDER), 0);
  assert.equal(directivesIn(requests[1]), 1);
  assert.deepEqual(endings(decisions), ["applied repaired"]);
  assert.deepEqual(outputs.map(({ reply, card }) => [reply, card.tldr]), [[
    `Second look. ${PLAIN}`,
    TLDR,
  ]]);
  assert.match(shown, /Second look/);
}

async function repairWithTool({ agent, screen }) {
  const { decisions, outputs } = await play(agent, screen, {
    prompt: "And the invoices?",
    replies: [`Third look. ${PLAIN}`, TOOL, "The invoices were fine."],
  });
  assert.equal(decisions[0].reason, "new-content");
  assert.deepEqual(outputs.map(({ reply }) => reply), [
    `Third look. ${PLAIN}`,
    "The invoices were fine.",
  ]);
}

async function noCompliance({ agent, screen }) {
  const { decisions, outputs } = await play(agent, screen, {
    prompt: "And the refunds?",
    replies: [`Fourth look. ${PLAIN}`, "No."],
  });
  assert.deepEqual(endings(decisions), ["failed unusable-answer"]);
  assert.equal(outputs[0].reply, `Fourth look. ${PLAIN}`);
  // A third miss in a row would end the asking.
  await play(agent, screen, { prompt: "Thanks", replies: [WITH_CARD] });
}

async function interruptedRepair({ agent, screen, facts }) {
  await interrupt(agent, screen, {
    prompt: "And the taxes?",
    text: "One moment, I am still thinking",
    replies: [`Fifth look. ${PLAIN}`],
  });
  if (facts.interrupts) await activityIs(agent, "idle");
  const { outputs } = await play(agent, screen, { prompt: "Never mind", replies: [WITH_CARD] });
  assert.equal(outputs[0].reply, PLAIN);
  assert.equal(records(agent).decisions.at(-2).outcome, "cancelled");
  assert.equal(records(agent).outputs.at(-2).reply, `Fifth look. ${PLAIN}`);
}

async function compaction({ agent, screen }) {
  await screen.compact();
  // The prompt that brings the directive back may be taken out of the history again.
  await interrupt(agent, screen, { prompt: "Wrong window" });
  for (const prompt of ["Carry on", "Carry on again"]) {
    const { requests } = await play(agent, screen, { prompt, replies: [WITH_CARD] });
    assert.equal(directivesIn(requests[0]), 1, prompt);
  }
}

export const SCREEN_TURNS = {
  "a failed request is not asked about": failedRequest,
  "the directive arrives unseen, and a good card costs no extra request": goodCard,
  "a missing card is asked for once, and joined to the first reply": repair,
  "a repair that calls a tool is kept as new content, with no second request": repairWithTool,
  "an agent that does not comply is not asked again": noCompliance,
  "an interrupted repair is cancelled, and the reply is kept": interruptedRepair,
  "the directive is back after a compaction, once": compaction,
};
