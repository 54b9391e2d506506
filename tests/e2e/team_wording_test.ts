import assert from "node:assert/strict";
import { ROOT } from "../support/home.ts";
import { CARD, PLAIN } from "../support/replies.ts";
import { startAgent } from "./harness/mod.ts";
import { directivesIn } from "./hosts/session.ts";

Deno.test("a team's wording reaches the model beside the directive, at a repair too", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  agent.home.write("project/CLAUDE.md", Deno.readTextFileSync(`${ROOT}/examples/team_wording.md`));
  agent.model.queue(PLAIN, CARD);
  await agent.headless("Check the lease", { env: { PLAIN_SPEAK: "repair" } });
  assert.deepEqual(agent.model.requests.map(directivesIn), [1, 1]);
  assert.ok(agent.model.requests.every(({ text }) => text.includes("Our readers are lawyers")));
});
