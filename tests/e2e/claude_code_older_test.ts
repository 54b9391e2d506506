// Older releases read the same settings file, and some drop all of it over one unknown event.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { Agent } from "./harness/agent.ts";
import { claudeCode } from "./harness/drivers/claude_code.ts";
import { cli, countIn, directivesIn, endings, play } from "./hosts/session.ts";

/** Each version, and whether it loads our plugin folder. */
const VERSIONS = { "2.1.50": false, "2.1.286": true };

/** The mode that asks has had two names. */
const PERMISSIONS = ["--permission-mode=default", "--allowedTools=Bash"];
const driver = {
  ...claudeCode,
  headlessArgs: (prompt) => ["-p", prompt, ...PERMISSIONS],
  screenArgs: () => PERMISSIONS,
};

for (const [version, redraws] of Object.entries(VERSIONS)) {
  Deno.test(`Claude Code ${version}: a deny rule holds, no dialog shows, and the card comes`, async () => {
    await using agent = new Agent(driver, { version });
    const { home, model } = agent;
    home.write(".claude/settings.json", { permissions: { deny: ["Bash(touch denied)"] } });
    await agent.setup();
    // A team's entries, beside the user's.
    await agent.setup(["--project"]);

    model.queue({ shell: "touch denied" }, { shell: "touch allowed" }, "Done.");
    await agent.headless("Make two files");
    const made = ["denied", "allowed"].filter((name) => existsSync(`${home.project}/${name}`));
    assert.deepEqual(made, ["allowed"]);

    const screen = await agent.open();
    assert.doesNotMatch(
      await screen.read(),
      /(settings|hook) (warning|error)|invalid|setup issue/i,
    );
    const first = await play(agent, screen, { prompt: "Why?", replies: [WITH_CARD] });
    assert.deepEqual(first.requests.map(directivesIn), [1]);
    assert.deepEqual(endings(first.decisions), ["applied marked"]);
    assert.equal(first.shown.includes("[[PLAIN_SPEAK]]"), !redraws, first.shown);
    assert.equal(countIn(first.shown, TLDR), 1, first.shown);

    for (const prompt of ["And then?", "And after that?"]) {
      const { decisions, shown } = await play(agent, screen, { prompt, replies: [PLAIN, CARD] });
      assert.deepEqual(endings(decisions), ["applied repaired"]);
      assert.doesNotMatch(shown, /validation failed/);
    }
    const { stdout } = await cli(agent, "doctor");
    assert.equal(/too old for redrawing/.test(stdout), !redraws, stdout);
  });
}
