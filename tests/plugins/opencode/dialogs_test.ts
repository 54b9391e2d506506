import assert from "node:assert/strict";
import * as fc from "fast-check";
import { dataDir } from "../../../src/config/paths.ts";
import { delivery } from "../../../src/hosts/opencode/delivery.ts";
import { createPlugin } from "../../../src/plugins/opencode/plugin.ts";
import { tempHome } from "../../support/home.ts";

const UNCHECKED = { sanitizeOps: false, sanitizeResources: false };
const KEY = { host: "opencode", session: "s" };
const QUESTIONS = {
  permission: undefined,
  question: [{ question: "Which?" }],
  plan: [{ question: "Plan at plan.md is complete.", header: "Build Agent", custom: false }],
};
const RESPONSES = [
  { kind: "allow" },
  { kind: "deny", text: "" },
  { kind: "answers", answers: [{ labels: [], words: "No, add tests first" }] },
];

/** Whether OpenCode reads a reply to this kind of dialog as approval. */
function approves(kind, { reply, answers }) {
  return kind === "plan" ? answers[0][0] !== "No" : kind === "permission" && reply !== "reject";
}

const action = fc.oneof(
  fc.record({ kind: fc.constantFrom(...Object.keys(QUESTIONS)) }),
  fc.record({ position: fc.nat(), response: fc.constantFrom(...RESPONSES) }),
  fc.record({ position: fc.nat(), inTerminal: fc.constant(true) }),
);

Deno.test(
  "in any order, only Allow approves, and only the dialog it names",
  UNCHECKED,
  async () => {
    using home = tempHome();
    home.write(".config/plain-speak/config.json", { approvals: true });
    home.write("plan.md", "Move the orders");
    const dataFolder = dataDir(home.env);
    Deno.mkdirSync(dataFolder, { recursive: true });
    const dialogs = [];
    function post({ url, body }) {
      const dialog = dialogs.find(({ id }) => url.includes(`/${id}/`));
      const status = dialog.isOpen ? 200 : 404;
      if (dialog.isOpen) Object.assign(dialog, { isOpen: false, body });
      return Promise.resolve({ response: { status } });
    }
    const client = {
      session: { get: () => Promise.resolve({ data: { id: "s" } }) },
      _client: { post },
    };
    const input = { client, directory: home.dir, worktree: home.dir };
    const hooks = createPlugin(input, { dataFolder, via: "user" }, home.env);
    await hooks["chat.message"]({ sessionID: "s" }, { message: { id: "m" }, parts: [{}] });

    for (const step of await fc.sample(action, { seed: 25, numRuns: 60 })) {
      const dialog = dialogs.at(-1 - step.position % Math.min(dialogs.length, 3));
      if (step.kind) {
        const properties = {
          id: `d${dialogs.length}`,
          sessionID: "s",
          questions: QUESTIONS[step.kind],
        };
        dialogs.push({ id: properties.id, kind: step.kind, isOpen: true });
        const type = step.kind === "permission" ? "permission.asked" : "question.asked";
        await hooks.event({ event: { type, properties } });
      } else if (dialog && step.inTerminal) {
        // The plugin hears of it late, if at all.
        dialog.isOpen = false;
      } else if (dialog) {
        const { response } = step;
        const isOffered = (dialog.kind === "question") === (response.kind === "answers");
        const shouldArrive = dialog.isOpen && isOffered;
        const request = { dialog: { hostId: dialog.id } };
        const outgoing = { id: crypto.randomUUID(), request, response, isStillWanted: () => true };
        assert.equal(await delivery.deliver(home.env, KEY, outgoing) === "sent", shouldArrive);
        if (shouldArrive) dialog.response = response.kind;
      }
      for (const { kind, body, response } of dialogs) {
        assert.equal(body !== undefined, response !== undefined);
        if (body) assert.equal(approves(kind, body), response === "allow");
      }
    }
    assert.deepEqual(new Set(dialogs.map(({ response }) => response)).size, 4);
    await hooks.dispose();
  },
);
