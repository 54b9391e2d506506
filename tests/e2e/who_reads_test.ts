// Front ends other than a CLI's own screen. The apps are not run: the real CLI gets their signs.

import assert from "node:assert/strict";
import { CARD, PLAIN } from "../support/replies.ts";
import { startAgent, waitUntil } from "./harness/mod.ts";
import { startRpc } from "./harness/rpc.ts";
import { directivesIn, endings, records } from "./hosts/session.ts";

const test = (name, fn) => Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });

test("Claude Code: a relayed session is repaired, and a script that it starts is left alone", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  const remoteControl = { CLAUDE_CODE_ENVIRONMENT_KIND: "bridge" };
  agent.model.queue({ shell: "claude -p Count </dev/null" }, PLAIN, PLAIN, CARD);
  await agent.headless("Fix it", { env: remoteControl });
  assert.deepEqual(agent.model.requests.map(directivesIn), [1, 0, 1, 1]);

  const sdk = { CLAUDE_CODE_ENTRYPOINT: "sdk-ts" };
  const editorOrScript = { ...sdk, CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1" };
  for (const [env, directives] of [[editorOrScript, 1], [sdk, 0]]) {
    agent.model.queue(PLAIN);
    assert.equal((await agent.headless("Count", { env })).stdout.trim(), PLAIN);
    assert.equal(directivesIn(agent.model.last), directives);
  }
  assert.deepEqual(endings(records(agent).decisions), [
    "applied repaired",
    "skipped maybe-headless",
  ]);
});

test("Claude Code: a background session is repaired", async () => {
  await using agent = startAgent("claude-code");
  await agent.setup();
  agent.model.queue(PLAIN, CARD);
  await agent.exec(["sh", "-c", "claude --bg 'Fix it' </dev/null >/dev/null 2>&1"]);
  await waitUntil(() => endings(records(agent).decisions).includes("applied repaired"));
  assert.deepEqual(agent.model.requests.map(directivesIn), [1, 1]);
});

for (const host of ["gemini", "qwen", "copilot"] as const) {
  test(`${host}: an editor that speaks ACP is shown a repaired card`, async () => {
    await using agent = startAgent(host);
    await agent.setup();
    const editor = startRpc(agent, [host, "--acp"]);
    await editor.call("initialize", { protocolVersion: 1, clientCapabilities: {} });
    const { sessionId } = await editor.call("session/new", {
      cwd: agent.home.project,
      mcpServers: [],
    });
    agent.model.queue(PLAIN, CARD);
    await editor.call("session/prompt", { sessionId, prompt: [{ type: "text", text: "Fix it" }] });
    const shown = editor.received.map(({ params }) => params?.update?.content?.text ?? "").join("");
    assert.ok(shown.includes(PLAIN) && shown.includes(CARD), shown);
    assert.deepEqual(endings(records(agent).decisions), ["applied repaired"]);
  });
}

test("Codex: an editor is repaired, and neither a script nor an automation is", async () => {
  await using agent = startAgent("codex");
  await agent.setup();
  // The hooks are approved on screen.
  await (await agent.open()).quit();
  const clients = [
    ["zed", undefined, [PLAIN, CARD]],
    ["my-script-client", undefined, [PLAIN]],
    ["Codex Desktop", "automation_cron_scheduled", [PLAIN]],
  ];
  for (const [name, turnTrigger, replies] of clients) {
    const client = startRpc(agent, ["codex", "app-server"]);
    await client.call("initialize", {
      clientInfo: { name, version: "1" },
      capabilities: { experimentalApi: true },
    });
    const { thread } = await client.call("thread/start", {
      cwd: agent.home.project,
      threadSource: "user",
    });
    agent.model.queue(...replies);
    await client.call("turn/start", {
      threadId: thread.id,
      turnTrigger,
      input: [{ type: "text", text: "Go" }],
    });
    await client.waitFor(({ method }) => method === "turn/completed");
  }
  assert.deepEqual(agent.model.requests.map(directivesIn), [1, 1, 0, 0]);
  assert.deepEqual(endings(records(agent).decisions), ["applied repaired"]);
});
