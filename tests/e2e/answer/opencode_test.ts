import { startAgent } from "../harness/mod.ts";
import { playAnswers, step, withdrawFromFrozen } from "./scene.ts";

Deno.test("opencode: answering", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  await using agent = startAgent("opencode");
  agent.home.write(".config/opencode/opencode.json", { permission: { bash: "ask" } });
  await agent.setup();
  const screen = await agent.open();
  await playAnswers(test, agent, screen, {
    dialog: { call: (shell) => ({ shell }), shows: /Allow once/ },
    whileOpen: () =>
      step(
        test,
        "an answer that is not taken is withdrawn",
        () => withdrawFromFrozen(agent, screen),
      ),
  });
});
