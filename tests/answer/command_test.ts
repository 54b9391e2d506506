import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { loadSettings } from "../../src/config/load.ts";
import { fakeWindow, turn } from "../session/window.ts";
import { tempHome } from "../support/home.ts";
import { receivingHost } from "./receiving_host.ts";

const KEY = { host: "claude-code", session: "s1" };
const RUN = { tool_name: "Bash", tool_input: { command: "rm -rf old-data" } };

/** A session in mid-turn, whose host takes every answer. */
function commandTest(name, run) {
  Deno.test(name, async () => {
    using home = tempHome();
    const window = await turn(fakeWindow(home, { reports: false }), null);
    const received = [];
    await using _host = await receivingHost(home, KEY, ({ response }) => {
      received.push(response);
      return "sent";
    });
    async function answer(args, stdin = "") {
      const { code, stdout, stderr } = await home.cli(["answer", "s1", "--json", ...args], {
        stdin,
      });
      return `${code} ${stdout ? JSON.parse(stdout).outcome : stderr}`;
    }
    async function raise(id, call) {
      await window.hook("PermissionRequest", { ...call, plain_speak: { id } });
      return (await window.row()).request?.id;
    }
    await run({ home, window, answer, raise, received });
  });
}

commandTest("only --allow with --card and approvals on allows a step", async (scene) => {
  const { home, answer, raise, received } = scene;
  assert.equal(await answer(["--deny"]), "1 nothing-to-approve");
  assert.equal(await answer(["go on"]), "1 busy");
  const id = await raise("first", RUN);
  assert.equal(await answer(["yes"]), "1 dialog");
  assert.equal(await answer(["--allow", "--card", id]), "1 approvals-off");
  await home.cli(["config", "approvals", "true"]);
  assert.match(await answer(["--allow", "--yes"]), /^2 .*needs --card/);
  assert.match(await answer(["--allow", "--card", id, "--text", "not yet"]), /^2 .*no words/);
  assert.match(await answer(["--allow", "--deny", "--card", id]), /^2 /);
  await raise("second", RUN);
  assert.equal(await answer(["--deny"]), "1 several-open");
  assert.equal(await answer(["--allow", "--card", id]), "0 sent");
  assert.deepEqual(received, [{ kind: "allow" }]);
});

commandTest("a question takes only what it offers", async ({ answer, raise, received }) => {
  const options = [{ label: "Postgres" }, { label: "SQLite" }];
  const questions = [{ question: "Which database?", options }, { question: "Why?", options }];
  const id = await raise("first", { tool_name: "AskUserQuestion", tool_input: { questions } });
  assert.match(await answer(["1AB"]), /^2 .*takes one option/);
  assert.match(await answer(["1A", "--text", "and more"]), /^2 .*which question/);
  assert.equal(await answer(["SQLite please"]), "1 dialog");
  assert.equal(await answer(["--allow", "--card", id]), "1 nothing-to-approve");
  assert.equal(await answer(["1B", "2: it is small"]), "0 sent");
  const answers = [{ labels: ["SQLite"], words: "" }, { labels: [], words: "it is small" }];
  assert.deepEqual(received, [{ kind: "answers", answers }]);
});

commandTest("words on stdin continue a stopped turn, unchanged or not at all", async (scene) => {
  const { window, answer, received } = scene;
  const words = '1A "R&D" café\r\n%PATH%';
  const encodings = [[["-"], "utf8"], [["--text", "-"], "utf16le"]];
  for (const [args, encoding] of encodings) {
    await (await turn(window, null)).hook("StopFailure", { error: "rate_limit" });
    assert.match(await answer(args, Buffer.from(words, "latin1")), /^2 .*not UTF-8/);
    assert.equal(await answer(args, Buffer.from(`\ufeff${words}\r\n`, encoding)), "0 sent");
    assert.deepEqual(received.splice(0), [{ kind: "prompt", text: words.replace("\r", "") }]);
  }
  assert.match(await answer(["-"], "x".repeat(300_000)), /^2 .*50000 characters/);
});

Deno.test("neither a project nor an agent's shell can switch approvals on", async () => {
  using home = tempHome();
  const isOn = async () => (await loadSettings(home.env, home.project)).settings.approvals;
  home.write("project/.plain-speak.json", { approvals: true });
  const inShell = (value) => home.cli(["config", "approvals", value], { env: { CLAUDECODE: "1" } });
  assert.match((await inShell("on")).stderr, /agent must not/);
  assert.equal(await isOn(), false);
  await home.cli(["config", "approvals", "on"]);
  assert.equal(await isOn(), true);
  assert.equal((await inShell("off")).code, 0);
  assert.equal(await isOn(), false);
});
