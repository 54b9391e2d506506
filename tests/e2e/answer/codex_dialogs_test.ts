import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { deliveryOf } from "../../../src/answer/route.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { cli } from "../hosts/session.ts";
import { button } from "../page/browser.ts";
import { answersPrompts, openInInbox, openSession, rowWith } from "./requests.ts";
import { answer, ask, nextCard, rowOf, step } from "./scene.ts";

const DIALOG = /1\. Yes, proceed/;
const PATCH = "*** Begin Patch\n*** Add File: new.txt\n+one\n*** End Patch";
const QUESTIONS = ["database", "key", "colour"].map((id) => ({
  id,
  header: id,
  question: `Which ${id}?`,
  options: ["First", "Second"].map((label) => ({ label, description: `The ${label} ${id}` })),
}));

function touch(file) {
  const args = { cmd: `touch ${file}`, justification: `Make ${file}` };
  return { name: "exec_command", args: { ...args, sandbox_permissions: "require_escalated" } };
}

/** Adds a hook of the user's own, which denies any step that names `forbidden`. */
function addDenyHook({ home }) {
  const decision = { behavior: "deny", message: "Never that file" };
  const output = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
  const command = `if grep -q forbidden; then echo '${JSON.stringify(output)}'; fi`;
  const file = JSON.parse(home.read(".codex/hooks.json"));
  file.hooks.PermissionRequest.push({ hooks: [{ type: "command", command }] });
  home.write(".codex/hooks.json", file);
}

const LEAKY = { sanitizeOps: false, sanitizeResources: false };

Deno.test("codex: answering its dialogs", LEAKY, async (test) => {
  await using agent = startAgent("codex");
  const { home, model } = agent;
  await agent.setup();
  addDenyHook(agent);
  const screen = await agent.open({ asking: true });
  let card = await ask(agent, screen);
  await using browser = await openSession(agent, card);
  const { page, form, click } = browser;
  const isMade = (file) => existsSync(`${home.project}/${file}`);
  const turnEnds = async () => card = await nextCard(agent, screen, card);

  async function raise(tool, { kind = "permission", queued = 0 } = {}) {
    model.queue({ tool });
    await screen.submit("Carry on");
    const isListed = (row) => row.request.dialog.hostId && row.queued.length === queued;
    return await rowWith(agent, screen, kind, isListed);
  }

  await step(
    test,
    "with approvals off, a step can be denied with words but not allowed",
    async () => {
      const row = await raise(touch("a"));
      const open = await openInInbox(agent);
      assert.deepEqual([open.id, open.summary, open.refusal], [row.request.id, "Make a", null]);
      assert.match(open.detail, /touch a/);
      assert.equal(await answer(agent, row, "--allow", "--card", open.id), "1 approvals-off");
      assert.equal(await answer(agent, row, "yes"), "1 dialog");
      await form(row).getByRole("textbox").fill("Use a copy");
      assert.equal(await button(page, "Allow once").count(), 0);
      assert.equal(await click(row, "Deny"), "sent");
      await turnEnds();
      assert.match(model.last.newText, /rejected by user[^]*Use a copy/);
      assert.ok(!isMade("a"));
    },
  );

  await step(test, "queued steps are answered one by one, and an old id is refused", async () => {
    await cli(agent, "config", "approvals", "true");
    const row = await raise([touch("b"), touch("c"), touch("d")], { queued: 2 });
    const [first, second, third] = [row.request, ...row.queued];
    const fileOf = ({ summary }) => summary.at(-1);
    await screen.waitFor(new RegExp(`\\$ touch ${fileOf(first)}`));
    assert.equal(await answer(agent, row, "--deny", "--card", second.id), "0 sent");
    assert.equal(await click(row, "Allow once"), "sent");
    assert.equal(await answer(agent, row, "--allow", "--card", first.id), "1 already-sent");
    await screen.waitFor(new RegExp(`\\$ touch ${fileOf(third)}`));
    await screen.press("y");
    await turnEnds();
    assert.equal(await answer(agent, row, "--allow", "--card", third.id), "1 moved-on");
    assert.deepEqual([first, second, third].map(fileOf).map(isMade), [true, false, true]);
  });

  await step(test, "when the terminal answers first, a denial is told so", async () => {
    const row = await raise(touch("e"));
    const delivery = await deliveryOf("codex");
    const outgoing = { id: "late", request: row.request, response: { kind: "deny", text: "" } };
    // The key is pressed after our last check, just before the reply goes out.
    async function isStillWanted() {
      await screen.confirm(DIALOG);
      await waitUntil(() => isMade("e"));
      return true;
    }
    assert.equal(await delivery.deliver(home.env, row, { ...outgoing, isStillWanted }), "moved-on");
    await turnEnds();
  });

  await step(test, "an edit shows its diff, and is allowed only as it was shown", async () => {
    const cmd = `apply_patch <<'END'\n${PATCH}\nEND`;
    const row = await raise({ name: "exec_command", args: { cmd } });
    assert.match(row.request.detail, /^--- \/dev\/null\n\+\+\+ .*new\.txt\n@@.*\n\+one$/);
    const other = { id: "other", request: { ...row.request, detail: "+two" } };
    const outgoing = { ...other, response: { kind: "allow" }, isStillWanted: () => true };
    assert.equal(await (await deliveryOf("codex")).deliver(home.env, row, outgoing), "changed");
    assert.equal(await click(row, "Allow once"), "sent");
    await turnEnds();
    assert.equal(home.read("project/new.txt"), "one\n");
  });

  await step(
    test,
    "a sender that is killed decides nothing, and the user's hook goes first",
    async () => {
      const row = await raise([touch("f"), touch("forbidden")]);
      assert.equal(row.request.summary, "Make f");
      const script = `import { deliveryOf } from "${
        import.meta.resolve("../../../src/answer/route.ts")
      }";
      const row = ${JSON.stringify(row)};
      const isStillWanted = () => Deno.kill(Deno.pid, "SIGKILL");
      const outgoing = { request: row.request, response: { kind: "allow" }, isStillWanted };
      await (await deliveryOf("codex")).deliver(Deno.env, row, outgoing);`;
      const env = { DENO_DIR: Deno.env.get("DENO_DIR") };
      const killed = await agent.exec(["deno", "eval", script], { env, cwd: Deno.cwd() });
      assert.equal(killed.code, 137, killed.stderr);
      assert.ok(!isMade("f"));
      await screen.confirm(DIALOG);
      await turnEnds();
      assert.deepEqual([isMade("f"), isMade("forbidden")], [true, false]);
    },
  );

  await answersPrompts(test, agent, screen, browser);
  card = await rowOf(agent);

  await step(test, "the advice for an error follows Codex's code", async () => {
    model.queue({ error: "Who are you?", status: 401 });
    await screen.submit("Carry on");
    const row = await rowWith(agent, screen, "stopped");
    assert.match(row.request.advice, /Sign in/);
    assert.match(row.request.detail, /Who are you/);
  });

  await step(test, "questions take options and own words", async () => {
    await screen.submit("/plan");
    await screen.waitFor(/Plan mode/);
    const tool = { name: "request_user_input", args: { questions: QUESTIONS } };
    const row = await raise(tool, { kind: "question" });
    await form(row).getByText("The Second database").click();
    await form(row).getByRole("textbox", { name: "question 2" }).fill("the staging key");
    assert.equal(await click(row, "Send"), "sent");
    await turnEnds();
    const result = model.last.messages.findLast(({ role }) => role === "tool").text;
    assert.deepEqual(JSON.parse(result).answers, {
      database: { answers: ["Second"] },
      key: { answers: ["the staging key"] },
      colour: { answers: [] },
    });
  });

  await step(test, "a proposed plan is shown whole, and left to the window", async () => {
    model.queue("<proposed_plan>\n# Move the orders\n- Copy them first\n</proposed_plan>");
    await screen.submit("Make a plan");
    const row = await rowWith(agent, screen, "plan");
    assert.equal(row.request.detail.trim(), "# Move the orders\n- Copy them first");
    assert.equal(await answer(agent, row, "--allow", "--card", row.request.id), "1 in-window");
    await page.getByText("only in its own window").waitFor();
    await screen.confirm(/Implement this plan/);
    await turnEnds();
    assert.equal((await rowOf(agent)).request.kind, "card");
  });
});
