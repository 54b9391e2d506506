// What becomes of a row as time passes, after it is archived, and after its window closes.

import assert from "node:assert/strict";
import { tempHome } from "../support/home.ts";
import { carded } from "../viewer/seed.ts";
import { ASKING, assertRow, fakeWindow, turn } from "./window.ts";

const MINUTE = 60_000;
const WAIT = carded("Text", { tldr: "The build is running", action: "Wait" });
const RUN = { tool_name: "Bash", tool_input: { command: "npm install" } };

Deno.test("a Wait card needs the user once nothing can be running", async () => {
  using home = tempHome();
  const cases = {
    nothing: [{ background_tasks: [], session_crons: [] }, [false, true, true]],
    unknown: [{}, [false, false, true]],
    work: [{ background_tasks: [{ id: "a", status: "running" }] }, [false, false, false]],
    wakeUp: [{ background_tasks: [], session_crons: [{ prompt: "Check" }] }, [false, false, false]],
  };
  for (const [session, [fields, expected]] of Object.entries(cases)) {
    const window = await turn(fakeWindow(home, { session }), WAIT, fields);
    const stoppedAt = window.time;
    const needs = [];
    for (const minutes of [1, 3, 31]) {
      window.time = stoppedAt + minutes * MINUTE;
      needs.push((await window.row()).needsYou);
    }
    assert.deepEqual(needs, expected, session);
    if (session !== "nothing") continue;
    await assertRow(window, {
      summary: "It said to wait, but nothing is running. The build is running",
    });
  }
});

Deno.test("an archived session that has come back stays back", async () => {
  using home = tempHome();
  const dialogs = {
    hook: [
      (window) => window.hook("PermissionRequest", RUN),
      (window) => window.hook("PostToolUse", RUN),
    ],
    report: [
      async (window) => {
        window.report("waiting", "permission prompt");
        await assertRow(window, { archived: false, needsYou: true });
      },
      (window) => window.report("busy"),
    ],
  };
  for (const [session, [open, close]] of Object.entries(dialogs)) {
    const window = await turn(fakeWindow(home, { session }), null);
    await home.cli(["archive", session]);
    await assertRow(window, { archived: true });
    await open(window);
    await close(window);
    await assertRow(window, { status: "working", archived: false });
    await home.cli(["archive", session]);
    await window.hook("Interrupt");
    await assertRow(window, { status: "interrupted", archived: false, needsYou: true });
  }
});

Deno.test("closing a window does not bring an archived session back", async () => {
  using home = tempHome();
  const window = await turn(fakeWindow(home), null);
  await window.hook("PermissionRequest", RUN);
  await home.cli(["archive", "s1"]);
  await window.hook("SessionEnd");
  await assertRow(window, { archived: true, unanswered: false });
});

Deno.test("a session that closed with an open request is left unanswered for a week", async () => {
  using home = tempHome();
  const asked = await turn(fakeWindow(home, { session: "asked" }), ASKING);
  const held = await turn(fakeWindow(home, { session: "held" }), null);
  await held.hook("PermissionRequest", RUN);
  const done = await turn(fakeWindow(home, { session: "done" }), "All done.");
  for (const window of [asked, held, done]) await window.hook("SessionEnd");

  const out = async (...args) => (await home.cli(args)).stdout;
  const inbox = await out("inbox");
  assert.match(inbox, /^Nothing needs you · 2 left unanswered\n\nLeft unanswered\n/);
  assert.match(inbox, /Which way\?\n.*--resume asked/);
  assert.match(inbox, /closed while it was waiting for your answer\.\n.*--resume held/);
  assert.deepEqual([await out("inbox", "--count"), await out("inbox", "--json")], ["0\n", ""]);
  assert.equal(await out("archive", "--finished"), "Archived 1 session.\n");
  await assertRow(asked, { unanswered: true, needsYou: false });
  asked.time += 8 * 24 * 60 * MINUTE;
  await assertRow(asked, { unanswered: false });
});
