// On the hosts whose dialogs are answered in their own window, the inbox shows each dialog and each
// error in full.

import assert from "node:assert/strict";
import { readInbox } from "../../../src/session/list.ts";
import { startAgent, waitUntil } from "../harness/mod.ts";
import { letGo, replied, rowsAre, telling, WAITS, WORKING } from "../inbox/rows.ts";
import { cli } from "./session.ts";

const PLAN = "# Move the shop\n\n1. Back up the **orders**";
const OPTIONS = [{ label: "SQLite", description: "Small" }, { label: "PG", description: "Big" }];
const QUESTION = { question: "Which database?", header: "Store", options: OPTIONS };
const call = (name, args) => ({ tool: { name, args } });
const described = (name) => (command) => call(name, { command, description: "Start the job" });

const HOSTS = {
  gemini: {
    shell: described("run_shell_command"),
    write: (file_path, content) => call("write_file", { file_path, content }),
    ask: call("ask_user", { questions: [{ ...QUESTION, type: "choice" }] }),
    planArgs: ["--approval-mode=plan"],
    plan: [
      ({ text }) =>
        call("write_file", { file_path: `${/[^\s`]+\/plans/.exec(text)}/a.md`, content: PLAN }),
      call("exit_plan_mode", { plan_filename: "a.md" }),
    ],
  },
  qwen: {
    shell: described("run_shell_command"),
    write: (file_path, content) => call("write_file", { file_path, content }),
    ask: call("ask_user_question", { questions: [QUESTION] }),
    planArgs: ["--approval-mode=plan"],
    plan: [call("exit_plan_mode", { plan: PLAN })],
  },
  copilot: {
    shell: described("bash"),
    write: (path, file_text) => call("create", { path, file_text }),
    ask: call("ask_user", {
      message: QUESTION.question,
      requestedSchema: { properties: { db: { type: "string", enum: ["SQLite", "PG"] } } },
    }),
    planArgs: ["--plan"],
    plan: [call("exit_plan_mode", { summary: PLAN })],
  },
  kimi: {
    shell: described("Bash"),
    write: (path, content) => call("Write", { path, content }),
    ask: call("AskUserQuestion", { questions: [QUESTION] }),
    planArgs: ["--plan"],
    plan: [
      ({ text }) => call("Write", { path: /\/\S+\/plans\/\S+\.md/.exec(text)[0], content: PLAN }),
      call("ExitPlanMode", {}),
    ],
  },
};

const ALLOW = /1\. (Yes|Approve|Allow)/;

/** Waits for the newest session's request of a kind, with its content. */
async function requestOf(agent, screen, kind) {
  let rows;
  return await waitUntil(async () => {
    rows = (await readInbox(agent.home.env)).items.map(({ row }) => row);
    return rows.map(({ request }) => request).find((request) =>
      request?.kind === kind && (request.detail || request.questions.length)
    );
  }, { explain: async () => `${JSON.stringify(rows)}\n${await screen.read()}` });
}

for (const [host, tools] of Object.entries(HOSTS)) {
  Deno.test(`${host}: the inbox shows each dialog and error in full`, async (test) => {
    await using agent = startAgent(host);
    const { model } = agent;
    await agent.setup();
    let screen = await agent.open({ asking: true });
    const step = async (name, run) => assert.ok(await test.step(name, run), "the rest needs this");
    async function open(kind, ...replies) {
      model.queue(...replies);
      await screen.submit(`Open a ${kind} dialog`);
      return await requestOf(agent, screen, kind);
    }

    await step("a command, with the agent's description", async () => {
      const request = await open("permission", tools.shell(WAITS), telling("It ran"));
      const expected = { summary: "Start the job", detail: WAITS, format: "command" };
      assert.partialDeepStrictEqual(request, expected);
      assert.ok((await cli(agent, "inbox")).stdout.includes("Start the job"));
      await screen.confirm(ALLOW);
      await rowsAre(agent, WORKING).finally(() => letGo(agent));
      await rowsAre(agent, replied("It ran"));
      await screen.waitForIdle();
    });

    await step("an edit, as a diff", async () => {
      const path = `${agent.home.project}/notes.txt`;
      const request = await open("permission", tools.write(path, "one\ntwo\n"), telling("Written"));
      assert.partialDeepStrictEqual(request, { path, format: "diff" });
      assert.match(request.detail, /^\+one\n\+two$/m);
      await screen.confirm(ALLOW);
      await rowsAre(agent, replied("Written"));
      await screen.waitForIdle();
    });

    await step("a question, with its options", async () => {
      const { questions } = await open("question", tools.ask, telling("Chosen"));
      const shown = questions.map(({ text, options }) => [text, options.map(({ text }) => text)]);
      assert.deepEqual(shown, [[QUESTION.question, ["SQLite", "PG"]]]);
      await screen.confirm(/SQLite/);
      if (host === "kimi") await screen.confirm(/Submit/);
      await rowsAre(agent, replied("Chosen"));
      await screen.waitForIdle();
    });

    await step("an error, with the host's message and advice for its code", async () => {
      const { detail, advice } = await open("stopped", { error: "Pay first.", status: 402 });
      assert.match(detail, /Pay first\./);
      assert.match(advice, /Add credit/);
      await screen.waitForIdle();
    });

    await step("a plan", async () => {
      await screen.quit();
      screen = await agent.open({ onlyArgs: tools.planArgs });
      assert.equal((await open("plan", ...tools.plan)).detail.trim(), PLAN);
    });
  });
}
