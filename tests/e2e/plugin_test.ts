import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { REMINDER } from "../../src/turn/wording.ts";
import { copyCheckout } from "../support/checkout.ts";
import { recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";
import { countIn, directivesIn } from "./hosts/session.ts";

/** Each host's command, and its word for installing a plugin. */
const COMMANDS = {
  "claude-code": ["claude", "install"],
  codex: ["codex", "add"],
  copilot: ["copilot", "install"],
};

const files = (folder) => readdirSync(folder, { recursive: true }).sort();

async function succeed(agent, command) {
  const { code, stdout, stderr } = await agent.exec(command);
  assert.equal(code, 0, stdout + stderr);
  return stdout + stderr;
}

async function assertActsOnce(agent, host) {
  const { model } = agent;
  const before = {
    requests: model.requests.length,
    records: recordsIn(agent.home.state).outputs.length,
  };
  const screen = await agent.open();
  model.queue(WITH_CARD, PLAIN, CARD);
  await screen.ask("First");
  await screen.ask("Second");
  const [, second, ...repairs] = model.requests.slice(before.requests);
  assert.deepEqual([
    directivesIn(second),
    countIn(second.newText, REMINDER),
    repairs.length,
  ], [1, 1, 1]);
  const outputs = recordsIn(agent.home.state).outputs.sort((a, b) => a.ts.localeCompare(b.ts));
  assert.deepEqual(
    outputs.slice(before.records).map((
      { host, reason, reply, card },
    ) => [host, reason, reply, card.tldr]),
    [[host, "marked", PLAIN, TLDR], [host, "repaired", PLAIN, TLDR]],
  );
  assert.equal(countIn(await screen.read({ scrollback: true }), TLDR), 2);
  await screen.quit();
}

for (const [host, [program, add]] of Object.entries(COMMANDS)) {
  Deno.test(`${host}: the marketplace plugin acts once, alone and beside an install`, async () => {
    await using agent = startAgent(host, { env: { DENO_DIR: Deno.env.get("DENO_DIR") } });
    const source = copyCheckout(`${agent.home.dir}/source`);
    const pristine = files(source);
    if (host === "claude-code") {
      // A malformed hook entry only warns, and the exit code stays 0.
      const report = await succeed(agent, ["claude", "plugin", "validate", source]);
      assert.match(report, /Validation passed\n/);
    }
    await succeed(agent, [program, "plugin", "marketplace", "add", source]);
    await succeed(agent, [program, "plugin", add, "plain-speak@plain-speak"]);
    await assertActsOnce(agent, host);
    await agent.setup();
    await assertActsOnce(agent, host);
    assert.deepEqual(files(source), pristine);
  });
}
