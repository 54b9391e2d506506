import assert from "node:assert/strict";
import { decisionSchema, outputSchema } from "../../src/store/schema.ts";
import { readInbox } from "../../src/session/list.ts";
import { readStoredSessions } from "../../src/session/stored.ts";
import { ROOT, tempHome } from "../support/home.ts";
import { recordsIn } from "../support/installed.ts";

// Users hold records like these. The fixture is never regenerated: a new format adds a folder.
Deno.test("records of format 1 open whole", () => {
  const root = `${ROOT}/tests/fixtures/records/v1`;
  const { decisions, outputs } = recordsIn(root);
  assert.deepEqual(decisions.map((line) => decisionSchema.parse(line).reason), [
    "marked",
    "repaired",
    "marked",
  ]);
  assert.deepEqual(outputs.map((line) => outputSchema.parse(line).card.action.id).sort(), [
    "answer-questions",
    "unblock",
    "understand-archive",
  ]);
  assert.deepEqual(readStoredSessions(root).map(({ last }) => last.torn), [0, 0, 0]);
});

Deno.test("a session's activity and marks open whole", async () => {
  using home = tempHome();
  const vars = { ...home.vars, PLAIN_SPEAK_HOME: `${ROOT}/tests/fixtures/records/activity` };
  const { items } = await readInbox({ get: (name) => vars[name] }, { folded: Infinity });
  assert.deepEqual(
    items.map(({ row }) => [row.session, row.archived, row.prompts, row.openCard.card.tldr]),
    [["asking", false, 1, "Which way?"], ["archived", true, 1, "Which way?"]],
  );
});
