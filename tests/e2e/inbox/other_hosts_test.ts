import { startAgent } from "../harness/mod.ts";
import {
  asking,
  CLOSED,
  endWindow,
  INTERRUPTED,
  letGo,
  replied,
  rowsAre,
  telling,
  WAITS,
  WORKING,
} from "./rows.ts";

const escalated = (cmd) => ({
  tool: {
    name: "exec_command",
    args: { cmd, sandbox_permissions: "require_escalated", justification: "May I?" },
  },
});

const HOSTS = {
  // After its /clear, Codex takes a minute to end the old session.
  codex: { call: escalated, dialog: /1\. Yes/ },
  opencode: {
    dialog: /Allow once/,
    settings: [".config/opencode/opencode.json", { permission: { bash: "ask" } }],
  },
  gemini: { dialog: /1\. Allow once/, clear: "/clear" },
};

for (
  const [host, { call = (shell) => ({ shell }), dialog, settings, clear }] of Object.entries(HOSTS)
) {
  Deno.test(`${host}: the inbox follows the screen`, async (test) => {
    await using agent = startAgent(host);
    const { model } = agent;
    if (settings) agent.home.write(...settings);
    await agent.setup();
    const screen = await agent.open({ asking: true });

    await test.step("an answered question does not come back after a refused step", async () => {
      model.queue(asking("Which way?"), call("touch refused"));
      await screen.ask("Look into it");
      await rowsAre(agent, replied("Which way?"));
      await screen.submit("1A");
      await screen.waitFor(dialog);
      await rowsAre(agent, { status: "permission", summary: "Run: touch refused" });
      await screen.pressInTurn("Escape");
      await rowsAre(agent, INTERRUPTED);
    });

    await test.step("an approved command is work", async () => {
      model.queue(call(WAITS), telling("It ran"));
      await screen.submit("Run it");
      await screen.waitFor(dialog);
      await rowsAre(agent, { status: "permission" });
      await screen.confirm(dialog);
      await rowsAre(agent, WORKING).finally(() => letGo(agent));
      await rowsAre(agent, replied("It ran"));
      await screen.waitForIdle();
    });

    const earlier = clear ? [CLOSED] : [];
    await test.step({
      name: "after /clear, one window is one agent",
      ignore: !clear,
      async fn() {
        await screen.submit(clear);
        await screen.waitForIdle();
        model.queue(asking("A fresh start"));
        await screen.ask("Begin again");
        await rowsAre(agent, replied("A fresh start"), CLOSED);
      },
    });

    await test.step("a closed terminal closes the session", async () => {
      await endWindow(screen, "SIGHUP");
      await rowsAre(agent, { ...CLOSED, status: "replied" }, ...earlier);
    });
  });
}
