// Plays random things that users and agents do, and holds the row against a model of the screen.

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { tempHome } from "../support/home.ts";
import { carded } from "../viewer/seed.ts";
import { fakeWindow } from "./window.ts";

const LONG = "A reply with enough words in it to deserve a card. ".repeat(12);

/** The screen, the things that can happen on it, and what the row must say of it. */
function play(window, { reports }) {
  const screen = { turn: null, last: null, card: null, calls: [], closed: false, queued: false };
  const sent = [];
  let count = 0;
  const hook = (name, fields) => {
    const event = [name, { prompt_id: screen.id, ...fields }];
    sent.push(event);
    return window.hook(...event);
  };
  const dialogs = () => screen.calls.filter(({ approved }) => !approved);
  const isAtWork = () => screen.turn && !screen.calls.some(({ agent }) => !agent);
  const isIdle = () => !screen.turn && !screen.closed && !dialogs().length;
  const report = () =>
    dialogs().length
      ? window.report("waiting", "permission prompt")
      : window.report(screen.turn || screen.subagent ? "busy" : "idle");

  async function begin(by, text, { announced = true } = {}) {
    Object.assign(screen, { turn: by, id: `turn-${++count}`, queued: false });
    if (by === "user") screen.card = null;
    report();
    if (announced) await hook("UserPromptSubmit", { prompt: text });
    const kind = by === "user" ? "human" : "task-notification";
    window.user(text, { promptId: screen.id, origin: { kind } });
  }

  async function end(last) {
    window.write({ type: "system", subtype: "turn_duration" });
    Object.assign(screen, { turn: null, last });
    if (screen.queued) await begin("user", "The queued one", { announced: false });
  }

  const say = (text) => window.assistant({ type: "text", text });
  const stop = (text, fields) =>
    hook("Stop", {
      last_assistant_message: text,
      background_tasks: screen.subagent ? [{ id: "a", type: "subagent", status: "running" }] : [],
      ...fields,
    });

  function card({ asks }) {
    const tldr = `Reply ${++count}`;
    if (asks || !screen.card?.asks) screen.card = { tldr, asks };
    return carded("Text", { tldr, questions: asks && "1. Go on?\n   - A. Yes\n   - B. No" });
  }

  async function reply({ asks, missed }) {
    const text = card({ asks });
    say(text);
    if (!missed) await stop(text);
    await end("replied");
  }

  async function ask(agent) {
    const call = { agent, id: `call-${++count}`, command: `make ${count}` };
    const { id, command } = call;
    window.assistant({ type: "tool_use", id, name: "Bash", input: { command } }, {}, agent);
    screen.calls.push(call);
    report();
    await hook("PermissionRequest", {
      agent_id: agent,
      tool_name: "Bash",
      tool_input: { command },
    });
  }

  function giveResult(call) {
    screen.calls = screen.calls.filter((other) => other !== call);
    window.user([{ type: "tool_result", tool_use_id: call.id, content: "ok" }], {}, call.agent);
  }

  async function finish(call) {
    const { agent, command } = call;
    await hook("PostToolUse", { agent_id: agent, tool_name: "Bash", tool_input: { command } });
    giveResult(call);
  }

  function leave() {
    if (screen.turn) {
      Object.assign(screen, { last: "interrupted", wasOwed: screen.turn === "system" });
    }
    Object.assign(screen, { turn: null, calls: [], closed: true, subagent: false, queued: false });
  }

  const actions = {
    prompt: [isIdle, () => begin("user", `Prompt ${count}`)],
    notice: [
      () => isIdle() && screen.last,
      () => begin("system", "<task-notification>Done</task-notification>"),
    ],
    queue: [() => isAtWork() && !screen.queued && screen.turn === "user", async () => {
      await hook("UserPromptSubmit", { prompt: `Queued ${++count}` });
      screen.queued = true;
    }],
    question: [isAtWork, () => reply({ asks: true })],
    statement: [isAtWork, () => reply({ asks: false })],
    missedStop: [
      () => isAtWork() && !screen.queued && !screen.subagent,
      () => reply({ asks: true, missed: true }),
    ],
    repaired: [isAtWork, async () => {
      say(`${LONG}${++count}`);
      const { ask } = await stop(`${LONG}${count}`);
      const request = {
        type: "hook_additional_context",
        hookEvent: "Stop",
        content: [ask ?? "More"],
      };
      window.write({ type: "attachment", attachment: request });
      const text = card({ asks: true });
      say(text);
      await stop(text, { stop_hook_active: true });
      await end("replied");
    }],
    noText: [() => isAtWork() && screen.turn === "user", async () => {
      window.assistant({ type: "thinking", thinking: "Hm" });
      await stop(undefined);
      await end("finished");
    }],
    escape: [() => screen.turn && !screen.queued, async () => {
      screen.calls.filter(({ agent }) => !agent).forEach(giveResult);
      window.user([{ type: "text", text: "[Request interrupted by user]" }]);
      await hook("Interrupt");
      Object.assign(screen, { wasOwed: screen.turn === "system", turn: null, last: "interrupted" });
    }],
    fail: [() => isAtWork() && !screen.queued, async () => {
      window.assistant({ type: "text", text: "API Error" }, { isApiErrorMessage: true });
      await hook("StopFailure");
      await end("error");
    }],
    dialog: [isAtWork, () => ask(null)],
    delegate: [isAtWork, () => screen.subagent = true],
    subagentDialog: [
      () => screen.subagent && !screen.calls.some(({ agent }) => agent),
      () => ask("a"),
    ],
    // Only the host's file tells of an approval before the command ends.
    approve: [() => reports && dialogs().length, () => dialogs()[0].approved = true],
    commandEnds: [() => screen.calls.length, () => finish(screen.calls[0])],
    otherToolEnds: [
      () => screen.calls.length,
      () => hook("PostToolUse", { tool_name: "Bash", tool_input: { command: "other" } }),
    ],
    exit: [() => screen.id && !screen.closed, async () => {
      leave();
      await hook("SessionEnd");
      window.report(null);
    }],
    resume: [() => screen.closed, async () => {
      screen.closed = false;
      sent.length = 0;
      await hook("SessionStart", { source: "resume" });
    }],
    doubled: [() => sent.length, () => window.hook(...sent.at(-1), `twin-${++count}`)],
    late: [() => pastEvents().length, () => window.hook(...pastEvents().at(-1))],
    clockSetBack: [
      () => screen.id && !screen.turn && !screen.calls.length,
      () => window.time -= 3_600_000,
    ],
  };

  function pastEvents() {
    const turns = [...new Set(sent.map(([, fields]) => fields.prompt_id))];
    return sent.filter(([name, { prompt_id, agent_id }]) =>
      turns.slice(-3, -1).includes(prompt_id) && !agent_id && !/^(Session|PostTool)/.test(name)
    );
  }

  function expected() {
    const { turn, last, card, closed, wasOwed } = screen;
    const keepsQuestion = card?.asks &&
      (turn === "system" || (!turn && last === "interrupted" && wasOwed));
    const status = dialogs().length
      ? "permission"
      : keepsQuestion
      ? "replied"
      : turn
      ? "working"
      : last;
    return {
      status,
      closed,
      needsYou: !closed && status !== "working",
      summary: { permission: dialogs()[0]?.command, replied: card?.tldr }[status],
    };
  }

  return async function step(choice) {
    const possible = Object.entries(actions).filter(([, [isPossible]]) => isPossible());
    const [name, [, run]] = possible[choice % possible.length];
    window.time += 5000;
    await run();
    if (!screen.closed) report();
    return { name, expected: expected() };
  };
}

for (const reports of [true, false]) {
  Deno.test(`the row follows the screen, ${reports ? "with" : "without"} the host's state file`, () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.nat(999), { minLength: 1, maxLength: 40, size: "max" }),
        async (choices) => {
          using home = tempHome();
          const window = fakeWindow(home, { reports, session: crypto.randomUUID() });
          const step = play(window, { reports });
          const names = [];
          for (const choice of choices) {
            const { name, expected } = await step(choice);
            names.push(name);
            const { status, closed, needsYou, summary } = await window.row();
            const shown = {
              status,
              closed: closed === true,
              needsYou,
              summary: expected.summary && summary,
            };
            assert.deepEqual(
              shown,
              expected,
              `After ${names.join(", ")}: ${JSON.stringify(shown)}, not ${
                JSON.stringify(expected)
              }`,
            );
          }
        },
      ),
      { seed: 13, endOnFailure: true, numRuns: Number(Deno.env.get("PLAIN_SPEAK_E2E_RUNS") ?? 25) },
    ));
}
