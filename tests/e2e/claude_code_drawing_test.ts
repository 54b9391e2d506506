import assert from "node:assert/strict";
import { REPAIR_REQUESTS, SHORT_REQUESTS } from "../../src/turn/wording.ts";
import { recordsIn } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { claudeWithModule, count, flat, streamed } from "./claude_code/module.ts";

const DRAWN = /harmless\. ─+ Latest: Wanted .* TLDR: Each order .* 💾 Commit locally/;
/** A display hook of the user's own. */
const OWN_HOOK = `tee -a ~/batches | grep -q hunter2 && printf %s '${
  JSON.stringify({
    hookSpecificOutput: { hookEventName: "MessageDisplay", displayContent: "(redacted)\n" },
  })
}'; exit 0`;
const hooks = { MessageDisplay: [{ hooks: [{ type: "command", command: OWN_HOOK }] }] };

Deno.test("Claude Code's module draws in fullscreen", async (t) => {
  await using agent = await claudeWithModule({ settings: { hooks } });
  const { model } = agent;
  let screen = await agent.open();
  const lastTurn = (text) => flat(text).split("Show it").at(-1);
  async function shown(...replies) {
    model.queue(...replies);
    return lastTurn(await screen.ask("Show it"));
  }

  await t.step("no marker or raw card flashes by, and the card is drawn once", async () => {
    model.queue(streamed(WITH_CARD));
    await screen.submit("Show it");
    await screen.waitUntil((text) => {
      assert.doesNotMatch(text, /PLAIN_SPEAK|^\W*(Latest|TLDR)$/m);
      return text.includes(TLDR);
    });
    const text = lastTurn(await screen.waitForIdle());
    assert.match(text, DRAWN);
    assert.deepEqual([count(text, PLAIN), count(text, TLDR)], [1, 1]);
  });
  await t.step("the user's own display hook still runs", async () => {
    assert.match(await shown("It is hunter2.\n[[PLAIN_SPEAK_SKIP]]"), /● \(redacted\) [^[]*$/);
  });
  await t.step("a repair is one short line, asked in full and counted once", async () => {
    const text = await shown(PLAIN, CARD);
    assert.ok(text.includes(`${SHORT_REQUESTS["missing-card"]} ● ─`));
    assert.equal(count(model.last.text, REPAIR_REQUESTS["missing-card"]), 1);
    assert.equal(recordsIn(agent.home.state).decisions.at(-1).reason, "repaired");
  });
  await t.step("a card alone flips to its original and back", async () => {
    // A list is more than the module parses by itself.
    agent.configure({ display: "card", skipPhrases: ["nightly report"] });
    const text = await shown(streamed(`A reply of its own.\n\n${CARD}`));
    assert.match(text, /^ ● ─+ Latest: .* mistake\. \[ Show original \]/);
    await screen.click("Show original ]");
    assert.ok(!lastTurn(await screen.waitFor("A reply of its own.")).includes(TLDR));
    // A click right after a redraw is lost.
    await screen.waitForIdle();
    await screen.click("Show card ]");
    await screen.waitUntil((text) => !text.includes("A reply of its own."));
  });
  await t.step("Esc brings back all that was held", async () => {
    const text = ["Halfway there.\n\n", "[[PLAIN_SPEAK]]\n## Latest\nHalf a line"];
    agent.home.write("batches", "");
    model.queue({ text, hang: true, pauseMs: 200 });
    await screen.submit("Show it");
    await screen.waitUntil(() => agent.home.read("batches").includes("## Latest"));
    assert.match(lastTurn(await screen.interrupt()), /Halfway there\. Latest Half a line/);
  });
  await t.step("old replies are drawn after a resume", async () => {
    agent.configure({});
    await screen.quit();
    screen = await agent.open({ resume: true, rows: 100 });
    const text = flat(await screen.waitFor(TLDR));
    assert.match(text, DRAWN);
    assert.ok(!text.includes("[[PLAIN_SPEAK]]"));
  });
  await t.step("a 1 MB reply is shown to its end, even where cards stand alone", async () => {
    agent.configure({ display: "card" });
    const long = `${"All work and no play. ".repeat(45)}\n\n`.repeat(1000);
    const text = `${long}${WITH_CARD}`.match(/[^]{1,50000}/g);
    model.queue({ text });
    await screen.ask("Show it");
    await screen.waitUntil((text) =>
      /no play\. The receipts doubled .* ─+ Latest/.test(flat(text))
    );
  });
  await t.step("off takes effect in the running session", async () => {
    agent.configure({ enabled: false });
    assert.ok((await shown(WITH_CARD)).includes(`${PLAIN} [[PLAIN_SPEAK]]`));
  });
  assert.equal(agent.ranDisplayHook(), false);
});

Deno.test("Claude Code's module on the main screen, 40 columns wide", async (t) => {
  await using agent = await claudeWithModule({ settings: { tui: "default" } });
  const screen = await agent.open({ columns: 40 });

  await t.step("escapes and wide characters hide nothing", async () => {
    const card = CARD.replace(TLDR, "\x1b[8m每个订单现在只发送一张收据，不再重复发送给客户\x1b[2J");
    agent.model.queue(streamed(`Before \x1b[8mconcealed\x1b]0;title\x07 after.\n\n${card}`));
    const text = await screen.ask("Show it");
    assert.match(flat(text), /Before concealed after\. ─/);
    assert.match(text.replace(/\s/g, ""), /TLDR:每个订单现在只发送一张收据，不再重复发送给客户R/);
    assert.ok(!(await screen.read({ colour: true })).includes("[8m"));
  });
  await t.step("the keyboard flips every card to its original and back", async () => {
    agent.configure({ display: "card" });
    agent.model.queue(WITH_CARD);
    assert.ok(!flat(await screen.ask("Again")).includes(PLAIN));
    const text = flat(await screen.pressInTurn("C-x", "Tab", "o"));
    assert.ok(text.includes(PLAIN) && text.includes("Before concealed"));
    assert.ok(!flat(await screen.pressInTurn("o")).includes(PLAIN));
  });
  assert.equal(agent.ranDisplayHook(), false);
});

Deno.test("In safe mode nothing of ours runs, and the reply stands as written", async () => {
  await using agent = await claudeWithModule();
  const screen = await agent.open({ args: ["--safe-mode"] });
  agent.model.queue(WITH_CARD);
  assert.ok(flat(await screen.ask("Show it")).includes(`${PLAIN} [[PLAIN_SPEAK]]`));
  assert.doesNotMatch(agent.model.last.text, /Plain Speak/);
  assert.deepEqual(recordsIn(agent.home.state).decisions, []);
});

Deno.test("An Archive card is redrawn as Wait while a subagent works", async () => {
  await using agent = await claudeWithModule();
  const mayEnd = Promise.withResolvers();
  agent.model.always(() => mayEnd.promise, "subagent");
  const args = { description: "Look", prompt: "Look around", run_in_background: true };
  const archive = WITH_CARD.replace("Commit locally", "Archive");
  agent.model.queue({ tool: { name: "Agent", args } }, streamed(archive));
  const screen = await agent.open();
  await screen.submit("Send a helper");
  const text = await screen.waitFor(/Recommended Action: \S+ Wait/).finally(() =>
    mayEnd.resolve("Done.")
  );
  assert.doesNotMatch(text, /Archive/);
});
