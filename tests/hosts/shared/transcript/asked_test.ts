import assert from "node:assert/strict";
import { followEdit, withPlan } from "../../../../src/hosts/gemini/plans.ts";
import { withResult } from "../../../../src/hosts/shared/transcript/answers.ts";
import { askedBy } from "../../../../src/hosts/shared/transcript/asked.ts";
import { askedBlock } from "../../../../src/session/turns/asked.ts";
import { viewTurn } from "../../../../src/session/turns/view.ts";
import { ROOT, tempHome } from "../../../support/home.ts";
import { readTurns } from "../../../support/transcripts.ts";

const CAPTURES = `${ROOT}/tests/fixtures/asked`;
const PLAN = "# Move the shop\n\n1. Back up the **orders**\n2. Switch over";
const QUESTION = "Which database?\n\n- [ ] Postgres (Recommended) — Runs on a **server**\n" +
  "- [x] SQLite — One file";

const shown = ({ text, outcome, words }) => [text, outcome, words];
const askedIn = async (path) =>
  (await readTurns(path)).flatMap((turn) => viewTurn(turn).blocks).filter((one) => one.outcome);

Deno.test("each real CLI's questions and plans are read with what the user did", async () => {
  const answered = [QUESTION, "You answered", "SQLite"];
  const approved = [PLAN, "Approved", ""];
  const sentBack = (words) => [PLAN, "Sent back", words];
  const expected = {
    "claude-code": [answered, sentBack("Keep the old server"), approved],
    gemini: [answered, sentBack("Keep the old server"), approved],
    kimi: [answered, sentBack("Again"), approved],
    qwen: [answered, sentBack(""), approved],
    codex: [answered],
    copilot: [
      ["Which database?\n\nDatabase\n\n- [ ] Postgres\n- [x] SQLite", "You answered", "SQLite"],
      ["Backups\n\n- [x] Daily\n- [ ] Weekly", "You answered", "Daily"],
      approved,
      approved,
    ],
  };
  for (const [host, blocks] of Object.entries(expected)) {
    assert.deepEqual((await askedIn(`${CAPTURES}/${host}.jsonl`)).map(shown), blocks, host);
  }
});

Deno.test("Kimi's plan shows while it waits, before its call is written", async () => {
  using home = tempHome();
  const [start, rest] = Deno.readTextFileSync(`${CAPTURES}/kimi.jsonl`).split(
    /(?<=plan_review.*\n)/,
  );
  assert.ok(rest);
  const blocks = await askedIn(home.write("wire.jsonl", start));
  assert.deepEqual(shown(blocks.at(-1)), [PLAN, "Waiting for you", ""]);
});

const outcomes = (tool, input, result) =>
  withResult(askedBy(tool, input), { result }).map(({ outcome, words }) => `${outcome}: ${words}`);

Deno.test("each answer goes to its own question", () => {
  const questions = [{ question: 'Use "x"?', header: "X" }, { question: "Why?", header: "Why" }];
  const results = {
    'Your questions have been answered: "Use "x"?"="A, B" selected preview:\na "b"\nc, "Why?"="Say "no"". You can now continue with these answers in mind.':
      ["answered: A, B", 'answered: Say "no"'],
    'User has answered your questions: "Use "x"?"="Unanswered", "Why?"="A" user notes: Soon. You can now continue.':
      ["declined: ", "answered: A\nSoon"],
    'The user answered: "Use "x"?"=(no option selected) notes: Later, "Why?"="MySQL". Read the answers carefully — they may request changes.':
      ["answered: Later", "answered: MySQL"],
    "User has provided the following answers:\n\n**Why**: Two\nlines": [
      "declined: ",
      "answered: Two\nlines",
    ],
    '{"responses":[{"user_response":["A","B"]},{"user_response":"C"}]}': [
      "answered: A, B",
      "answered: C",
    ],
    "The user dismissed this question": ["declined: ", "declined: "],
    "InputValidationError: too few options": [
      "other: ",
      "other: InputValidationError: too few options",
    ],
  };
  for (const [result, expected] of Object.entries(results)) {
    assert.deepEqual(outcomes("question", { questions }, result), expected);
  }
});

Deno.test("a plan counts as approved only when the user approved it", () => {
  const results = {
    "Exited plan mode. Note: this plan was auto-approved without user review": /^other/,
    "Plan file does not exist: move.md.": /^other/,
    "Plan not approved. User feedback:\nSlower\n\nPlease update the plan.": /^declined: Slower$/,
  };
  for (const [result, expected] of Object.entries(results)) {
    assert.match(outcomes("ExitPlanMode", { plan: "Go" }, result)[0], expected);
  }
  const edited = "User has approved your plan.\n\n## Approved Plan (edited by user):\nStop";
  assert.equal(
    withResult(askedBy("ExitPlanMode", { plan: "Go" }), { result: edited })[0].text,
    "Stop",
  );
});

Deno.test("words of the user's own tick no option", () => {
  const [asked] = askedBy("clarify", { question: "Now?", choices: ["Yes", "Yes, all", "No"] });
  const ticked = (words) =>
    askedBlock(withResult([asked], { result: "", data: { answers: { "Now?": words } } })[0]).text
      .match(/\[x\].*/g);
  assert.equal(ticked("Yes, but later"), null);
  assert.deepEqual(ticked("Yes, all, No"), ["[x] Yes, all", "[x] No"]);
});

Deno.test("a host's structured result gives the user's exact words and picks", () => {
  const options = ["Docs", "Tests, fast", "SQLite"].map((label) => ({ label }));
  const question = { id: "q", question: "Which?", options };
  const claude = (answer, notes) => ({
    answers: { "Which?": answer },
    annotations: { "Which?": { notes } },
  });
  const cases = [
    [false, claude('My "SQL". Read the answers'), 'My "SQL". Read the answers', []],
    [false, claude("Docs, but later"), "Docs, but later", []],
    [false, claude("(notes only)", "Ask Sam"), "Ask Sam", []],
    [false, claude("SQLite", "For now"), "SQLite\nFor now", ["SQLite"]],
    [true, claude('Docs, "Tests, fast", mine'), 'Docs, "Tests, fast", mine', [
      "Docs",
      "Tests, fast",
    ]],
    // Codex, OpenCode and Qwen Code.
    [false, { answers: { q: { answers: ["SQLite", "user_note: a, b"] } } }, "SQLite\na, b", [
      "SQLite",
    ]],
    [true, { answers: [["Tests, fast", "mine"]] }, "Tests, fast, mine", ["Tests, fast"]],
    [false, { answers: [{ question: "Which?", answer: "Docs" }] }, "Docs", ["Docs"]],
  ];
  for (const [multiSelect, data, words, picked] of cases) {
    const asked = askedBy("question", { questions: [{ ...question, multiSelect }] });
    const [answered] = withResult(asked, { result: "Some sentence", data });
    assert.deepEqual([answered.words, answered.picked], [words, picked]);
  }
});

Deno.test("a call that holds no question stays an ordinary tool", () => {
  for (const input of [null, "{", { questions: [7] }]) {
    assert.equal(askedBy("question", input), undefined);
  }
  assert.equal(askedBy("Bash", { question: "Why?" }), undefined);
});

Deno.test("Gemini's plan follows its edits, or is only named", () => {
  const drafts = new Map();
  const edit = (tool, input) => {
    followEdit(drafts, tool, { file_path: "/plans/a.md", ...input });
    return withPlan(drafts, { plan_filename: "a.md" }).plan;
  };
  edit("write_file", { content: "Move today" });
  assert.equal(edit("replace", { old_string: "today", new_string: "$& later" }), "Move $& later");
  assert.equal(edit("replace", { old_string: "absent", new_string: "" }), "The plan is in `a.md`.");
});
