import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decisionFor } from "../../../src/plugins/claude-code/decision.ts";
import { listeningEngine, settled } from "./engine.ts";

const [ALLOW, DENY] = [{ kind: "allow" }, { kind: "deny", text: "Yes please" }];

/** Claude Code's queue of dialogs. The terminal can answer only the first. */
async function dialogWindow(settings) {
  const engine = await listeningEngine(settings);
  const { raise, session, clock } = engine;
  const all = [];
  const open = () => all.filter(({ isOpen }) => isOpen);
  async function draw() {
    const [first] = open();
    session.state = { status: first ? "waiting" : "busy" };
    const props = first && { tool: "Bash", input: first.input, tool_use_id: first.call };
    if (props) await raise("Ask", { props });
  }
  return Object.assign(engine, {
    all,
    open,
    async ask(command, { agent, hooks = () => ({}) } = {}) {
      clock.now++;
      const dialog = { input: { command }, call: `call${all.length}`, agent, isOpen: true };
      all.push(dialog);
      const request = { tool_name: "Bash", tool_input: dialog.input, agent_id: agent };
      const next = ({ plain_speak }) => (dialog.id = plain_speak.id, Promise.resolve(hooks()));
      raise("classic.PermissionRequest", request, next).then(({ decision }) => {
        if (!decision) return;
        Object.assign(dialog, { decision, isOpen: false });
        return draw();
      });
      await settled();
      await draw();
      return dialog;
    },
    async answerInTerminal() {
      for (const dialog of open().slice(0, 1)) dialog.isOpen = false;
      await draw();
      // A key press and the next dialog are always at least one poll apart.
      clock.now += 2000;
      await engine.tick();
    },
  });
}

const action = fc.oneof(
  fc.record({ command: fc.constantFrom("ls", "rm"), agent: fc.constantFrom(undefined, "helper") }),
  fc.record({ answer: fc.nat(), response: fc.constantFrom(ALLOW, DENY) }),
  fc.constant("terminal"),
);

Deno.test("in any order, an answer decides the dialog that it names and no other", async () => {
  const property = fc.asyncProperty(fc.array(action, { minLength: 8 }), async (actions) => {
    const window = await dialogWindow({ approvals: true });
    const expected = new Map();
    for (const step of actions) {
      if (step === "terminal") await window.answerInTerminal();
      else if (step.command) await window.ask(step.command, step);
      else if (window.all.length) {
        const dialog = window.all[step.answer % window.all.length];
        const canAnswer = dialog.isOpen && !dialog.agent;
        assert.equal(await window.send(step.response, dialog.id) === "sent", canAnswer);
        if (canAnswer) expected.set(dialog, step.response.kind);
        await settled();
      }
      for (const each of window.all) assert.equal(each.decision?.behavior, expected.get(each));
    }
  });
  await fc.assert(property, { seed: 25, numRuns: 60 });
});

Deno.test("a dialog that the user's hook decides is reported as closed", async () => {
  const window = await dialogWindow({ approvals: true });
  const decision = { behavior: "deny" };
  const dialog = await window.ask("rm", { hooks: () => ({ decision }) });
  assert.equal(await window.send(ALLOW, dialog.id), "moved-on");
  await window.tick();
  assert.equal(dialog.decision, decision);
  assert.partialDeepStrictEqual(window.signals.at(-1), {
    hook_event_name: "DialogClosed",
    plain_speak: { id: dialog.id },
  });
});

Deno.test("a response that a dialog does not offer decides nothing", () => {
  const answers = { kind: "answers", answers: [{ labels: ["Yes"], words: "" }] };
  const cases = [
    ["Bash", { command: "ls" }, answers],
    ["Bash", { command: "ls" }, { kind: "prompt", text: "Yes" }],
    ["ExitPlanMode", { plan: "Do it" }, answers],
    ["ExitPlanMode", {}, ALLOW],
    ["AskUserQuestion", { questions: [{ question: "Which?" }] }, ALLOW],
    ["AskUserQuestion", { questions: [{ question: "A?" }, { question: "B?" }] }, answers],
  ];
  for (const [tool_name, tool_input, response] of cases) {
    assert.equal(decisionFor({ tool_name, tool_input }, response), null);
  }
});
