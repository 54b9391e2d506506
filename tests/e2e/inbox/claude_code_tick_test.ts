// A schedule fires on the minute, so this waits in a file of its own.

import { startAgent } from "../harness/mod.ts";
import { asking, replied, rowsAre, telling } from "./rows.ts";

Deno.test("claude-code: a scheduled tick leaves a question open", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  const screen = await agent.open();
  const args = { cron: "* * * * *", prompt: "Check the build", recurring: false };
  const tool = { name: "CronCreate", args };
  agent.model.queue({ tool }, asking("Which way?"), telling("The build is fine", "Wait"));
  await screen.submit("Keep an eye on the build");
  await screen.waitFor("The build is fine");
  await screen.waitForIdle();
  await rowsAre(agent, { ...replied("Which way?"), prompts: 1 });
});
