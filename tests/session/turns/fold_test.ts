import assert from "node:assert/strict";
import * as fc from "fast-check";
import { isRealProse, REPAIR_REQUESTS, viewTurn } from "../../../mod.ts";
import { carded } from "../../viewer/seed.ts";

const TOOL = {
  kind: "tool",
  name: "Bash",
  detail: "ls",
  result: "",
  failed: false,
  subagent: false,
};
const ASK = { kind: "redrive", text: REPAIR_REQUESTS["missing-card"], ours: true };
const LONG = "I traced the double receipts to a retry after slow sends and made it harmless today.";
const PLAN = "## 🔍 🟢 Plan Ready\nThree steps.";
const BUILD = "## 🔨 🟡 Build Blocked\nNeeds a key.";

function turnOf(steps, fields = {}) {
  const text = (step) => typeof step === "string" ? { kind: "text", text: step, line: 1 } : step;
  const base = { id: "t", line: 1, ts: null, prompt: "Go", origin: "user", directed: true };
  return { ...base, end: "completed", steps: steps.map(text), ...fields };
}

/** A fold is its label in brackets; anything else is its text. */
function outline(steps, options, fields) {
  return viewTurn(turnOf(steps, fields), options).blocks
    .map((block) => block.kind === "fold" ? `[${block.label}]` : block.text);
}

Deno.test("tools and narration fold into one line, in source order", () => {
  const steps = ["Looking.", TOOL, { kind: "thinking", chars: 9 }, "Next.", TOOL, "Done."];
  assert.deepEqual(outline(steps), ["[Used 2 tools]", "Done."]);
  const [fold, answer] = viewTurn(turnOf(steps)).blocks;
  assert.deepEqual(fold.steps.map(({ kind }) => kind), [
    "text",
    "tool",
    "thinking",
    "text",
    "tool",
  ]);
  assert.equal(answer.kind, "answer");
});

Deno.test("real prose is a heading, three long bullets or a long paragraph", () => {
  const bullets = (count, size) => `- ${"a".repeat(size - 2)}\n`.repeat(count);
  const cases = [
    ["## Findings", true],
    ["Findings\n===", true],
    ["Intro\r\n\r\n# Findings\r\n", true],
    ["#hashtag", false],
    ["One\n\n---\n\nTwo", false],
    ["```sh\n# a comment\n```", false],
    ["Run:\n\n    # a comment", false],
    [bullets(3, 100), true],
    [bullets(3, 99), false],
    [bullets(2, 200), false],
    [`1. a\n2. b\n3. c\n   ${"wrapped ".repeat(40)}`, true],
    ["a".repeat(800), true],
    ["a".repeat(799), false],
    [`${"a".repeat(400)}\n${"a".repeat(400)}`, true],
    [`${"a".repeat(400)}\n\n${"a".repeat(400)}`, false],
    [`\`\`\`\n${"a".repeat(900)}\n\`\`\``, false],
  ];
  for (const [text, expected] of cases) {
    assert.equal(isRealProse(text), expected, text.slice(0, 40));
  }
});

Deno.test("real prose between tools stays in view unless promoteProse is off", () => {
  const steps = [TOOL, "# Findings", TOOL, "Done."];
  assert.deepEqual(outline(steps), ["[Used 1 tool]", "# Findings", "[Used 1 tool]", "Done."]);
  assert.deepEqual(outline(steps, { promoteProse: false }), ["[Used 2 tools]", "Done."]);
});

Deno.test("a turn that finishes on a tool call still shows its last words", () => {
  assert.deepEqual(outline(["It is 42.", TOOL]), ["It is 42.", "[Used 1 tool]"]);
  assert.deepEqual(outline(["Looking.", TOOL], {}, { end: "open" }), ["[Used 1 tool]"]);
});

Deno.test("a final marker is never shown, and by default folds nothing", () => {
  for (const marker of ["[[PLAIN_SPEAK_FINAL]]", "[[OMNISCIO_FINAL]]"]) {
    assert.deepEqual(outline([`Draft\n${marker}\nAnswer`]), ["Draft\nAnswer"]);
  }
  const inCode = "Draft\n```\n[[PLAIN_SPEAK_FINAL]]\n```\nAnswer";
  assert.deepEqual(outline([inCode], { finalMarker: true }), [inCode]);
});

Deno.test("with finalMarker, what precedes it folds, but not after the last tool call", () => {
  const on = { finalMarker: true };
  const marked = "Draft\n[[PLAIN_SPEAK_FINAL]]\nAnswer";
  assert.deepEqual(outline([marked], on), ["[Working notes]", "Answer"]);
  assert.deepEqual(outline(["# Notes", TOOL, marked], on), ["[Used 1 tool]", "Draft\nAnswer"]);
  assert.deepEqual(outline([TOOL, marked, TOOL, "Saved."], on), [
    "[Used 1 tool]",
    "Answer",
    "[Used 1 tool]",
    "Saved.",
  ]);
  const markerLast = carded("Answer\n[[PLAIN_SPEAK_FINAL]]", { tldr: "Done" });
  assert.deepEqual(outline([markerLast], on), ["Answer"]);
});

Deno.test("a gate turn shows its reports and its answer, and folds the rest", () => {
  const on = { devPipeline: true };
  const steps = [`Lead-in\n\n${PLAN}`, TOOL, "# Notes", TOOL, BUILD];
  assert.deepEqual(outline(steps, on), ["[Working notes]", PLAN, "[Used 2 tools]", BUILD]);
  assert.ok(outline(steps).includes("# Notes"));
  assert.deepEqual(outline([PLAN, TOOL, "# Notes", TOOL, "Done."], on), [
    PLAN,
    "[Used 2 tools]",
    "Done.",
  ]);
  const { blocks, openOn } = viewTurn(
    turnOf([carded(`${PLAN}\n\n${BUILD}`, { tldr: "Stuck" })]),
    on,
  );
  assert.deepEqual(blocks.map(({ gate }) => gate), [
    { phase: "plan", status: "green" },
    { phase: "build", status: "yellow" },
  ]);
  assert.equal(openOn, "original");
});

Deno.test("one closing report, a quoted header or a final marker makes no gate turn", () => {
  for (
    const steps of [
      ["# Notes", TOOL, BUILD],
      ["# Notes", `\`\`\`\n${PLAN}\n\`\`\``, TOOL, BUILD],
      ["# Notes", PLAN, TOOL, `[[PLAIN_SPEAK_FINAL]]\n${BUILD}`],
    ]
  ) assert.equal(outline(steps, { devPipeline: true })[0], "# Notes");
});

Deno.test("a repair is hidden unless system messages are asked for", () => {
  const steps = [LONG, ASK, { kind: "thinking", chars: 5 }, carded("", { tldr: "One receipt" })];
  const { card, reason } = viewTurn(turnOf(steps));
  assert.deepEqual([card.tldr, reason], ["One receipt", "repaired"]);
  assert.deepEqual(outline(steps), [LONG]);
  assert.deepEqual(outline(steps, { system: true }), [
    LONG,
    ASK.text,
    "## TLDR\nOne receipt\n## Recommended Action\nNone",
  ]);
});

Deno.test("new content after a request, or after another hook, hides neither reply", () => {
  assert.deepEqual(outline([LONG, ASK, TOOL, "Pushed."]), [LONG, "[Used 1 tool]", "Pushed."]);
  const other = { kind: "redrive", text: "Run the tests", ours: false };
  assert.deepEqual(outline(["Done.", other, TOOL, "Green."]), ["Done.", "[Used 1 tool]", "Green."]);
});

Deno.test("a steer, a compaction and the error that ended the turn always show", () => {
  const steps = [
    { kind: "system", text: "Retrying" },
    { kind: "steer", text: "Use blue" },
    { kind: "compaction", summary: "So far" },
    { kind: "system", text: "Overloaded" },
  ];
  const { blocks } = viewTurn(turnOf(steps, { end: "error" }));
  assert.deepEqual(blocks.map(({ kind, text }) => `${kind} ${text}`), [
    "steer Use blue",
    "compaction So far",
    "error Overloaded",
  ]);
});

Deno.test("a long command is kept whole", () => {
  const [fold] = viewTurn(turnOf([{ ...TOOL, detail: "x".repeat(5000) }])).blocks;
  assert.equal(fold.steps[0].detail, "x".repeat(5000));
});

Deno.test("a turn opens on its card, unless the setting or the action says otherwise", () => {
  const opens = (action, options) =>
    viewTurn(turnOf([carded("Text", { tldr: "Done", action })]), options).openOn;
  assert.equal(opens("Archive"), "card");
  assert.equal(opens("Archive", { openOn: "original" }), "original");
  assert.equal(opens("View original"), "original");
});

Deno.test("folding keeps every word once and in order, and the last one in view", async () => {
  const line = fc.constantFrom("W", "# W", "- W", "[[PLAIN_SPEAK_FINAL]]\nW", `${PLAN} W`, "\nW");
  const message = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));
  const flag = fc.boolean();
  const options = fc.record({ promoteProse: flag, finalMarker: flag, devPipeline: flag });
  const property = fc.property(
    fc.array(fc.oneof(message, fc.constant(TOOL))),
    message,
    options,
    (before, last, chosen) => {
      let count = 0;
      const number = (step) => step.kind ? step : step.replaceAll("W", () => `w${count++}`);
      const { blocks } = viewTurn(turnOf([...before, last].map(number)), chosen);
      const text = blocks.flatMap((block) => block.steps ?? block).map((one) => one.text).join(" ");
      assert.deepEqual(text.match(/w\d+/g), Array.from({ length: count }, (_, at) => `w${at}`));
      assert.doesNotMatch(text, /FINAL/);
      assert.equal(blocks.at(-1).kind, "answer");
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 300 });
});
