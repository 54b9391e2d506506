import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { REPAIR_REQUESTS } from "../../mod.ts";
import { fakeWindow } from "../session/window.ts";
import { ROOT, tempHome } from "../support/home.ts";
import { addReply, addSession, bash, carded, claudeRows } from "../viewer/seed.ts";

const ANSWER = "It was the <b>clock</b>.\n\n| a | b |\n| - | - |\n| =1 | 2 |";
const REPLY = carded(ANSWER, { tldr: "Fixed the logouts", action: "Commit locally" });
const TURNS = [
  { prompt: "Hello", steps: ["Hi."], minutes: 9 },
  { prompt: "Fix it", steps: ["Looking.", bash("date", "no\x1b[2Jon"), REPLY], minutes: 2 },
];

function showTest(name, run) {
  Deno.test(name, async () => {
    using home = tempHome();
    const transcript = await addSession(home, { session: "abc1", cwd: home.project, turns: TURNS });
    await addReply(home, { session: "abd2", text: "Older.", minutes: 60 });
    const show = async (...args) => {
      const { code, stdout, stderr } = await home.cli(["show", ...args]);
      assert.equal(code, 0, stderr);
      return stdout;
    };
    await run({ home, show, transcript });
  });
}

showTest("show prints the newest session's last card", async ({ show, transcript }) => {
  const expected = "project · Claude Code · 2 min ago\n\nYou: Fix it\n\n▸ Used 1 tool\n\n" +
    "TLDR\n  Fixed the logouts\nRecommended Action\n  💾 Commit locally\n";
  for (const args of [[], ["abc"], ["claude-code/abc1"], [transcript]]) {
    assert.equal(await show(...args), expected);
  }
});

showTest("show gives the original, everything or all turns as markdown", async ({ show }) => {
  const markdown = (...args) => show("--format", "markdown", ...args);
  assert.equal(await markdown("--original"), `${ANSWER}\n`);
  assert.equal(
    await markdown("--everything", "--original"),
    `Looking.\n\n▸ Bash \`date\`\n\n← \`noon\`\n\n${ANSWER}\n`,
  );
  assert.equal(
    await markdown("--all", "--original"),
    `> Hello\n\nHi.\n\n---\n\n> Fix it\n\n${ANSWER}\n`,
  );
});

showTest("show exports a table, and JSON", async ({ show }) => {
  assert.equal(await show("--table", "1", "--format", "tsv"), "a\tb\n'=1\t2\n");
  assert.equal(await show("--table", "1"), "| a | b |\n| --- | --- |\n| =1 | 2 |\n");
  assert.match(await show("--table", "1", "--format", "document"), /^<table border.*>=1</);
  const { turns, more } = JSON.parse(await show("--json"));
  assert.deepEqual([turns.length, turns[0].card.tldr, more], [1, "Fixed the logouts", true]);
});

showTest("its HTML is one file, with tool output only when asked", async ({ show }) => {
  const html = await show("--format", "html");
  assert.match(html, /^<!doctype html>[^]*default-src 'none'[^]*Fixed the logouts[^]*&lt;b&gt;/);
  assert.doesNotMatch(html, /<script|<link|<b>|noon/);
  assert.match(await show("--format", "html", "--everything"), /▸ Bash date\n← noon/);
});

showTest("show follows the settings of the session's folder", async ({ home, show }) => {
  home.write("project/.plain-speak.json", { openOn: "original", emojis: false });
  assert.match(await show(), /It was the[^]*Fixed the logouts[^]*\n {2}Commit locally/);
  assert.doesNotMatch(await show("--card"), /It was the/);
});

showTest("when the transcript is gone, the stored reply shows", async ({ home, transcript }) => {
  Deno.removeSync(transcript);
  const { stdout, stderr } = await home.cli(["show", "--original", "--format", "markdown"]);
  assert.equal(stdout, `${ANSWER}\n`);
  assert.match(stderr, /transcript is gone/);
});

showTest("a repair shows only with --system", async ({ home, show }) => {
  const first =
    "I traced the double receipts to a retry after slow sends and made it harmless now.";
  const steps = [first, { feedback: REPAIR_REQUESTS["missing-card"] }, carded("", { tldr: "One" })];
  const file = home.write(
    "r.jsonl",
    claudeRows({ session: "r", turns: [{ prompt: "Go", steps }] }),
  );
  assert.match(await show(file), /You: Go\n\nTLDR\n {2}One\n$/);
  assert.match(await show(file, "--system"), /Plain Speak asked for a card/);
});

showTest("a wrong call is one line with its fix", async ({ home }) => {
  const calls = [
    [["ab"], /fits 2 sessions; try claude-code\/abc1 \(Hello\) or claude-code\/abd2/],
    [["zzz"], /No session or file "zzz"/],
    [["--table", "2"], /No table 2: found 1 table/],
    [["--table", "0"], /from 1/],
    [["--format", "tsv"], /add --table/],
    [["--format", "htm"], /did you mean html/],
    [[home.write("notes.txt", "hello\n")], /not a transcript/],
  ];
  for (const [args, message] of calls) {
    const { code, stdout, stderr } = await home.cli(["show", ...args]);
    assert.deepEqual([code, stdout, stderr.split("\n").length], [2, "", 2]);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /doctor/);
  }
});

const SAMPLES = `${ROOT}/../shared/transcripts`;

Deno.test("real transcripts print in full", { ignore: !existsSync(SAMPLES) }, async () => {
  using home = tempHome();
  for (const host of ["claude", "codex", "copilot", "cursor", "gemini", "kimi", "opencode"]) {
    for (const { name } of Deno.readDirSync(`${SAMPLES}/${host}`)) {
      const args = ["show", `${SAMPLES}/${host}/${name}`, "--all", "--everything", "--system"];
      const { code, stdout, stderr } = await home.cli(args);
      assert.equal(code, 0, name);
      assert.match(stderr, name.includes("subagent-file") ? /a subagent's own/ : /^$/, name);
      assert.doesNotMatch(stdout.replace(/[\n\t]/g, ""), /\p{Cc}/u, name);
    }
  }
});

Deno.test("show prints the dialogs that a session waits at", async () => {
  using home = tempHome();
  const window = fakeWindow(home);
  const ask = (tool_name, tool_input) =>
    window.hook("PermissionRequest", { tool_name, tool_input });
  await window.hook("UserPromptSubmit", { prompt_id: "t", prompt: "Tidy up" });
  await ask("Bash", { description: "Delete old customers", command: "psql <<X\nDELETE\nX" });
  window.time += 5000;
  const file_path = home.write("prices.txt", "tea 1\ncake 2\n");
  await ask("Edit", { file_path, old_string: "cake 2", new_string: "cake 3" });
  const { stdout } = await home.cli(["show"]);
  assert.match(
    stdout,
    /description: Delete old customers\n {2}Command:\n {2}│ psql <<X\n {2}│ DELETE/,
  );
  assert.match(stdout, /1 more is waiting[^]*prices.txt[^]*│ -cake 2\n {2}│ \+cake 3/);
});
