import assert from "node:assert/strict";
import { openInInbox } from "../answer/requests.ts";
import { startAgent } from "../harness/mod.ts";
import {
  asking,
  CLOSED,
  endWindow,
  INTERRUPTED,
  letGo,
  missing,
  replied,
  rowsAre,
  telling,
  WAITS,
  WORKING,
} from "./rows.ts";

const escalated = (cmd) => ({
  tool: {
    name: "exec_command",
    args: { cmd, sandbox_permissions: "require_escalated", justification: cmd },
  },
});

const HOSTS = {
  codex: { call: escalated, dialog: /1\. Yes/ },
  opencode: {
    dialog: /Allow once/,
    settings: [".config/opencode/opencode.json", { permission: { bash: "ask" } }],
    clear: "/new",
    stop: "idle",
    // The scripted model describes its commands for OpenCode.
    summary: "Run a command",
  },
  gemini: { dialog: /1\. Allow once/ },
};

for (const [host, particulars] of Object.entries(HOSTS)) {
  const { call = (shell) => ({ shell }), dialog, settings, clear = "/clear", stop = "stop" } =
    particulars;
  const { summary = "touch refused" } = particulars;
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
      await rowsAre(agent, { status: "permission", summary });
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

    await test.step("a missed stop is caught up", async () => {
      using _stop = missing(agent, stop);
      model.queue(asking("Unseen"));
      await screen.ask("Look again");
      await rowsAre(agent, replied("Unseen"));
    });

    await test.step("after /clear, one window is one agent", async () => {
      await screen.submit(clear);
      await screen.waitForIdle();
      model.queue(asking("A fresh start"));
      await screen.ask("Begin again");
      await rowsAre(agent, replied("A fresh start"), { ...CLOSED, summary: "Unseen" });
    });

    await test.step("a closed terminal closes the session", async () => {
      await endWindow(screen, "SIGHUP");
      await rowsAre(agent, { ...CLOSED, status: "replied" }, CLOSED);
    });
  });
}

for (const args of [[], ["--no-daemon"]]) {
  Deno.test(`${["codex", ...args].join(" ")}: a question tool, a subagent's dialog and a second window`, async () => {
    await using agent = startAgent("codex");
    const { model, home } = agent;
    const features = "[features]\ndefault_mode_request_user_input = true\nmulti_agent_v2 = true\n";
    home.write(".codex/config.toml", `${home.read(".codex/config.toml")}\n${features}`);
    await agent.setup();
    const screen = await agent.open({ asking: true, args });

    const options = ["SQLite", "Postgres"].map((label) => ({ label, description: label }));
    const questions = [{ id: "db", header: "Store", question: "Which database?", options }];
    const spawn = { task_name: "make", message: "Make it." };
    const steps = [escalated("touch delegated")];
    model.always(() => steps.shift() ?? "It is made.", "subagent");
    model.queue(
      { tool: { name: "request_user_input", args: { questions } } },
      { tool: { name: "spawn_agent", namespace: "collaboration", args: spawn } },
      asking("Meanwhile?"),
    );
    await screen.submit("Delegate it");
    await screen.waitFor("Which database?");
    await rowsAre(agent, { status: "question", summary: "Which database?", needsYou: true });
    await screen.confirm(/1\. SQLite/);
    await screen.waitFor(/1\. Yes/);
    await rowsAre(agent, { status: "permission", summary: "touch delegated", running: false });
    assert.equal((await openInInbox(agent)).refusal, "subagent");
    await screen.pressInTurn("Escape");
    await rowsAre(agent, replied("Meanwhile?"));

    // A new thread in another window is no /clear.
    const other = await agent.open({ asking: true, args });
    model.queue({ error: "Out of order" });
    await other.submit("Begin");
    await rowsAre(agent, { status: "error", needsYou: true }, replied("Meanwhile?"));
  });
}
