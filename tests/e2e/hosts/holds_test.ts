// The inbox shows a session that waits for the user's permission, on the hosts that report it
// and have no test in inbox/.

import { WITH_CARD } from "../../support/replies.ts";
import { startAgent } from "../harness/mod.ts";
import { activityIs } from "./session.ts";

for (const host of ["kimi", "copilot", "qwen"]) {
  Deno.test(`${host}: a permission prompt holds the session until it is answered`, async () => {
    await using agent = startAgent(host);
    await agent.setup();
    const screen = await agent.open({ asking: true });
    const mayFinish = Promise.withResolvers();
    agent.model.queue({ shell: "touch made.txt" }, () => mayFinish.promise);
    try {
      await screen.submit("Make a file");
      await activityIs(agent, "permission");
      await screen.confirm(/1\. (Yes|Approve)/);
      await activityIs(agent, "working");
    } finally {
      mayFinish.resolve(WITH_CARD);
    }
    await activityIs(agent, "idle");
  });
}
