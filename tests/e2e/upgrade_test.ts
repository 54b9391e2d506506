// An upgrade from the last release, on the real CLIs.

import assert from "node:assert/strict";
import { installRelease } from "../support/release.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { Agent } from "./harness/agent.ts";
import { codex } from "./harness/drivers/codex.ts";
import { startAgent } from "./harness/mod.ts";
import { cli, directivesIn, endings, play, records } from "./hosts/session.ts";

const FIRST = { prompt: "Why?", replies: [WITH_CARD] };
const REPAIRED = { prompt: "And then?", replies: [PLAIN, CARD] };

Deno.test("Claude Code: a session that is running goes on through the upgrade", async () => {
  await using agent = startAgent("claude-code");
  await installRelease(agent.home);
  const screen = await agent.open();
  await play(agent, screen, FIRST);

  // The upgrade falls between this turn's prompt and its stop.
  const upgraded = `${agent.home.dir}/upgraded`;
  agent.model.queue({ shell: `until [ -e '${upgraded}' ]; do sleep 0.1; done` }, PLAIN, CARD);
  await screen.submit("Carry on");
  await screen.waitUntil(() => agent.model.requests.length === 2, "the command to begin");
  assert.match((await agent.setup()).stdout, /type \/reload-plugins/);
  Deno.writeTextFileSync(upgraded, "");
  await screen.waitUntil(
    () => endings(records(agent).decisions)[1] === "applied repaired",
    "a card",
  );
  await screen.waitForIdle();

  const { decisions, requests, shown } = await play(agent, screen, REPAIRED);
  assert.deepEqual(requests.map(directivesIn), [1, 1]);
  assert.deepEqual(endings(decisions), ["applied repaired"]);
  assert.doesNotMatch(shown, /hook error|settings (warning|error)/i);
  assert.ok((await cli(agent, "inbox")).stdout.includes(TLDR));

  await screen.submit("/reload-plugins");
  await screen.waitFor(/Reloaded/);
  assert.ok((await play(agent, screen, FIRST)).shown.includes(`TLDR: ${TLDR}`), "it is redrawn");
});

Deno.test("Codex: hooks that were approved under the last release still run, with no new review", async () => {
  const driver = { ...codex };
  await using agent = new Agent(driver);
  await installRelease(agent.home);
  const screen = await agent.open();
  await play(agent, screen, FIRST);
  assert.doesNotMatch((await agent.setup()).stdout, /Still to do/);

  // The card that was open before the upgrade can be answered after it.
  const [{ session }] = records(agent).outputs;
  agent.model.queue(WITH_CARD);
  const answered = await cli(agent, "answer", session, "--text", "Go ahead");
  assert.equal(answered.code, 0, answered.stderr);
  await screen.waitUntil(() => records(agent).outputs.length === 2, "the reply to the answer");
  await screen.waitForIdle();
  await screen.quit();

  // From here on, nobody answers a review.
  driver.dialogs = [];
  const { decisions, requests } = await play(agent, await agent.open(), REPAIRED);
  assert.deepEqual(requests.map(directivesIn), [1, 1]);
  assert.deepEqual(endings(decisions), ["applied repaired"]);
});
