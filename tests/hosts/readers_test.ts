import assert from "node:assert/strict";
import { readRecentTurns, readSessions } from "../../src/hosts/read.ts";
import { directive, REMINDER } from "../../src/turn/wording.ts";
import { tempHome } from "../support/home.ts";
import {
  claudeRows,
  fixtureNames,
  FIXTURES,
  jsonl,
  outline,
  readTurns,
} from "../support/transcripts.ts";

const EXPECTED = {
  "claude-code/compaction.jsonl": [
    "Write a greeting script. | completed | T",
    "continue | completed | TK",
    "Check it again. | completed | TFST",
  ],
  "claude-code/redrive.jsonl": [
    "What does the script print? | completed | TRT",
    "Does it take arguments? | completed | TRT",
  ],
  "claude-code/subagent-child.jsonl": ["Check the greeting script. | completed | TCT"],
  "claude-code/subagent.jsonl": [
    "Have a subagent check the script. | completed | TCT",
    "<task-notification> | completed | T",
  ],
  "claude-code/tool-interrupt-error.jsonl": [
    "Write a greeting script and run it. | completed | TCT",
    "Explain every step. | interrupted | T",
    "Try again. | error | N",
  ],
  "codex/abort-resume-tui-daemon.jsonl": [
    "hello | completed | TOT",
    "slow | interrupted |",
    "again | completed | T",
  ],
  "codex/compaction-resume-exec.jsonl": [
    "List the files. | completed | TCKT",
    "What is 2+2? | completed | T",
  ],
  "codex/made-up-old-events.jsonl": ["Plan it | completed | TSTK", "Go | error | N"],
  "codex/redrive-tui.jsonl": ["What is 2+2? | completed | TRT"],
  "codex/subagent-child.jsonl": ["| completed | T"],
  "codex/tool-turn-exec.jsonl": ["List the files. | completed | TCT"],
  "copilot/compaction-resume.jsonl": [
    "List the files. | completed | TCTK",
    "What is 2+2? | completed | T",
  ],
  "copilot/redrive.jsonl": ["What is 2+2? | completed | TRT"],
  "copilot/subagent.jsonl": ["Ask a subagent to count. | completed | CT"],
  "copilot/tool-turn.jsonl": ["List the files. | completed | TCT"],
  "cursor/made-up.jsonl": ["Fix the logouts | completed | TWTRT", "Explain | interrupted | T"],
  "devin/made-up.json": ["Fix the logouts | completed | CTRT", "Again | completed | T"],
  "gemini/headless-tool-redrive-resume.jsonl": [
    "List the files | completed | TCTRT",
    "Thanks | completed | T",
  ],
  "gemini/legacy-0.36.0.json": ["List the files | completed | TCTRT"],
  "gemini/tui-compress-rewind.jsonl": [
    "long one | completed | T",
    "short two | completed | T",
    "short three | completed | TK",
    "after compress | completed | T",
    "after rewind | completed | T",
  ],
  "gemini/tui-tool-redrive.jsonl": [
    "List the files SYS | completed | TCTRT",
    "two | completed | TNOTCTNOT",
  ],
  "hermes/made-up.jsonl": [
    "Fix the logouts | completed | CTRT",
    "Thanks | completed | TK",
    "More | token-limit | T",
    "Count | completed | T",
  ],
  "kimi/2.11.1.wire.jsonl": [
    "one | completed | T",
    "two | completed | TRT",
    "three | completed | CT",
    "four | completed | CCCT",
    "five | error | N",
    "seven | completed | T",
    "eight | completed | T",
  ],
  "kimi/subagent-child.wire.jsonl": ["child says hello | completed | TRT"],
  "kimi/subagent-parent.wire.jsonl": ["doSUB please | completed | CTRT"],
  "kimi/tool-turn-then-redrive.wire.jsonl": [
    "doTOOL please | completed | TCT",
    "hello | completed | TRT",
  ],
  "kimi/tui-abort-error-compaction.wire.jsonl": [
    "hello | completed | TRT",
    "doCARD now | completed | T",
    "doHTML now | completed | T",
    "crash turn | completed | T",
    "hang turn | completed | T",
    "doSLOW now | interrupted | T",
    "doERR now | error | N",
    "doSLOW again | completed | T",
    "queued one | completed | TK",
    "after compact | completed | TRT",
  ],
  "opencode/rewrite-abort-error.export.json": [
    "doSTREAM now | completed | T",
    "third | completed | T",
    "doHTML now | completed | T",
    "fourth | completed | T",
    "doSLOW now | interrupted | TN",
    "doERR now | error | N",
    "log it | error | N",
  ],
  "opencode/subagent-and-compaction.export.json": [
    "doSUB now | completed | CTRTK",
    "after compact | completed | T",
    "still alive | completed | T",
  ],
  "opencode/tool-turn-and-redrive.export.json": [
    "List the files – ünï | completed | TCTRT",
    "-second turn | completed | TRT",
  ],
  "qwen/headless-tool-redrive-resume.jsonl": [
    "List the files | completed | TCTRT",
    "Thanks | completed | T",
  ],
  "qwen/tui-redrive-compress.jsonl": [
    "Explain the project | completed | T",
    "And briefly? | completed | TRTK",
    "After compress | completed | T",
  ],
  "qwen/tui-rewind.jsonl": ["First question | completed | T", "After rewind | completed | T"],
};

for (const name of fixtureNames()) {
  Deno.test(`reads ${name}`, async () => {
    const items = await Array.fromAsync(readSessions(`${FIXTURES}/${name}`));
    assert.deepEqual(items.map(({ turn }) => outline(turn)), EXPECTED[name]);
    assert.equal(items[0].info.host, name.split("/")[0]);
    assert.equal(items[0].info.subagent, name.includes("child"));
  });
}

Deno.test("a tool step has its command and result, and a message its line", async () => {
  for (
    const [name, detail, line] of [
      ["claude-code/tool-interrupt-error.jsonl", "echo hello", 30],
      ["codex/tool-turn-exec.jsonl", "echo notes.txt", 19],
      ["copilot/tool-turn.jsonl", "echo notes.txt", 16],
      ["gemini/legacy-0.36.0.json", "echo hello", 67],
      ["kimi/tool-turn-then-redrive.wire.jsonl", "echo hi", 26],
      ["qwen/headless-tool-redrive-resume.jsonl", "echo hello", 8],
    ]
  ) {
    const [{ steps }] = await readTurns(`${FIXTURES}/${name}`);
    const at = steps.findIndex((step) => step.kind === "tool");
    assert.equal(steps[at].detail, detail, name);
    assert.ok(steps[at].result.includes(detail.slice("echo ".length)), name);
    assert.equal(steps[at + 1].line, line, name);
  }
});

Deno.test("Kimi: a turn is complete at its last step, and closed only after the hook", async () => {
  using home = tempHome();
  const lines = Deno.readTextFileSync(`${FIXTURES}/kimi/tool-turn-then-redrive.wire.jsonl`).split(
    "\n",
  );
  home.write("session_7/state.json", { cwd: "/there" });
  const states = [];
  for (const upTo of [21, 26, 27, 31, 32]) {
    const path = home.write("session_7/agents/main/wire.jsonl", lines.slice(0, upTo).join("\n"));
    const { info, turns: [turn] } = await readRecentTurns(path, { host: "kimi", count: 1 });
    assert.partialDeepStrictEqual(info, {
      host: "kimi",
      id: "session_7",
      cwd: "/there",
      subagent: false,
    });
    states.push(`${turn.end} ${turn.closed}`);
  }
  assert.deepEqual(states, [
    "open false",
    "open false",
    "completed false",
    "completed false",
    "completed true",
  ]);
});

Deno.test("Gemini: tells whether a compression or a rewind took the directive", async () => {
  using home = tempHome();
  const prompt = (id, added) => ({
    id,
    type: "user",
    content: [{ text: id }, { text: `<hook_context>${added}</hook_context>` }],
    displayContent: [{ text: id }],
  });
  const turn = (
    id,
    added = REMINDER,
  ) => [prompt(id, added), { id: `${id}!`, type: "gemini", content: "Hi.", model: "m" }];
  const copy = (type, text) => ({ id: `copy ${text}`, type, content: [{ text }] });
  const compress = (kept) => [
    copy("user", "A summary without its tags."),
    copy("gemini", "Got it. Thanks for the additional context!"),
    copy("user", `b<hook_context>${kept}</hook_context>`),
    copy("gemini", "Hi."),
    { $patch: { removeIds: ["a", "b"] } },
  ];
  const start = [
    { sessionId: "g", projectHash: "h" },
    ...turn("a"),
    ...turn("b", directive()),
    ...turn("c"),
  ];
  for (
    const [rest, prompt, lost] of [
      [[], "c", false],
      [compress(REMINDER), "c", true],
      [compress(directive()), "c", false],
      [[...compress(REMINDER), ...turn("d")], "d", true],
      [[...compress(REMINDER), ...turn("d", directive())], "d", false],
      [[{ $rewindTo: "c" }], "b", false],
      [[{ $rewindTo: "b" }], "a", true],
    ]
  ) {
    const { turns: [last] } = await readRecentTurns(
      home.write("g.jsonl", jsonl([...start, ...rest])),
      { count: 1 },
    );
    assert.deepEqual([last.prompt, last.directiveLost], [prompt, lost], JSON.stringify(rest));
  }
});

Deno.test("Claude Code: blocks join, inline subagents and local commands make no turn", async () => {
  using home = tempHome();
  const c = claudeRows();
  const side = (row) => ({ ...row, isSidechain: true });
  const path = home.write(
    "s.jsonl",
    jsonl([
      c.user("<command-name>/model</command-name>"),
      c.user("<local-command-stdout>Set</local-command-stdout>"),
      c.user(
        "<command-message>r</command-message><command-name>/review</command-name><command-args>a.ts</command-args>",
      ),
      c.call("Task"),
      side(c.user("Look")),
      side(c.say("Seen")),
      c.user("<command-name>/cost</command-name>"),
      c.user("<local-command-stdout>1</local-command-stdout>"),
      c.result("Seen"),
      c.say("One.", null, "m"),
      c.say("Two.", null, "m"),
    ]),
  );
  const turns = await readTurns(path);
  assert.deepEqual(turns.map(outline), ["/review a.ts | completed | CT"]);
  assert.equal(turns[0].steps[0].subagent, true);
  assert.equal(turns[0].steps[1].text, "One.\n\nTwo.");
});

Deno.test("Copilot's token limit and Qwen's interrupt are no completed turns", async () => {
  using home = tempHome();
  const ends = async (rows) => {
    const { turns } = await readRecentTurns(home.write("t.jsonl", jsonl(rows)), { count: 9 });
    return turns.map(({ end }) => end);
  };
  const copilot = (finishReason) => [
    { type: "user.message", data: { content: "Go" } },
    { type: "session.usage_record", data: { usage: { finishReason } } },
    { type: "assistant.message", data: { content: "Half" } },
  ];
  assert.deepEqual(await ends(["length", "stop"].flatMap(copilot)), ["token-limit", "completed"]);
  const qwen = (usageMetadata) => [
    { type: "user", message: { parts: [{ text: "Go" }] } },
    { type: "assistant", message: { parts: [{ text: "Half" }] }, usageMetadata },
  ];
  assert.deepEqual(await ends([{}, undefined].flatMap(qwen)), ["completed", "interrupted"]);
  assert.deepEqual(await ends([undefined, undefined].flatMap(qwen)), ["completed", "completed"]);
});
