import assert from "node:assert/strict";
import { ask, nextCard } from "../answer/scene.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { alertProcesses } from "../harness/processes.ts";
import { cli } from "../hosts/session.ts";
import { card, UNCHECKED } from "./scene.ts";
import { press, startNtfy } from "./servers.ts";

Deno.test(
  "claude-code: from its question to a pressed button, and on to the model",
  UNCHECKED,
  async () => {
    await using ntfy = await startNtfy();
    await using agent = startAgent("claude-code");
    await agent.setup();
    await cli(agent, "config", "alerts.afterSeconds", "1");
    const { stdout } = await cli(agent, "phone", "--server", ntfy.url, "--answers", "--yes");
    const next = ntfy.reader(/^ {2}(http\S+)$/m.exec(stdout)[1]);
    await next();

    const screen = await agent.open();
    agent.model.queue(
      card("Refunds are ready"),
      card("Kept", { action: "Archive", questions: "" }),
    );
    const row = await ask(agent, screen, "A private prompt");
    const alert = await next();
    assert.equal(alert.message, "Refunds are ready\n1. Send them?\nA. Yes\nB. No");
    assert.doesNotMatch(JSON.stringify(alert), /private prompt|whole reply/);

    await press(alert.actions[1]);
    assert.equal((await next()).message, "Sent: option B.");
    await nextCard(agent, screen, row);
    assert.match(agent.model.last.newText, /Send them\?\nAnswer \(option B\): No/);

    assert.equal(alertProcesses(agent.home.dir).length, 1);
    await screen.quit();
    await waitUntil(() => !alertProcesses(agent.home.dir).length, { what: "the process to end" });
  },
);
