import assert from "node:assert/strict";
import { WITH_CARD } from "../support/replies.ts";
import { withOwnEtc } from "./claude_code/policy.ts";
import { startAgent } from "./harness/mod.ts";
import { directivesIn } from "./hosts/session.ts";

/** Each policy, and whether our hooks run under it. */
const POLICIES = {
  "allow_managed_hooks_only = false": true,
  "allow_managed_hooks_only = true": false,
  "[features]\nhooks = false": false,
};

Deno.test("Codex: doctor names a managed policy just when it blocks our hooks", async () => {
  await using agent = startAgent("codex", { env: { PLAIN_SPEAK: "on" } });
  const { home, model } = agent;
  await agent.setup();
  // The hooks are approved on screen.
  await (await agent.open()).quit();
  model.always(() => WITH_CARD);
  const run = (...command) => agent.exec([...withOwnEtc(home), ...command]);
  for (const [policy, runs] of Object.entries(POLICIES)) {
    home.write("etc/codex/requirements.toml", policy);
    await run("codex", "exec", "--skip-git-repo-check", "Hello");
    assert.equal(directivesIn(model.last), Number(runs), policy);
    const { stdout } = await run(`${home.dir}/.local/bin/plain-speak`, "doctor");
    assert.equal(/managed policy blocks our hooks/.test(stdout), !runs, stdout);
  }
});
