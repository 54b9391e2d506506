import assert from "node:assert/strict";
import { readPromptStart, readSessionName } from "../../src/hosts/naming.ts";
import { HOST_IDS } from "../../src/transcript/model.ts";
import { tempHome } from "../support/home.ts";
import { claudeRows, database, FIXTURES, jsonl } from "../support/transcripts.ts";

const nameOf = (host, transcript, session = "s1") => readSessionName({ host, session, transcript });

Deno.test("Claude Code: the user's name outranks a later automatic one", async () => {
  using home = tempHome();
  const c = claudeRows();
  const auto = (aiTitle) => ({ type: "ai-title", aiTitle });
  const custom = (customTitle) => ({ type: "custom-title", customTitle });
  const bulk = Array.from({ length: 30 }, () => c.result("x".repeat(40_000)));
  const cases = [
    [[c.user('What is a "custom-title"?')], null],
    [[auto("Old"), auto("New")], "New"],
    [[custom("First"), custom(" My\n shop "), auto("Auto")], "My shop"],
    [[custom("Mine"), custom(""), auto("Auto")], "Auto"],
    [[auto("Early"), ...bulk], "Early"],
  ];
  for (const [rows, name] of cases) {
    assert.equal(await nameOf("claude-code", home.write("s1.jsonl", jsonl(rows))), name);
  }
});

Deno.test("the other hosts' names come from where each keeps them", async () => {
  using home = tempHome();
  const rollout = home.write(".codex/sessions/2026/03/01/rollout.jsonl", "");
  const index = [{ id: "s1", thread_name: "Old" }, { id: "s2", thread_name: "Other" }];
  home.write(".codex/session_index.jsonl", jsonl(index));
  assert.equal(await nameOf("codex", rollout), "Old");
  home.write(".codex/session_index.jsonl", jsonl([...index, { id: "s1", thread_name: "New" }]));
  assert.equal(await nameOf("codex", rollout), "New");

  for (
    const value of ["'Shop: it''s\n  late'", '"Shop: it\'s\\nlate"', "|-\n  Shop: it's\n\n  late"]
  ) {
    home.write("copilot/workspace.yaml", `id: s1\nname: ${value}\nuser_named: true\n`);
    assert.equal(await nameOf("copilot", `${home.dir}/copilot/events.jsonl`), "Shop: it's late");
  }

  const title = { type: "system", subtype: "custom_title", systemPayload: { customTitle: "Q" } };
  assert.equal(await nameOf("qwen", home.write("qwen", jsonl([title]))), "Q");

  const call = { id: "m", type: "gemini", toolCalls: [{ args: { summary: "No" } }] };
  const chat = jsonl([{ sessionId: "s1" }, { $set: { summary: "G" } }, call]);
  assert.equal(await nameOf("gemini", home.write("gemini", chat)), "G");

  const wire = home.write("session_1/agents/main/wire.jsonl", "");
  for (const [title, name] of [["K", "K"], ["New Session", null]]) {
    home.write("session_1/state.json", { title });
    assert.equal(await nameOf("kimi", wire), name);
  }

  const session = [{ id: "s1", title: "O" }, { id: "s2", title: "New session - 2026-03-01T10:00" }];
  using _opencode = database(`${home.dir}/o.db`, {
    session,
    message: [{ id: 1 }],
    part: [{ id: 1 }],
  });
  assert.equal(await nameOf("opencode", `${home.dir}/o.db`), "O");
  assert.equal(await nameOf("opencode", `${home.dir}/o.db`, "s2"), null);
  using _hermes = database(`${home.dir}/h.db`, { sessions: session, messages: [{ id: 1 }] });
  assert.equal(await nameOf("hermes", `${home.dir}/h.db`), "O");
});

Deno.test("the start of the first prompt is the user's words", async () => {
  const prompts = {
    "claude-code/redrive.jsonl": "What does the script print?",
    "codex/redrive-tui.jsonl": "What is 2+2?",
    "copilot/tool-turn.jsonl": "List the files.",
    "cursor/made-up.jsonl": "Fix the logouts",
    "gemini/tui-compress-rewind.jsonl": "long one",
    "gemini/legacy-0.36.0.json": "List the files",
  };
  for (const [name, prompt] of Object.entries(prompts)) {
    const place = { host: name.split("/")[0], session: "s1", transcript: `${FIXTURES}/${name}` };
    assert.equal(await readPromptStart(place), prompt);
  }
});

Deno.test("a transcript that is missing, a folder or junk gives no title", async () => {
  using home = tempHome();
  for (const transcript of [null, `${home.dir}/none`, home.dir, home.write("junk", "{\0\n[")]) {
    for (const host of HOST_IDS) {
      const place = { host, session: "s1", transcript };
      assert.deepEqual([await readSessionName(place), await readPromptStart(place)], [null, null]);
    }
  }
});
