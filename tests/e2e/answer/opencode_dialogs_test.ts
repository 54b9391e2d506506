import assert from "node:assert/strict";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { allow, approve, carryOn, openPage, requestPanel, sendBack } from "../page/forms.ts";
import { dialogSteps, interruptTurn, playDialogs } from "./dialog_scene.ts";
import { answer, step } from "./scene.ts";

const UNCHECKED = { sanitizeOps: false, sanitizeResources: false };

const host = {
  shell: (command, description) => ({ name: "bash", args: { command, description } }),
  read: (filePath) => ({ name: "read", args: { filePath } }),
  edit: (filePath, oldString, newString) => [
    host.read(filePath),
    { name: "edit", args: { filePath, oldString, newString } },
  ],
  ask: (questions) => ({ name: "question", args: { questions } }),
  dialog: /Allow once/,
  dialogText: (screen) => screen.split("Permission required")[1] ?? "",
  error: {
    reply: { error: "The key has expired.", status: 401 },
    message: /The key has expired/,
    advice: /Sign in/,
  },
};

/** A plugin of the user's that blocks one command. */
const VETO = `export const Veto = async () => ({
  "tool.execute.before": async (_, { args }) => {
    if (args.command === "touch blocked") throw new Error("My plugin says no");
  },
});`;

const helper = (prompt) => ({
  name: "task",
  args: { description: "Help", prompt, subagent_type: "general" },
});

Deno.test("opencode: dialogs are shown and answered", UNCHECKED, async (test) => {
  await using agent = startAgent("opencode");
  agent.home.write(".config/opencode/opencode.json", { permission: { bash: "ask", edit: "ask" } });
  await agent.setup();
  const screen = await agent.open({ columns: 120 });
  await using view = await openPage(agent.home);
  await playDialogs(test, agent, { screen, page: view.page, host });

  await step(test, "a turn that Esc stopped takes the user's words", async () => {
    await interruptTurn(agent, screen);
    assert.equal(await carryOn(requestPanel(view.page, "stopped"), "Try the small file"), "sent");
    assert.match(await dialogSteps(agent, screen).finish(), /Try the small file/);
  });
});

Deno.test("opencode: plans, a deny rule, subagents and the mode", UNCHECKED, async (test) => {
  await using agent = startAgent("opencode", { env: { OPENCODE_EXPERIMENTAL_PLAN_MODE: "1" } });
  const { home, model } = agent;
  const bash = { "*": "ask", "touch vetoed": "deny" };
  home.write(".config/opencode/opencode.json", { permission: { bash } });
  home.write(".config/opencode/plugins/veto.js", VETO);
  await agent.setup();
  const screen = await agent.open();
  await using view = await openPage(home);
  const { page } = view;
  const { rowWhere, made, approvals, open, finish } = dialogSteps(agent, screen);

  await step(test, "a plan is sent back, refused once changed, and approved", async () => {
    await screen.press("Tab");
    await screen.waitFor("Plan ·");
    let file;
    const propose = (text) => (request) => {
      file = /\S+\/plans\/\S+\.md/.exec(request.text)[0];
      home.write(file.slice(home.dir.length + 1), `# Move the orders\n\n${text}\n`);
      return { tool: { name: "plan_exit", args: {} } };
    };
    await open("plan", propose("Drop the old table."), propose("Keep the old table."));
    assert.equal(await sendBack(requestPanel(page, "plan", "Drop the old table."), "Yes"), "sent");
    const row = await rowWhere(({ request }) =>
      request?.dialog?.hostId && request.detail.includes("Keep the old")
    );
    assert.match(model.last.newText, /not approved this plan. They said:\nYes/);
    assert.equal(row.mode, "plan");
    const shown = Deno.readTextFileSync(file);
    Deno.writeTextFileSync(file, "Delete everything.");
    assert.equal(await answer(agent, row, "--allow", "--card", row.request.id), "1 changed");
    Deno.writeTextFileSync(file, shown);
    assert.equal(await approve(requestPanel(page, "plan", "Keep the old table.")), "sent");
    assert.match(await finish(), /has been approved/);
  });

  await step(
    test,
    "the page names the mode that an answer runs in, whatever Tab shows",
    async () => {
      const row = await rowWhere(({ mode }) => mode === "build");
      await screen.press("Tab");
      await screen.waitFor(/Plan · .*\n.*▀/);
      await page.getByText("in Build mode").waitFor();
      assert.equal(await answer(agent, row, "1A"), "0 sent");
      const next = await rowWhere(({ request }) =>
        request?.kind === "card" && request.id !== row.request.id
      );
      assert.equal(next.mode, "build");
      assert.doesNotMatch(model.last.newText, /plan mode is active/i);
      if (/Plan · .*\n.*▀/.test(await screen.read())) await screen.press("Tab");
      await screen.waitForIdle();
    },
  );

  await step(test, "the user's deny rule and plugin leave nothing to approve", async () => {
    approvals(true);
    const names = ["vetoed", "blocked", "asked"];
    const row = await open("permission", ...names.map((name) => ({ shell: `touch ${name}` })));
    assert.deepEqual([row.request.detail, row.queued], ["touch asked", []]);
    await screen.confirm(host.dialog);
    await finish();
    assert.deepEqual(names.filter(made), ["asked"]);
  });

  await step(test, "two subagents' dialogs are named in order, and answered", async () => {
    model.always(({ messages, text }) => {
      if (messages.some(({ role }) => role === "tool")) return "Done.";
      return { shell: `touch ${/Make (\w+)-file/.exec(text)[1]}` };
    }, "subagent");
    await open("permission", { tool: [helper("Make left-file"), helper("Make right-file")] });
    await rowWhere(({ queued }) => queued.length === 1);
    const row = await waitUntil(async () => {
      const [row, text] = [await rowWhere(Boolean), await screen.read()];
      return host.dialogText(text).includes(row.request.detail) && row;
    });
    const [shown, queued] = [row.request, row.queued[0]].map(({ detail }) => detail.slice(6));
    assert.equal(await allow(requestPanel(page, "permission", `touch ${queued}`)), "sent");
    await waitUntil(() => made(queued));
    assert.equal(await answer(agent, row, "--deny", "--card", row.request.id), "0 sent");
    await finish();
    assert.ok(!made(shown));
  });
});
