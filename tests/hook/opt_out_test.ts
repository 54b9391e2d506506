import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { directive, REPAIR_REQUESTS } from "../../src/turn/wording.ts";
import { claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";

const FILE = ".config/plain-speak/config.json";

function everythingIn({ state }) {
  return readdirSync(state, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name, parentPath }) => Deno.readTextFileSync(`${parentPath}/${name}`)).join();
}

Deno.test("with output mistyped, the user is told once, and no text is on disk at any moment", async () => {
  using home = await installedHome();
  home.write(FILE, { output: "of" });
  const claude = claudeSession(home);
  const { systemMessage, hookSpecificOutput } = await claude.fire("SessionStart", {
    source: "startup",
  });
  assert.match(systemMessage, /stores no text.*config.json: "output" .*did you mean "off"/);
  assert.equal(hookSpecificOutput.additionalContext, directive());
  assert.equal(
    (await claude.fire("UserPromptSubmit", { prompt: "Zebra" })).systemMessage,
    undefined,
  );

  // The host could be killed after any of these.
  const holdsNoText = () => assert.doesNotMatch(everythingIn(home), new RegExp(`Zebra|${TLDR}`));
  assert.equal(await claude.stop(`Zebra. ${PLAIN}`), REPAIR_REQUESTS["missing-card"]);
  holdsNoText();
  await claude.display({ index: 0, delta: `${CARD}\n` });
  holdsNoText();
  assert.ok((await claude.display({ index: 1, delta: "", final: true })).includes(TLDR));
  await claude.stop(CARD, { stop_hook_active: true });
  holdsNoText();
  assert.deepEqual(home.records().decisions.map(({ reason }) => reason), ["repaired"]);
  assert.deepEqual(readdirSync(`${home.state}/scratch`), []);
});

Deno.test("a mistyped master switch is off, and forget does not switch a session on", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  await claude.prompt();
  await claude.prompt("plain speak off");
  assert.equal((await home.cli(["forget", "s1"])).code, 0);
  assert.deepEqual([await claude.prompt(), await claude.stop(WITH_CARD)], [null, null]);

  home.write(FILE, { enable: false });
  const other = claudeSession(home, { session: "s2" });
  assert.match(
    (await other.fire("SessionStart")).systemMessage,
    /is off.*"enable" is not a setting/,
  );
  assert.deepEqual([await other.prompt(), await other.stop(WITH_CARD)], [null, null]);
  assert.deepEqual(home.records(), { decisions: [], outputs: [] });
});

Deno.test("a payload may begin with two byte-order marks", async () => {
  using home = await installedHome();
  const { command, payload } = claudeSession(home);
  const stdin = `\ufeff\ufeff${payload("SessionStart", { source: "startup" })}`;
  assert.match((await home.sh(command("SessionStart"), { stdin })).stdout, /additionalContext/);
});
