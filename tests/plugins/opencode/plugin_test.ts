// The plugin against a stand-in for OpenCode. tests/e2e/opencode_test.ts runs it in the real one.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { adapter } from "../../../src/hosts/opencode/adapter.ts";
import { statusOf } from "../../../src/session/status.ts";
import { readStoredSessions } from "../../../src/session/stored.ts";
import { callOf } from "../../support/adapters.ts";
import { tempHome } from "../../support/home.ts";
import { installedHome } from "../../support/installed.ts";
import { CARD, PLAIN } from "../../support/replies.ts";
import { payloadsOf } from "../../hosts/conformance/stage.ts";
import { posixTest } from "../../support/systems.ts";

const recorded = payloadsOf("opencode");
const MODEL = { providerID: "p", modelID: "m", variant: "high" };

/** Loads the installed plugin, with a hook that runs in the home, as the desktop app's would. */
async function loaded(hookScript) {
  const home = await installedHome({ install: ["--host", "opencode"] });
  Deno.renameSync(`${home.data}/hook`, `${home.data}/real`);
  const script = hookScript ??
    `HOME='${home.dir}' OPENCODE_CLIENT=desktop exec '${home.data}/real' "$@"`;
  Deno.writeTextFileSync(`${home.data}/hook`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const sent = [];
  const get = ({ path: { id } }) =>
    Promise.resolve({ data: { id, parentID: id === "child" && "s" } });
  const client = { session: { get, promptAsync: ({ body }) => Promise.resolve(sent.push(body)) } };
  // Other tests share this process's environment, so the home is written into the plugin.
  const file = ".config/opencode/plugins/plain-speak.ts";
  const text = home.read(file).replace("process.env.HOME +", `${JSON.stringify(home.dir)} +`);
  const { PlainSpeak } = await import(pathToFileURL(home.write(file, text)));
  const hooks = await PlainSpeak({ client, directory: home.project });
  let clock = 0;
  const infoOf = (fields) => ({ id: `msg_${++clock}`, time: { created: clock }, ...fields });
  const emit = (type, fields) =>
    hooks.event({ event: { type, properties: { sessionID: "s", ...fields } } });
  return Object.assign(home, {
    hooks,
    client,
    sent,
    emit,
    activity: () => statusOf(readStoredSessions(home.state)[0].activity),
    prompt: (sessionID = "s") =>
      hooks["chat.message"]({ sessionID }, {
        message: infoOf({ role: "user", agent: "plan", model: MODEL }),
        parts: [{ type: "text", text: `Prompt ${clock}` }],
      }),
    async say(text, { part, ...fields } = {}) {
      const info = infoOf({ role: "assistant", agent: "plan", finish: "stop", ...fields });
      await emit("message.updated", { info });
      await emit("message.part.updated", {
        part: { id: "prt", messageID: info.id, type: "text", text, ...part },
      });
    },
  });
}

posixTest("runs /bin/sh", "the plugin", async (test) => {
  using host = await loaded();
  const reasons = () => host.records().decisions.map(({ reason }) => reason);

  await test.step("asks once however often the session goes idle, as the same agent", async () => {
    await host.prompt();
    await host.say(PLAIN);
    await Promise.all([host.emit("session.idle"), host.emit("session.idle")]);
    assert.deepEqual(host.sent.map(({ agent, model, variant }) => [agent, model, variant]), [[
      "plan",
      MODEL,
      "high",
    ]]);
    await host.say(host.sent[0].parts[0].text, { role: "user", finish: undefined });
    await host.emit("session.idle");
    await host.say(CARD);
    await Promise.all([host.emit("session.idle"), host.emit("session.idle")]);
    assert.deepEqual([reasons(), host.sent.length], [["repaired"], 1]);
  });

  await test.step("does not ask once the user has moved on", async () => {
    await host.prompt();
    await host.say(PLAIN);
    await Promise.all([host.emit("session.idle"), host.prompt()]);
    assert.deepEqual([reasons().at(-1), host.sent.length], ["moved-on", 1]);
  });

  await test.step("holds the session until a subagent's every request is answered", async () => {
    await host.prompt("child");
    for (const id of ["a", "b"]) await host.emit("permission.asked", { sessionID: "child", id });
    for (const [requestID, state] of [["a", "permission"], ["b", "working"]]) {
      await host.emit("permission.replied", { sessionID: "child", requestID });
      assert.equal(host.activity(), state);
    }
  });

  await test.step("does not ask about a plan that awaits approval, or a reply cut short", async () => {
    await host.prompt();
    await host.say("", { finish: "tool-calls", part: { type: "tool", tool: "plan_exit" } });
    await host.say(PLAIN);
    await host.emit("session.idle");
    await host.prompt();
    await host.say(PLAIN, { finish: "length" });
    await host.emit("session.idle");
    assert.deepEqual(reasons().slice(-2), ["plan", "token-limit"]);
  });

  await test.step("closes a request that could not be sent", async () => {
    host.client.session.promptAsync = () => Promise.reject(new Error("Gone"));
    await host.prompt();
    await host.say(PLAIN);
    await host.emit("session.idle");
    assert.equal(reasons().at(-1), "host-error");
  });
});

posixTest(
  "runs /bin/sh",
  "a broken hook and odd input throw nothing and change nothing",
  async () => {
    using host = await loaded("echo not JSON; exit 2");
    await host.prompt();
    const system = ["You are an agent."];
    await host.hooks["experimental.chat.system.transform"]({ sessionID: "s" }, { system });
    assert.deepEqual(system, ["You are an agent."]);
    for (const hook of Object.values(host.hooks)) await hook(null, null);
  },
);

Deno.test("the process and the session's rules say who is reading", () => {
  using home = tempHome();
  const byRun = ["question", "plan_exit"].map((permission) => ({ permission, action: "deny" }));
  const started = (...words) => ({ argv: ["bun", "opencode", ...words], isMainThread: true });
  const cases = [
    [recorded.screen.process, byRun, true],
    [recorded.run.process, [], false],
    [started("--print-logs", "run", "serve"), [], false],
    [started("serve"), [], null],
    [started("web"), [], true],
    [started("web"), byRun, false],
  ];
  for (const [process, permission, attended] of cases) {
    const payload = { ...process, session: { id: "s", permission } };
    assert.equal(adapter.toEvent(callOf(home, payload, { event: "prompt" })).attended, attended);
  }
});
