import assert from "node:assert/strict";
import { formatCard } from "../../src/card/format.ts";
import { processReply } from "../../src/card/process.ts";
import { runReader } from "../../src/cli/filter_from.ts";
import { message, REPLY, TLDR } from "../card/support.ts";
import { ROOT, tempHome } from "../support/home.ts";

const captured = (name) => Deno.readTextFileSync(`${ROOT}/tests/fixtures/headless/${name}`);
const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

async function filter(args, stdin, settings) {
  using home = tempHome();
  if (settings) home.write("project/.plain-speak.json", settings);
  return await home.cli(["filter", ...args], { stdin });
}

const HINT = "A scripted run is asked for a card only if you start the agent with PLAIN_SPEAK=on.";

Deno.test("filter prints the reply, the card or the result", async () => {
  const result = processReply(message());
  assert.deepEqual(await filter([], message()), { code: 0, stdout: `${REPLY}\n`, stderr: "" });
  assert.equal((await filter(["--card"], message())).stdout, `${formatCard(result.card)}\n`);
  assert.deepEqual(JSON.parse((await filter(["--json"], `\ufeff${message()}`)).stdout), result);
});

Deno.test("filter --card says on stderr that there is none", async () => {
  assert.deepEqual(await filter(["--card"], REPLY), {
    code: 0,
    stdout: "",
    stderr: `The reply has no card (no-card). ${HINT}\n`,
  });
});

Deno.test("filter follows the settings in force", async () => {
  const response = "- I fixed `src/tax/vat.ts`.";
  const { stdout } = await filter(["--card"], message({ response }), {
    emojis: false,
    scrubJargon: false,
  });
  assert.ok(stdout.endsWith(`Action\nCommit locally\n\n## Response\n${response}\n`));
});

Deno.test("filter lets no control character through", async () => {
  const text = "a\x1b]0;title\x07\x1b[2Jb\x9b1mc\n";
  assert.equal((await filter([], text)).stdout, "abc\n");
  const { stdout } = await filter(["--json"], text);
  assert.match(stdout, /^[ -~]+\n$/);
  assert.equal(JSON.parse(stdout).reply, text);
});

Deno.test("filter refuses a reply over 1 MB, bare or in JSON", async () => {
  const result = "word ".repeat(220_000);
  for (
    const call of [[[], result], [
      ["--from", "claude-code"],
      JSON.stringify({ type: "result", result }),
    ]]
  ) {
    const { code, stdout, stderr } = await filter(...call);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /^plain-speak: The reply is over 1 MB.*\n$/);
  }
});

Deno.test("every JSON form of a headless run gives its final reply", () => {
  const forms = [
    "claude-code.json.json",
    "claude-code.verbose.json",
    "claude-code.stream.jsonl",
    "codex.json.jsonl",
  ]
    .map((name) => [name.split(".")[0], captured(name)]);
  forms.push(["claude-code", JSON.stringify(JSON.parse(forms[0][1]), null, 2)]);
  forms.push(["codex", `A warning from stderr\r\n${forms[3][1].replaceAll("\n", "\r\n")}`]);
  for (const [host, output] of forms) {
    const { reply, earlier, cutShort } = runReader(host)(output);
    assert.deepEqual([earlier, cutShort], [null, false]);
    assert.equal(processReply(reply).reply, "The duplicate receipts came from a retry.");
  }
});

Deno.test("structured output is the reply, and a subagent's text is not", () => {
  const content = [{ type: "text", text: "Found it." }];
  const output = jsonLines([
    { type: "assistant", parent_tool_use_id: "toolu_1", message: { content } },
    { type: "result", result: "", structured_output: { ok: true } },
  ]);
  assert.equal(runReader("claude-code")(output).reply, '{"ok":true}');
});

Deno.test("a failed run, other input and other hosts are refused with the cause", () => {
  assert.throws(
    () => runReader("claude-code")(captured("claude-code.error.json")),
    /model is unavailable/,
  );
  assert.throws(
    () => runReader("claude-code")(captured("claude-code.maxturns.json")),
    /maximum number of turns/,
  );
  assert.throws(() => runReader("codex")(captured("codex.error.jsonl")), /model is unavailable/);
  assert.throws(() => runReader("codex")(captured("claude-code.json.json")), /codex exec --json/);
  assert.throws(() => runReader("claude-code")(REPLY), /leave out --from/);
  assert.throws(() => runReader("gemini"), /claude-code or codex/);
});

Deno.test("filter joins a repair in a stream to the reply that it mends", async () => {
  const texts = [REPLY, message({ reply: "" })];
  const streams = {
    "codex": [
      ...texts.map((text) => ({ type: "item.completed", item: { type: "agent_message", text } })),
      { type: "turn.completed" },
    ],
    "claude-code": [
      ...texts.map((text) => ({
        type: "assistant",
        message: { content: [{ type: "text", text }] },
      })),
      { type: "result", result: texts[1] },
    ],
  };
  for (const [host, rows] of Object.entries(streams)) {
    const result = JSON.parse((await filter(["--json", "--from", host], jsonLines(rows))).stdout);
    assert.deepEqual([result.reason, result.reply, result.card.tldr], ["repaired", REPLY, TLDR]);
  }
});

Deno.test("filter finds a card that a tool call follows in a stream", async () => {
  const item = (item) => ({ type: "item.completed", item });
  const block = (block) => ({ type: "assistant", message: { content: [block] } });
  for (const closing of ["Notes saved.", ""]) {
    const streams = {
      "codex": [
        item({ type: "agent_message", text: message() }),
        item({ type: "command_execution" }),
        item({ type: "agent_message", text: closing }),
        { type: "turn.completed" },
      ],
      "claude-code": [
        block({ type: "text", text: message() }),
        block({ type: "tool_use" }),
        block({ type: "text", text: closing }),
        { type: "result", result: closing },
      ],
    };
    for (const [host, rows] of Object.entries(streams)) {
      const { code, stdout } = await filter(["--require-card", "--from", host], jsonLines(rows));
      assert.deepEqual([code, stdout.trim()], [0, `${REPLY}\n\n${closing}`.trim()]);
    }
  }
});

Deno.test("filter --require-card exits 1 without a valid card, and still prints", async () => {
  assert.equal((await filter(["--require-card"], message())).code, 0);
  assert.deepEqual(await filter(["--require-card"], "Done."), {
    code: 1,
    stdout: "Done.\n",
    stderr: `The reply has no card (short). ${HINT}\n`,
  });
  const unasked = message({ action: "Answer questions", questions: "" });
  for (const reply of ["", unasked]) {
    assert.equal((await filter(["--require-card", "--json"], reply)).code, 1);
  }
});
