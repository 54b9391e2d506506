import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { setPolicy } from "../claude_code/policy.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { approve, carryOn, openPage, requestPanel, sendBack } from "../page/forms.ts";
import { dialogSteps, interruptTurn, playDialogs } from "./dialog_scene.ts";
import { answer, ask, ASKING, step } from "./scene.ts";

const UNCHECKED = { sanitizeOps: false, sanitizeResources: false };

const host = {
  shell: (command, description) => ({ name: "Bash", args: { command, description } }),
  read: (file_path) => ({ name: "Read", args: { file_path } }),
  edit: (file_path, old_string, new_string) => [
    host.read(file_path),
    { name: "Edit", args: { file_path, old_string, new_string } },
  ],
  ask: (questions) => ({
    name: "AskUserQuestion",
    args: {
      questions: questions.map(({ multiple, ...rest }) => ({ ...rest, multiSelect: multiple })),
    },
  }),
  dialog: /Do you want to/,
  dialogText: (screen) => screen.split(/^─+$/m).at(-1),
  error: {
    reply: { error: "Your credit balance is too low to access the API." },
    message: /Credit balance is too low/i,
    advice: /Add credit/,
  },
};

/** A user's PermissionRequest hook. It denies `touch vetoed` once the file `go` exists. */
const VETO = `grep -q vetoed || exit 0
until [ -e ~/go ]; do sleep 0.1; done
echo '{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"deny","message":"My hook says no"}}}'`;

/** An MCP server whose one tool opens a form. */
const FORM_SERVER = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let call;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const serverInfo = { name: "shop", version: "1" };
  const object = { type: "object", properties: { name: { type: "string" } } };
  if (method === "initialize") send({ id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } });
  else if (method === "tools/list") send({ id, result: { tools: [{ name: "sign", inputSchema: object }] } });
  else if (method === "tools/call") {
    call = id;
    send({ id: "form", method: "elicitation/create", params: { message: "Who signs the order?", requestedSchema: object } });
  } else if (id === "form") send({ id: call, result: { content: [{ type: "text", text: "Closed" }] } });
  else if (id !== undefined) send({ id, error: { code: -32601, message: "Unknown" } });
});`;

const helper = (prompt) => ({
  name: "Agent",
  args: { description: "Help", prompt, run_in_background: true },
});

/** The process that keeps the module's hook waiting. */
function waitingChild(parent) {
  // A thread or a child may end between the listing and the read.
  function read(pid, file) {
    try {
      return readFileSync(`/proc/${pid}/${file}`, "utf8");
    } catch {
      return "";
    }
  }
  return readdirSync(`/proc/${parent}/task`)
    .flatMap((task) => read(parent, `task/${task}/children`).split(" ").filter(Boolean))
    .find((pid) => read(pid, "cmdline").includes("read line"));
}

Deno.test("claude-code: dialogs are shown and answered", UNCHECKED, async (test) => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  const screen = await agent.open({ asking: true, columns: 140 });
  await using view = await openPage(agent.home);
  await playDialogs(test, agent, { screen, page: view.page, host });
  const { open, finish, rowWhere } = dialogSteps(agent, screen);

  await step(test, "a dialog that Esc dismissed leaves a turn that takes words", async () => {
    await open("permission", { shell: "touch dismissed" });
    await screen.waitFor(host.dialog);
    await screen.pressInTurn("Escape");
    await rowWhere(({ status }) => status === "interrupted");
    assert.equal(await carryOn(requestPanel(view.page, "stopped"), "Try the small file"), "sent");
    assert.match(await finish(), /Try the small file/);
  });

  await step(test, "after Esc on a turn, the page says to type in the window", async () => {
    const row = await interruptTurn(agent, screen);
    await requestPanel(view.page, "stopped", "After Esc").waitFor();
    assert.equal(await answer(agent, row, "Go on"), "1 after-esc");
    assert.equal(await answer(agent, await ask(agent, screen), "1A"), "0 sent");
  });
});

Deno.test("claude-code: plans, the user's hook, subagents and forms", UNCHECKED, async (test) => {
  await using agent = startAgent("claude-code");
  const { home, model } = agent;
  const veto = { hooks: [{ type: "command", command: `sh ${home.write("veto.sh", VETO)}` }] };
  home.write(".claude/settings.json", {
    hooks: { PermissionRequest: [veto] },
  });
  await agent.setup();
  const shop = { command: "node", args: [home.write("shop.cjs", FORM_SERVER)] };
  const args = ["--mcp-config", home.write("mcp.json", { mcpServers: { shop } })];
  const screen = await agent.open({ asking: true, args });
  await using view = await openPage(home);
  const { rowWhere, made, approvals, open, finish, bypass } = dialogSteps(agent, screen);
  const allow = (row, { id } = row.request) => answer(agent, row, "--allow", "--card", id);

  await step(test, "a plan is sent back, refused once changed, and approved", async () => {
    await screen.pressInTurn("BTab", "BTab");
    await screen.waitFor("plan mode on");
    let file;
    const propose = (text) => (request) => {
      file = /\S+\/plans\/\S+\.md/.exec(request.text)[0];
      home.write(file.slice(home.dir.length + 1), `# Move the orders\n\n${text}\n`);
      return { tool: { name: "ExitPlanMode", args: {} } };
    };
    await open("plan", propose("Drop the old table."), propose("Keep the old table."));
    const first = requestPanel(view.page, "plan", "Drop the old table.");
    assert.equal(await sendBack(first, "Yes, but keep it"), "sent");
    const row = await rowWhere(({ request }) =>
      request?.dialog?.hostId && request.detail.includes("Keep the old")
    );
    assert.match(model.last.newText, /not approved this plan.*Yes, but keep it/s);
    const shown = Deno.readTextFileSync(file);
    Deno.writeTextFileSync(file, "Delete everything.");
    assert.equal(await allow(row), "1 changed");
    Deno.writeTextFileSync(file, shown);
    assert.equal(await approve(requestPanel(view.page, "plan", "Keep the old table.")), "sent");
    assert.match(await finish(), /approved your plan.*Keep the old table/s);
    assert.match(await screen.read(), /manual mode on/);
  });

  await step(test, "the user's slow deny hook goes first", async () => {
    approvals(true);
    const row = await open("permission", { shell: "touch vetoed" });
    assert.equal(await allow(row), "1 in-window");
    home.write("go", "");
    assert.match(await finish(), /My hook says no/);
    assert.ok(!made("vetoed"));
  });

  await step(test, "with our process killed, nothing is decided", async () => {
    const row = await open("permission", { shell: "touch killed" });
    const pid = await screen.pid();
    Deno.kill(Number(await waitUntil(() => waitingChild(pid))), "SIGKILL");
    await waitUntil(() => !waitingChild(pid));
    assert.equal(await allow(row), "1 in-window");
    assert.ok(!made("killed"));
    await screen.confirm(host.dialog);
    await finish();
    assert.ok(made("killed"));
  });

  await step(test, "two subagents' dialogs are named as the window shows them", async () => {
    const mayEnd = Promise.withResolvers();
    model.always(({ messages, text }) => {
      if (messages.some(({ role }) => role === "tool")) return mayEnd.promise;
      return { shell: `touch ${/Make (\w+)-file/.exec(text)[1]}` };
    }, "subagent");
    await open("permission", { tool: [helper("Make left-file"), helper("Make right-file")] });
    const dialogs = ({ request, queued }) => [request, ...queued].filter((each) => each?.dialog);
    for (const count of [2, 1]) {
      const command = await waitUntil(async () => {
        const [command, name] = /touch (\w+)/.exec(host.dialogText(await screen.read())) ?? [];
        return name && !made(name) && command;
      });
      const row = await rowWhere((row) =>
        dialogs(row).length === count && row.request.detail === command
      );
      assert.equal(await allow(row), "1 subagent");
      assert.equal(await bypass(row, row.request, { kind: "allow" }), "subagent");
      await screen.confirm(host.dialog);
      await waitUntil(() => made(command.slice(6)));
    }
    // Both subagents are still at work.
    await rowWhere((row) => !dialogs(row).length && !row.running);
    const row = await open("permission", { shell: "touch main" });
    await screen.waitFor("touch main");
    assert.equal(await allow(row), "0 sent");
    await waitUntil(() => made("main"));
    mayEnd.resolve("Done.");
    await finish();
  });

  await step(test, "an MCP server's form shows its message", async () => {
    const mayReply = Promise.withResolvers();
    const sign = { tool: { name: "mcp__shop__sign", args: {} } };
    const allowed = await open("permission", sign, () => mayReply.promise);
    await screen.confirm(host.dialog);
    const row = await rowWhere(({ request, queued }) =>
      request?.kind === "question" && request.hasContent && !queued.length
    );
    assert.equal(await bypass(row, allowed.request, { kind: "deny", text: "" }), "moved-on");
    assert.equal(row.summary, "Who signs the order?");
    await requestPanel(view.page, "question", /Who signs the order.*window/s).waitFor();
    await screen.waitFor("Who signs the order?");
    await screen.press("Escape");
    await rowWhere(({ status }) => status === "working").finally(() => mayReply.resolve(ASKING));
    await finish();
  });
});

Deno.test("claude-code: where the module hears no hooks, a dialog is only shown", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  setPolicy(agent, { cleanupPeriodDays: 20 });
  const screen = await agent.open({ asking: true });
  const { open, finish } = dialogSteps(agent, screen);
  const row = await open("permission", { tool: host.shell("touch a", "Make a file") });
  assert.deepEqual([row.summary, row.request.detail], ["Make a file", "touch a"]);
  assert.equal(await answer(agent, row, "--deny", "--card", row.request.id), "1 in-window");
  await screen.confirm(host.dialog);
  await finish();
});
