import assert from "node:assert/strict";
import { processReply } from "../../src/card/process.ts";
import { sessionHtml } from "../../src/render/session_html.ts";
import { sessionMarkdown } from "../../src/render/copy.ts";
import { sessionText } from "../../src/render/session_text.ts";
import { viewTurn } from "../../src/session/turns/view.ts";
import { viewRecord, viewTurns } from "../../src/session/turns/view_records.ts";
import { message, REPLY } from "../card/support.ts";

const WARNING = "Wait, I was wrong: it deletes your files.";
const say = (text) => ({ kind: "text", text, line: 1 });

function turnOf(...steps) {
  const base = { id: "t", line: 1, ts: null, prompt: "Go", origin: "user" };
  return { ...base, steps, end: "completed", directed: true };
}

/** How often each format prints some words. */
function counts(turn, side, words) {
  const view = { host: "claude-code", session: "s", cwd: null, emojis: true, turns: [turn] };
  const options = { side, everything: false, screen: { width: 200, colour: false }, now: 0 };
  return [sessionText, sessionMarkdown, sessionHtml]
    .map((print) => print(view, options).split(words).length - 1);
}

/** A repaired turn as read from its transcript, from its record, and from both. */
function repaired(repairReply) {
  const ask = { kind: "redrive", text: "Add the card", ours: true };
  const whole = turnOf(say(REPLY), ask, say(message({ reply: repairReply })));
  const record = { ...processReply(message()), id: "r", turn: "t", ts: "", repairReply };
  return [
    viewTurn(whole),
    viewRecord(record, {}),
    ...viewTurns([whole], [record], {}),
    ...viewTurns([turnOf(say(REPLY))], [record], {}),
  ];
}

Deno.test("the card side shows what the mended card has no place for", () => {
  const turn = viewTurn(turnOf(say(message({ questions: "None. I still need your key." }))));
  assert.deepEqual(counts(turn, "card", "I still need your key."), [1, 1, 1]);
  assert.deepEqual(counts(turn, "card", "None"), [0, 0, 0]);
});

Deno.test("what came with a repair shows once on each side, unless it is a lead-in", () => {
  for (const side of ["card", "original"]) {
    for (const turn of repaired(WARNING)) assert.deepEqual(counts(turn, side, WARNING), [1, 1, 1]);
    for (const turn of repaired("Here is the card:")) {
      assert.deepEqual(counts(turn, side, "Here is"), [0, 0, 0]);
    }
  }
});

Deno.test("an edit step prints its diff in every format, but only with everything", () => {
  const edit = { kind: "tool", name: "Edit", detail: "a.txt", diff: "-tea\n+cake", result: "ok" };
  const turns = [viewTurn(turnOf(edit, say("Done.")))];
  const view = { host: "claude-code", session: "s", cwd: null, emojis: true, turns };
  for (const print of [sessionText, sessionMarkdown, sessionHtml]) {
    for (const everything of [true, false]) {
      const text = print(view, { everything, screen: { width: 80, colour: false }, now: 0 });
      assert.equal(/-tea\n *\+cake/.test(text), everything);
    }
  }
});
