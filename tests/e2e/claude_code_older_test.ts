// Older releases read the same settings file, and some drop all of it over one unknown event.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";
import { cli, countIn, directivesIn, endings, play } from "./hosts/session.ts";

/** Each version, and whether it loads our plugin folder. */
const VERSIONS = { "2.1.50": false, "2.1.286": true };

for (const [version, redraws] of Object.entries(VERSIONS)) {
  Deno.test(`Claude Code ${version}: a deny rule holds, no dialog shows, and the card comes`, async () => {
    await using agent = startAgent("claude-code", { version });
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
    assert.doesNotMatch(await screen.read(), /warning|error|invalid|unknown hook/i);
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
