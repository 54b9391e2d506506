import assert from "node:assert/strict";
import { readJson } from "../../../src/base/files.ts";
import { addReply } from "../../viewer/seed.ts";
import { ask, nextCard, rowOf, step } from "../answer/scene.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { alertProcesses } from "../harness/processes.ts";
import { cli } from "../hosts/session.ts";
import { card, UNCHECKED, walkAway } from "./scene.ts";
import { press, startNtfy } from "./servers.ts";

/** Sets up the phone with buttons, and returns a function that waits for its next message. */
async function connectPhone(agent, ntfy) {
  await agent.setup();
  await cli(agent, "config", "alerts.afterSeconds", "1");
  const { stdout } = await cli(agent, "phone", "--server", ntfy.url, "--answers", "--yes");
  const next = ntfy.reader(/^ {2}(http\S+)$/m.exec(stdout)[1]);
  await next();
  return next;
}

const alertsIn = (agent, name) => readJson(`${agent.home.state}/alerts/${name}.json`) ?? [];

Deno.test("claude-code: alerts follow the user's attention", UNCHECKED, async (test) => {
  await using ntfy = await startNtfy();
  await using agent = startAgent("claude-code");
  const next = await connectPhone(agent, ntfy);
  const screen = await agent.open();
  let row, alert;

  await step(test, "typing holds the alert, and the phone waits a minute longer", async () => {
    agent.model.queue(card("Refunds are ready"));
    row = await ask(agent, screen, "A private prompt");
    // The alert is raised about 20 seconds after the last key, and is then held for the phone.
    const device = Deno.readLinkSync(`/proc/${await screen.pid()}/fd/0`);
    await waitUntil(() => alertsIn(agent, "unsent").length);
    const raisedAt = Deno.statSync(`${agent.home.state}/alerts/unsent.json`).mtime;
    assert.ok(raisedAt - Deno.statSync(device).atime >= 19_000);
    await walkAway(screen);
    alert = await next();
    assert.equal(alert.message, "Refunds are ready\n1. Send them?\nA. Yes\nB. No");
    assert.doesNotMatch(JSON.stringify(alert), /private prompt|whole reply/);
  });

  await step(test, "a button reaches the model, and finished work is announced", async () => {
    agent.model.queue(card("Kept", { action: "Archive", questions: "" }));
    await press(alert.actions[1]);
    assert.equal((await next()).message, "Sent: option B.");
    await nextCard(agent, screen, row);
    assert.match(agent.model.last.newText, /Send them\?\nAnswer \(option B\): No/);
    assert.equal((await next()).message, "Kept\nArchive");
  });

  await step(test, "Esc is silent, and a question dialog is answered from the phone", async () => {
    agent.model.queue({ text: "Working on it", hang: true });
    await screen.submit("Start something long");
    await waitUntil(() => agent.model.active > 0);
    await screen.interrupt();
    await waitUntil(async () => (await rowOf(agent)).status === "interrupted");
    await walkAway(screen);
    // Another session's alert shows that the interruption, which came first, raised none.
    await addReply(agent.home, {
      session: "other",
      text: card("Later", { action: "Archive", questions: "" }),
    });
    assert.equal((await next()).message, "Later\nArchive");
    await cli(agent, "forget", "other");

    const options = ["Red", "Blue"].map((label) => ({ label, description: "Private detail" }));
    const questions = [{
      question: "Which colour?",
      header: "Colour",
      options,
      multiSelect: false,
    }];
    agent.model.queue(
      { tool: { name: "AskUserQuestion", args: { questions } } },
      card("Painted", { action: "Archive", questions: "" }),
    );
    await screen.submit("Paint it");
    await screen.waitFor(/Which colour\?/);
    await walkAway(screen);
    alert = await next();
    assert.match(
      alert.message,
      /^It has a question for you\.\n1\. Which colour\?\nA\. Red\nB\. Blue/,
    );
    assert.doesNotMatch(JSON.stringify(alert), /Private detail/);
    await press(alert.actions[1]);
    assert.equal((await next()).message, "Sent: option B.");
    assert.equal((await next()).message, "Painted\nArchive");
    assert.match(JSON.stringify(agent.model.last.messages.at(-1)), /Which colour.*Blue/);
    await screen.waitForIdle();
  });

  await step(test, "the process ends with the last session", async () => {
    assert.equal(alertProcesses(agent.home.dir).length, 1);
    await screen.quit();
    await waitUntil(() => !alertProcesses(agent.home.dir).length, { what: "the process to end" });
  });
});

Deno.test(
  "codex: its terminal is found although its hooks run in a daemon",
  UNCHECKED,
  async () => {
    await using agent = startAgent("codex");
    await agent.setup();
    const screen = await agent.open();
    const row = await ask(agent, screen);
    assert.match((await cli(agent, "go", row.session)).stderr, /in the tmux pane 0:0\.0/);
  },
);
