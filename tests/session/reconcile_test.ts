// The order of precedence, with each source contradicting the one before it.

import assert from "node:assert/strict";
import { advance, blankActivity } from "../../src/session/machine.ts";
import { reconcile } from "../../src/session/reconcile.ts";

const START = Date.parse("2030-01-01T00:00:00Z");
const at = (seconds) => ({ turn: null, ts: new Date(START + seconds * 1000).toISOString() });
const working = advance(blankActivity(at(0).ts), {
  ...at(0),
  kind: "prompt",
  by: "user",
  hash: "p",
});
const hooks = { host: "claude-code", session: "s", cwd: null, transcript: null, activity: working };
const base = { now: START + 60_000, hooks, hookAt: START, closed: false };
const stop = { ...at(10), kind: "stop", reply: { id: "card", wants: "answers" } };
const transcript = { events: [stop], records: [], answered: [], heardAt: START + 10_000 };

Deno.test("each source corrects the sources before it", () => {
  const report = { session: "s", state: "permission", at: START + 20_000 };
  const statusOf = (more) => reconcile({ ...base, ...more }).status;
  assert.equal(statusOf({}), "working");
  assert.equal(statusOf({ transcript }), "replied");
  assert.equal(statusOf({ transcript, report }), "permission");
  assert.equal(statusOf({ transcript, report, closed: true }), "interrupted");
  assert.equal(statusOf({ now: START + 3_600_000 }), "quiet");
  assert.equal(statusOf({ transcript, settings: { enabled: false } }), "finished");
});

Deno.test("a report that is older than the transcript's news changes nothing", () => {
  const report = { session: "s", state: "permission", at: START + 5000 };
  assert.equal(reconcile({ ...base, transcript, report }).status, "replied");
});

Deno.test("a host's list of dialogs replaces the hooks' dialogs, and is no second piece of news", () => {
  const dialog = { kind: "permission", tool: "Bash", call: "make", agent: null };
  const activity = advance(working, { ...at(5), kind: "dialog", dialog, reporter: "user" });
  const reported = { ...base, hooks: { ...hooks, activity } };
  const report = {
    session: "s",
    state: "permission",
    at: START,
    dialogs: [{ ...dialog, hostId: "7" }],
  };
  const listed = reconcile({ ...reported, report });
  assert.deepEqual(listed.activity.dialogs.map(({ hostId }) => hostId), ["7"]);
  assert.equal(listed.news, reconcile(reported).news);
});

Deno.test("two questions that only the host reports are two pieces of news", () => {
  const newsOf = (hostId) => {
    const dialogs = [{ kind: "question", tool: null, call: null, agent: null, hostId }];
    return reconcile({
      ...base,
      report: { session: "s", state: "question", at: START + 5000, dialogs },
    }).news;
  };
  assert.notEqual(newsOf("1"), newsOf("2"));
});
