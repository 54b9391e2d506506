import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { startAgent } from "../harness/mod.ts";
import { cli } from "../hosts/session.ts";
import { answersPrompts, openSession, refusesClearedSession, rowWith } from "./requests.ts";
import { answer, ask, nextCard, rowOf, step, STRAY } from "./scene.ts";

const SETTINGS = '{\n  // Mine\n  "beep": false\n}\n';
const FORM = {
  message: "Three things are left",
  requestedSchema: {
    properties: {
      db: {
        type: "string",
        title: "Database",
        enum: ["pg", "sq"],
        enumNames: ["Postgres", "SQLite"],
      },
      extras: {
        type: "array",
        title: "Extras",
        items: { type: "string", enum: ["Docs", "Tests"] },
      },
      key: { type: "string", description: "Which key?" },
    },
  },
};
const PLAN = { name: "exit_plan_mode", args: { summary: "Move the orders in two steps" } };

Deno.test("copilot: answering", { sanitizeOps: false, sanitizeResources: false }, async (test) => {
  await using agent = startAgent("copilot");
  const { home, model } = agent;
  home.write(".copilot/settings.json", SETTINGS);
  const bash = `if grep -q 'hook blocks'; then echo '{"decision":"block","reason":"No"}'; fi`;
  const hooks = { userPromptSubmitted: [{ type: "command", bash }] };
  home.write(".copilot/hooks/mine.json", { version: 1, hooks });
  const { stdout } = await agent.setup(["--host", "copilot", "--answering"]);
  assert.match(stdout, /"experimental": true/);
  const screen = await agent.open({ asking: true });
  let card = await ask(agent, screen);
  await using browser = await openSession(agent, card);
  const { form, click } = browser;
  const turnEnds = async () => card = await nextCard(agent, screen, card);

  async function raise(tool, kind) {
    model.queue({ tool });
    await screen.submit("Carry on");
    return await rowWith(agent, screen, kind, ({ request }) => request.dialog.hostId);
  }

  await answersPrompts(test, agent, screen, browser);
  card = await rowOf(agent);

  await step(test, "an answer that the user's hook blocks leaves the card open", async () => {
    assert.equal(await answer(agent, card, "The hook blocks this"), "1 host-error");
    assert.equal((await rowOf(agent)).request.id, card.request.id);
  });

  await step(
    test,
    "a form's fields are answered as questions, unless the terminal is first",
    async () => {
      const row = await raise({ name: "ask_user", args: FORM }, "question");
      assert.deepEqual(row.queued, []);
      for (const label of ["SQLite", "Docs", "Tests"]) await form(row).getByText(label).click();
      await form(row).getByRole("textbox", { name: "question 3" }).fill("the staging key");
      assert.equal(await click(row, "Send"), "sent");
      await turnEnds();
      assert.match(model.last.newText, /db=sq, extras=Docs, Tests, key=the staging key/);

      const again = await raise({ name: "ask_user", args: FORM }, "question");
      assert.equal(await answer(agent, again, "--card", row.request.id, "1A"), "1 already-sent");
      await screen.waitFor(/ctrl\+d decline/);
      await screen.press("C-d");
      await turnEnds();
      assert.equal(await answer(agent, again, "--card", again.request.id, "1A"), "1 moved-on");
    },
  );

  await step(test, "a plan is sent back, refused once changed, and approved", async () => {
    const planFile = `.copilot/session-state/${card.session}/plan.md`;
    home.write(planFile, "# Plan\nCopy, then delete");
    await screen.press("BTab");
    await screen.waitFor(/Plan · Manual Approval/);
    const first = await raise(PLAN, "plan");
    assert.equal(first.request.detail, "# Plan\nCopy, then delete");
    home.write(planFile, "# Plan\nOnly copy");
    assert.equal(await answer(agent, first, "--allow", "--card", first.request.id), "1 changed");

    model.queue({ tool: PLAN });
    await form(first).getByRole("textbox").fill("Yes, but do not delete");
    assert.equal(await click(first, "Send back"), "sent");
    const second = await rowWith(
      agent,
      screen,
      "plan",
      ({ request }) => /Only/.test(request.detail),
    );
    assert.match(model.last.newText, /not approved[^]*Yes, but do not delete/);
    assert.equal(await click(second, "Approve"), "sent");
    await turnEnds();
    assert.match(model.last.newText, /Plan approved[^]*now in interactive mode/);
  });

  await step(test, "a permission is left to the window", async () => {
    model.queue({ shell: "touch made" });
    await screen.submit("Carry on");
    const row = await rowWith(agent, screen, "permission", ({ request }) => request.hasContent);
    assert.equal(await answer(agent, row, "--deny"), "1 in-window");
    await screen.confirm(/1\. Yes/);
    await turnEnds();
    assert.match((await cli(agent, "doctor")).stdout, /questions, plans; in its window only: perm/);
  });

  await step(test, "only the session on screen is answered after /clear", async () => {
    card = await refusesClearedSession(agent, screen);
  });

  await step(test, "a closed session is refused, and uninstalling undoes the setup", async () => {
    await screen.quit();
    assert.equal(await answer(agent, card, STRAY), "1 closed");
    assert.equal((await cli(agent, "uninstall")).code, 0);
    assert.equal(home.read(".copilot/settings.json"), SETTINGS);
    assert.ok(!existsSync(`${home.dir}/.copilot/extensions`));
  });
});
