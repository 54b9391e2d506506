import assert from "node:assert/strict";
import { startAgent } from "../harness/mod.ts";
import { cli } from "../hosts/session.ts";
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

const DIALOG = /1\. Yes/;

Deno.test("claude-code: the inbox follows the screen", async (test) => {
  await using agent = startAgent("claude-code");
  const { model, home } = agent;
  const again =
    `[ ! -e ${home.project}/again ] || { rm ${home.project}/again; echo More >&2; exit 2; }`;
  home.write(".claude/settings.json", {
    hooks: { Stop: [{ hooks: [{ type: "command", command: again }] }] },
  });
  await agent.setup();
  let screen = await agent.open({ asking: true });

  /** Leaves a question open, and then answers it with a turn that goes as scripted. */
  async function answerQuestion(...replies) {
    model.queue(asking("Which way?"), ...replies);
    await screen.ask("Look into it");
    await rowsAre(agent, replied("Which way?"));
    await screen.submit("1A");
  }

  await test.step("an answered question does not come back after Esc", async () => {
    await answerQuestion({ text: "Publishing it", hang: true });
    await rowsAre(agent, { ...WORKING, title: "Small project" });
    await screen.waitUntil(() => model.requests.length === 2);
    await screen.interrupt();
    await rowsAre(agent, INTERRUPTED);
  });

  await test.step("nor after a refused step", async () => {
    await answerQuestion({ shell: "touch refused" });
    await screen.waitFor(DIALOG);
    await rowsAre(agent, { status: "permission", summary: "Run a command" });
    await screen.pressInTurn("Escape");
    await rowsAre(agent, INTERRUPTED);
    assert.equal((await agent.exec(["grep", "-r", "touch refused", home.state])).code, 1);
  });

  await test.step("nor after a turn with no text", async () => {
    model.always({ text: "" });
    await answerQuestion();
    await rowsAre(agent, { status: "finished", openCard: null });
    await screen.waitForIdle();
  });

  await test.step("an approved command is work, and so is a queued prompt", async () => {
    const first = Promise.withResolvers();
    const second = Promise.withResolvers();
    model.queue({ shell: WAITS }, () => first.promise, () => second.promise);
    try {
      const before = model.requests.length;
      await screen.submit("Run it");
      await screen.confirm(DIALOG);
      await rowsAre(agent, WORKING);
      letGo(agent);
      await screen.waitUntil(() => model.requests.length === before + 2);
      // The spinner never lets the screen settle, which `submit` waits for.
      await screen.type("And then this");
      await screen.waitFor("And then this");
      await screen.press("Enter");
      await screen.waitFor(/queued messages/);
      first.resolve(asking("Too late to ask"));
      await screen.waitUntil(() => model.requests.length === before + 3);
      await rowsAre(agent, { ...WORKING, openCard: null });
    } finally {
      [first, second].forEach(({ resolve }) => resolve(telling("Both are done")));
    }
    await rowsAre(agent, replied("Both are done"));
    await screen.waitForIdle();
  });

  await test.step("a turn that another hook sends back is work, and keeps its question", async () => {
    const more = Promise.withResolvers();
    home.write("project/again", "");
    model.queue(asking("Asked before the hook"), () => more.promise);
    try {
      const before = model.requests.length;
      await screen.submit("Once more");
      await screen.waitUntil(() => model.requests.length === before + 2);
      await rowsAre(agent, WORKING);
    } finally {
      more.resolve(telling("The hook is content"));
    }
    await screen.waitForIdle();
    await rowsAre(agent, replied("Asked before the hook"));
  });

  await test.step("a subagent's dialog outlasts the main turn, and its notice closes nothing", async () => {
    const steps = [{ shell: "touch delegated" }];
    model.always(() => steps.shift() ?? "It is made.", "subagent");
    const args = { description: "Make it", prompt: "Make it.", subagent_type: "general-purpose" };
    model.queue(
      { tool: { name: "Agent", args } },
      asking("Meanwhile?"),
      telling("It has reported"),
    );
    await screen.submit("Delegate it");
    await screen.waitFor(DIALOG);
    await rowsAre(agent, { status: "permission", summary: "Run a command", running: false });
    assert.equal((await cli(agent, "inbox", "--count")).stdout, "1\n");
    await screen.confirm(DIALOG);
    await screen.waitFor("It has reported");
    await screen.waitForIdle();
    await rowsAre(agent, replied("Meanwhile?"));
    assert.doesNotMatch((await cli(agent, "inbox")).stdout, /--resume/);
  });

  await test.step("a missed stop and a missed prompt are caught up", async () => {
    using _stop = missing(agent, "stop");
    model.queue(asking("Unseen"), { text: "Going\nahead", hang: true });
    await screen.ask("Look again");
    await rowsAre(agent, replied("Unseen"));
    using _prompt = missing(agent, "prompt");
    await screen.submit("1A");
    await screen.waitFor("Going");
    await rowsAre(agent, { ...WORKING, openCard: null });
    await screen.interrupt();
  });

  await test.step("after /clear, one window is one agent", async () => {
    await screen.submit("/clear");
    await rowsAre(agent, CLOSED);
    await screen.waitForIdle();
    model.queue(asking("A fresh start"));
    await screen.ask("Begin again");
    await rowsAre(agent, replied("A fresh start"), CLOSED);
    assert.match((await cli(agent, "inbox")).stdout, /^1 agent needs you\n[^]*\n1 closed: /);
  });

  await test.step("a killed process is closed, and a resume opens it again", async () => {
    model.queue({ text: "Half way\nthere", hang: true });
    await screen.submit("1A");
    await screen.waitFor("Half way");
    await rowsAre(agent, WORKING, CLOSED);
    await endWindow(screen, "SIGKILL");
    await rowsAre(agent, { ...CLOSED, status: "interrupted", openCard: null }, CLOSED);
    screen = await agent.open({ resume: true });
    await rowsAre(agent, { ...INTERRUPTED, closed: false }, CLOSED);
  });

  await test.step("a failed request stays an error after the terminal closes", async () => {
    model.queue({ error: "Out of order" });
    await screen.submit("Try again");
    await rowsAre(agent, { status: "error", needsYou: true }, CLOSED);
    await endWindow(screen, "SIGHUP");
    await rowsAre(agent, { ...CLOSED, status: "error" }, CLOSED);
  });
});
