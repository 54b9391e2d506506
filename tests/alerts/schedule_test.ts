import assert from "node:assert/strict";
import { AlertSchedule } from "../../src/alerts/schedule.ts";

const row = (session, at, fields) => ({
  host: "codex",
  session,
  news: "card-1",
  ts: new Date(at * 1000).toISOString(),
  live: true,
  needsYou: true,
  queued: [],
  ...fields,
});
const WORKING = { needsYou: false, news: "turn-1" };

/** Plays the inboxes, each given at its second, and gives the alerts as "second: sessions". */
function play(inboxes, { after = 20, told = [], until = 200 } = {}) {
  const schedule = new AlertSchedule(told);
  schedule.afterMs = after * 1000;
  const alerts = [];
  for (let now = 0; now <= until * 1000; now += 100) {
    if (inboxes[now / 1000]) schedule.update(inboxes[now / 1000], now, now);
    const due = schedule.due(now);
    if (due.length) alerts.push(`${now / 1000}: ${due.map((id) => schedule.rowOf(id).session)}`);
    for (const id of due) schedule.markRaised(id, now);
  }
  return { alerts, told: schedule.raised };
}

Deno.test("a wait is announced once it has lasted, and not if it is met in time", () => {
  const { alerts } = play({
    0: [row("a", 0), row("b", 0)],
    19: [row("a", 0), row("b", 19, WORKING)],
    50: [row("a", 0), row("b", 50, { news: "card-2" })],
  });
  assert.deepEqual(alerts, ["20: a", "70: b"]);
});

Deno.test("a card that comes back after a dialog, or a restart, is the same alert", () => {
  const dialog = [row("a", 30, { news: "dialog-1" })];
  const { alerts, told } = play({ 0: [row("a", 0)], 30: dialog, 60: [row("a", 0)] });
  assert.deepEqual(alerts, ["20: a", "50: a"]);
  assert.deepEqual(play({ 21: [row("a", 0)] }, { told }).alerts, []);
});

Deno.test("two dialogs with the same name are two alerts, if the agent worked in between", () => {
  const dialog = (at) => [row("a", at, { status: "permission", news: "dialog-2" })];
  const working = [row("a", 0, WORKING)];
  const { alerts } = play({ 0: dialog(0), 25: dialog(0), 60: working, 90: dialog(90) });
  assert.deepEqual(alerts, ["20: a", "110: a"]);
});

Deno.test("a start, a resume or an `on` announces no old card, and keeps a young one's time", () => {
  assert.deepEqual(play({ 100: [row("old", 0), row("young", 90)] }).alerts, ["110: young"]);
  for (const away of [[], [row("a", 0, { off: true })]]) {
    assert.deepEqual(play({ 0: [row("a", 0)], 5: away, 100: [row("a", 0)] }).alerts, []);
  }
});

Deno.test("a wait that begins with no new reply is timed from when it began", () => {
  const quiet = row("a", 0, { news: "turn-1" });
  assert.deepEqual(play({ 0: [row("a", 0, WORKING)], 100: [quiet] }).alerts, ["120: a"]);
  const seenLate = row("a", 99, { news: "dialog-1" });
  assert.deepEqual(play({ 0: [row("a", 0, WORKING)], 100: [seenLate] }).alerts, ["119: a"]);
});

Deno.test("a session that is off, scripted or closed is never announced", () => {
  const rows = [{ off: true }, { scripted: true }, { live: false }]
    .map((fields, n) => row(`s${n}`, 0, fields));
  assert.deepEqual(play({ 0: rows }).alerts, []);
});

Deno.test("a burst is one alert, and an endless one is not held for ever", () => {
  const arriving = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) => [
        at,
        Array.from({ length: at + 1 }, (_, n) => row(`${n}`, n)),
      ]),
    );
  assert.deepEqual(play(arriving(4)).alerts, ["23: 0,1,2,3"]);
  assert.deepEqual(play(arriving(13)).alerts, ["30: 0,1,2,3,4,5,6,7,8,9,10", "32: 11,12"]);
  const atOnce = { 0: [row("a", 0)], 0.2: [row("a", 0), row("b", 0.2)] };
  assert.deepEqual(play(atOnce, { after: 0 }).alerts, ["0.6: a,b"]);
});

Deno.test("the user's own interruption raises no alert, and finished work raises one", () => {
  const card = (id) => ({ needsYou: false, action: { id } });
  const rows = [
    row("esc", 0, { status: "interrupted" }),
    row("wait", 0, card("wait")),
    row("done", 0, card("archive")),
  ];
  assert.deepEqual(play({ 0: rows, 100: rows }).alerts, ["20: done"]);
});

Deno.test("a queued dialog is announced when its turn comes, and not before", () => {
  const showing = (id, news) => [row("a", 0, { status: "permission", request: { id }, news })];
  const inboxes = { 0: showing("x", "d-1"), 30: showing("x", "d-2"), 60: showing("y", "d-2") };
  assert.deepEqual(play(inboxes).alerts, ["20: a", "80: a"]);
});
