import assert from "node:assert/strict";
import { directive, REMINDER, REPAIR_REQUESTS, STAND_DOWN } from "../../src/turn/wording.ts";
import { PLAIN } from "../support/replies.ts";
import { conversation } from "./conversation.ts";

const DIRECTIVE = { directive: directive({ compact: true }) };
const REMIND = { line: REMINDER };
const BOTH = { ...DIRECTIVE, ...REMIND };

Deno.test("the directive goes once per context, and the reminder with each real prompt", () => {
  const talk = conversation();
  assert.deepEqual(talk.start(), DIRECTIVE);
  assert.deepEqual([talk.prompt(), talk.prompt()], [REMIND, REMIND]);
  assert.deepEqual(talk.prompt("done", { origin: "system" }), {});
  assert.deepEqual(talk.prompt(REPAIR_REQUESTS["missing-card"]), {});
  assert.deepEqual(talk.start(), DIRECTIVE);
  talk.signal("compacted");
  assert.deepEqual([talk.prompt(), talk.prompt()], [BOTH, REMIND]);
  assert.deepEqual(talk.prompt("x", { hasDirective: false }), BOTH);
});

Deno.test("a resume gets the directive unless the history keeps it", () => {
  for (
    const [onResume, expected] of [["keeps", {}], ["drops", DIRECTIVE], ["dedupes", DIRECTIVE]]
  ) {
    const talk = conversation({ traits: { onResume } });
    talk.start();
    assert.deepEqual(talk.start({ resumed: true }), expected, onResume);
  }
});

Deno.test("a host may take the directive with the prompt, and no reminder", () => {
  const talk = conversation({ traits: { directiveAt: "prompt", reminder: false } });
  assert.deepEqual([talk.start(), talk.prompt(), talk.prompt()], [{}, DIRECTIVE, {}]);
});

Deno.test("a twin hook stays quiet, but the same prompt sent again is reminded", () => {
  const talk = conversation({ traits: { onResume: "dedupes" } });
  assert.deepEqual([talk.start(), talk.start({ via: "plugin" })], [DIRECTIVE, {}]);
  assert.deepEqual([talk.prompt("yes"), talk.prompt("yes", { overlaps: true })], [REMIND, {}]);
  assert.deepEqual([talk.prompt("yes", { via: "plugin" }), talk.prompt("yes")], [{}, REMIND]);
  assert.equal(talk.state.prompts, 2);
});

Deno.test("a session switched off is told once, and stays off through a compaction", () => {
  const talk = conversation();
  talk.start();
  assert.deepEqual(talk.prompt(" Plain Speak off. "), { line: STAND_DOWN });
  assert.deepEqual([talk.stop(PLAIN), talk.start(), talk.prompt()], [{}, {}, {}]);
  assert.equal(talk.decisions.size, 0);
  assert.deepEqual(talk.prompt("plain speak on"), BOTH);
});

Deno.test("a prompt that only mentions the switch does not throw it", () => {
  const talk = conversation();
  talk.start();
  assert.deepEqual(talk.prompt("How do I turn plain speak off?"), REMIND);
});

Deno.test("the master switch reaches running sessions, even after a session's own on", () => {
  const talk = conversation();
  talk.start();
  talk.prompt("plain speak on");
  talk.settings.enabled = false;
  assert.deepEqual([talk.prompt(), talk.prompt()], [{ line: STAND_DOWN }, {}]);
  assert.deepEqual(talk.prompt("plain speak on"), BOTH);
});

Deno.test("a headless run gets what its setting allows", () => {
  const run = (attended, headless) => {
    const talk = conversation({ attended, settings: { headless } });
    const told = Boolean(talk.start().directive);
    talk.prompt();
    return { told, asked: Boolean(talk.stop(PLAIN).ask), recorded: talk.records.size > 0 };
  };
  assert.deepEqual(run(false, "off"), { told: false, asked: false, recorded: false });
  assert.deepEqual(run(false, "card"), { told: true, asked: false, recorded: true });
  assert.deepEqual(run(false, "repair"), { told: true, asked: true, recorded: true });
  assert.deepEqual(run(null, "off"), { told: true, asked: false, recorded: true });
});

Deno.test("a broken settings file leaves the hooks idle, with one notice", () => {
  const talk = conversation();
  talk.brokenSettings = "config.json: not valid JSON";
  talk.settingsNotice = "Plain Speak is paused. config.json: not valid JSON";
  assert.deepEqual(talk.start(), { notice: "Plain Speak is paused. config.json: not valid JSON" });
  assert.deepEqual([talk.prompt(), talk.stop(PLAIN)], [{}, {}]);
  talk.brokenSettings = talk.settingsNotice = null;
  assert.deepEqual(talk.prompt(), BOTH);
});
