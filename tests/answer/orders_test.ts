import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sendAnswer } from "../../src/answer/send.ts";
import { fakeWindow, turn } from "../session/window.ts";
import { tempHome } from "../support/home.ts";
import { receivingHost } from "./receiving_host.ts";

const KEY = { host: "claude-code", session: "s1" };
const QUESTION = { question: "Go on?", options: [{ label: "Yes" }, { label: "No" }] };

/** Two calls are identical, so that only their ids tell them apart. */
const CALLS = [
  ["Bash", { command: "rm -rf old-data" }],
  ["Bash", { command: "rm -rf old-data" }],
  ["Bash", { command: `echo ${"x".repeat(100_001)}` }],
  ["ExitPlanMode", { plan: "Move the orders" }],
  ["AskUserQuestion", { questions: [QUESTION] }],
];

const INPUTS = [
  { decision: "allow", text: "" },
  { decision: "allow", text: "" },
  { decision: "allow", text: "but not yet" },
  { decision: "deny", text: "Yes, allow it" },
  { text: "yes" },
  { choices: { 0: { options: [0], words: "" } }, text: "" },
];

async function play(moves, outcomes) {
  using home = tempHome();
  const window = await turn(fakeWindow(home, { reports: false }), null);
  /** The host's open dialogs, the closed ones that it has not reported, and what the user has seen. */
  const [open, unreported, shown] = [new Set(), [], new Map()];
  const received = [];
  let [opened, approvals] = [0, false];
  const close = (id) => open.delete(id) && unreported.push(id);
  await using _host = await receivingHost(home, KEY, (message) => {
    if (!close(message.dialog)) return "moved-on";
    received.push(message);
    return "sent";
  });
  const pick = (items, choice) => [...items][choice % [...items].length];

  async function answer(request, input) {
    const { hostId, agent } = request.dialog;
    const wasOpen = open.has(hostId);
    const outcome = await sendAnswer(home.env, { ...KEY, card: request.id, ...input });
    outcomes.add(`${input.decision} ${outcome}`);
    const messages = received.splice(0);
    assert.deepEqual(messages.map(({ dialog }) => dialog), outcome === "sent" ? [hostId] : []);
    const mayApprove = wasOpen && !agent && input.decision === "allow" && !input.text &&
      !request.omitted &&
      (request.kind === "plan" || (request.kind === "permission" && approvals));
    assert.equal(messages[0]?.response.kind === "allow", mayApprove, outcome);
  }

  for (const [move, choice, other] of moves) {
    if (move === "open") {
      const [tool_name, tool_input] = pick(CALLS, choice);
      const id = `call-${++opened}`;
      open.add(id);
      const agent = other % 3 ? {} : { agent_id: "helper" };
      await window.hook("PermissionRequest", {
        tool_name,
        tool_input,
        plain_speak: { id },
        ...agent,
      });
    } else if (move === "terminal") close(pick(open, choice));
    else if (move === "report" && unreported.length) {
      await window.hook("DialogClosed", { plain_speak: { id: unreported.shift() } });
    } else if (move === "switch") {
      home.write(".config/plain-speak/config.json", { approvals: approvals = !approvals });
    } else if (move === "answer" && shown.size) {
      await answer(pick([...shown.values()], choice), pick(INPUTS, other));
    }
    const row = await window.row();
    for (const request of [row.request ?? [], row.queued].flat()) {
      assert.equal((shown.get(request.id) ?? request).dialog.hostId, request.dialog.hostId);
      shown.set(request.id, request);
    }
  }
}

Deno.test("in any order of dialogs and answers, only the named request is approved", async () => {
  const move = fc.constantFrom(
    "open",
    "open",
    "terminal",
    "report",
    "switch",
    "answer",
    "answer",
    "answer",
  );
  const moves = fc.array(fc.tuple(move, fc.nat(99), fc.nat(99)), { minLength: 25, maxLength: 25 });
  const outcomes = new Set();
  await fc.assert(fc.asyncProperty(moves, (moves) => play(moves, outcomes)), {
    seed: 25,
    numRuns: 40,
  });
  const reached = ["sent", "moved-on", "approvals-off", "too-large", "nothing-to-approve"];
  for (const outcome of reached) assert.ok(outcomes.has(`allow ${outcome}`), outcome);
});
