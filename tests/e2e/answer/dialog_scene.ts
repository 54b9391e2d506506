// What a host that runs our plugin must do with answers to its own dialogs.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { deliveryOf } from "../../../src/answer/route.ts";
import { list, readJson } from "../../../src/base/files.ts";
import { dataDir } from "../../../src/config/paths.ts";
import { isExpired, outboxFolder, WAITING } from "../../../src/hosts/shared/outbox/protocol.ts";
import { waitUntil } from "../harness/mod.ts";
import { button } from "../page/browser.ts";
import { allow, answerQuestions, carryOn, deny, requestPanel } from "../page/forms.ts";
import { answer, ASKING, freeze, rowOf, step } from "./scene.ts";

export const QUESTIONS = [
  ["Which database?", false, ["Postgres", "SQLite"]],
  ["Which extras?", true, ["Docs", "Tests, fast", "Lint"]],
  ["Which name?", false, ["Shop", "Store"]],
].map(([question, multiple, labels]) => ({
  question,
  header: "Choice",
  multiple,
  options: labels.map((label) => ({ label, description: `Uses ${label.length} letters` })),
}));

/** The steps that the tests of dialogs are made of. */
export function dialogSteps(agent, screen) {
  const { home, model } = agent;
  const explain = async () => `${JSON.stringify(await rowOf(agent))}\n${await screen.read()}`;
  const rowWhere = (check) =>
    waitUntil(async () => {
      const row = await rowOf(agent);
      return row && check(row) && row;
    }, { what: String(check), explain });
  model.always(ASKING);
  return {
    rowWhere,
    made: (name) => existsSync(`${home.project}/${name}`),
    approvals: (approvals) => home.write(".config/plain-speak/config.json", { approvals }),
    /** Has the model give these replies, and returns the row once a request of a kind is open. */
    async open(kind, ...replies) {
      model.queue(...replies);
      await screen.submit("Carry on");
      // A dialog has no tool while only the transcript shows it, just before its hook runs.
      return await rowWhere(({ request }) =>
        request?.kind === kind && request.hasContent && request.dialog?.tool !== null
      );
    },
    /** Waits for the turn's card, and returns what the model was last told. */
    async finish() {
      await rowWhere(({ request, running }) => request?.kind === "card" && !running);
      await screen.waitForIdle();
      return model.last.newText;
    },
    /** Writes to the outbox directly, as if the inbox and the settings had allowed it. */
    async bypass(row, request, response) {
      const outgoing = { id: crypto.randomUUID(), request, response, turn: row.turn };
      const delivery = await deliveryOf(row.host);
      return await delivery.deliver(home.env, row, { ...outgoing, isStillWanted: () => true });
    },
  };
}

/** `host` has the host's tool calls, and the text of its permission dialog. */
export async function playDialogs(test, agent, { screen, page, host }) {
  const { home, model } = agent;
  const { rowWhere, made, approvals, open, finish, bypass } = dialogSteps(agent, screen);
  const touch = (name) => ({ tool: host.shell(`touch ${name}`, `Make the file ${name}`) });

  await step(test, "a question is answered with an option, several, and own words", async () => {
    await open("question", { tool: host.ask(QUESTIONS) });
    await screen.waitFor("Which database?");
    const panel = requestPanel(page, "question", "Uses 8 letters");
    const answers = ["SQLite", ["Docs", "Tests, fast"], { words: "Call it <Till>" }];
    assert.equal(await answerQuestions(panel, answers), "sent");
    assert.match(await finish(), /database.{1,5}SQLite.*Docs, .{0,2}Tests, fast.*Call it <Till>/s);
  });

  await step(test, "with approvals off, a step can only be denied", async () => {
    const row = await open("permission", touch("denied"));
    const { id, summary, detail } = row.request;
    assert.deepEqual([summary, detail], ["Make the file denied", "touch denied"]);
    await screen.waitFor(host.dialog);
    const panel = requestPanel(page, "permission", "touch denied");
    await button(panel, "Deny").waitFor();
    assert.equal(await button(panel, "Allow once").count(), 0);
    assert.equal(await answer(agent, row, "--allow", "--card", id), "1 approvals-off");
    assert.equal(await bypass(row, row.request, { kind: "allow" }), "approvals-off");
    assert.equal(await bypass(row, row.request, { kind: "prompt", text: "Yes" }), "in-window");
    assert.equal(await deny(panel, "Yes, but use another name"), "sent");
    assert.match(await finish(), /denied this step.*Yes, but use another name/s);
    assert.ok(!made("denied"));
    assert.deepEqual(list(`${home.state}/held`), []);
  });

  await step(test, "an edit shows its diff, and is allowed once", async () => {
    approvals(true);
    const path = `${home.project}/prices.txt`;
    Deno.writeTextFileSync(path, "tea 2\ncake 3\n");
    const calls = host.edit(path, "cake 3", "cake 4").map((tool) => ({ tool }));
    assert.match((await open("permission", ...calls)).request.detail, /^-cake 3\n\+cake 4$/m);
    assert.equal(await allow(requestPanel(page, "permission", "cake 4")), "sent");
    await finish();
    assert.equal(Deno.readTextFileSync(path), "tea 2\ncake 4\n");
  });

  await step(test, "the terminal answers first, and the stale id fits no later twin", async () => {
    const waits = { tool: host.shell("echo ran >>log; cat gate", "Wait at the gate") };
    await agent.exec(["mkfifo", "gate"]);
    const first = await open("permission", waits, waits);
    await screen.confirm(host.dialog);
    await rowWhere(({ status }) => status === "working");
    assert.equal(await bypass(first, first.request, { kind: "deny", text: "" }), "moved-on");
    await Deno.writeTextFile(`${home.project}/gate`, "open");
    const second = await rowWhere(({ request }) => request?.dialog?.hostId);
    assert.match(await answer(agent, first, "--allow", "--card", first.request.id), /^1 /);
    assert.equal(await bypass(second, first.request, { kind: "allow" }), "moved-on");
    assert.equal(await answer(agent, second, "--deny", "--card", second.request.id), "0 sent");
    await finish();
    assert.equal(Deno.readTextFileSync(`${home.project}/log`), "ran\n");
  });

  await step(test, "queued dialogs are answered one by one, in any order", async () => {
    const names = ["first", "second", "third"];
    const reads = names.map((name) => host.read(home.write(`${name}/note`, `The ${name} text`)));
    await open("permission", { tool: reads });
    const nameIn = (text) => names.find((name) => text.includes(`/${name}`));
    const shown = (row) => row.request && nameIn(JSON.stringify(row.request));
    const isOnScreen = (name) =>
      screen.waitUntil((text) => nameIn(host.dialogText(text).replace(/[\s┃]/g, "")) === name);
    let row = await rowWhere(({ queued }) => queued.length === 2);
    await isOnScreen(shown(row));
    const last = row.queued.at(-1);
    assert.equal(await answer(agent, row, "--allow", "--card", last.id), "0 sent");
    const before = shown(await rowWhere(({ queued }) => queued.length === 1));
    await screen.confirm(host.dialog);
    row = await rowWhere((row) => !row.queued.length && shown(row) && shown(row) !== before);
    await isOnScreen(shown(row));
    assert.equal(await deny(requestPanel(page, "permission", `/${shown(row)}`)), "sent");
    const told = await finish();
    assert.deepEqual(names.filter((name) => !told.includes(`The ${name} text`)), [shown(row)]);
  });

  await step(test, "an error shows the host's message and fitting advice", async () => {
    await open("stopped", host.error.reply);
    // Claude Code reports that it is idle just before it reports the error.
    const { request } = await rowWhere(({ status }) => status === "error");
    assert.match(request.detail, host.error.message);
    assert.match(request.advice, host.error.advice);
    await screen.waitForIdle();
    model.recover();
    assert.equal(await carryOn(requestPanel(page, "stopped")), "sent");
    assert.match(await finish(), /Continue/);
  });

  await step(
    test,
    "a killed sender decides nothing, and the step can be answered again",
    async () => {
      const row = await open("permission", touch("killed"));
      await screen.waitFor(host.dialog);
      {
        using _frozen = await freeze(screen);
        const command = `${home.dir}/.local/bin/plain-speak`;
        const args = [command, "answer", row.session, "--allow", "--card", row.request.id];
        const options = { args, env: home.vars, clearEnv: true, stdin: "null" };
        await using sender = new Deno.Command("/bin/sh", options).spawn();
        const outbox = outboxFolder(dataDir(home.env));
        const name = await waitUntil(() => list(outbox).find((name) => name.endsWith(WAITING)));
        const message = readJson(`${outbox}/${name}`);
        sender.kill("SIGKILL");
        await waitUntil(() => isExpired(message, Date.now()));
      }
      assert.equal(await deny(requestPanel(page, "permission", "touch killed")), "sent");
      await finish();
      assert.ok(!made("killed"));
    },
  );
}

/** Stops a turn with Esc, and returns the row. */
export async function interruptTurn(agent, screen) {
  const { model } = agent;
  model.queue({ text: "Half a rep", hang: true });
  await screen.submit("Keep going");
  await waitUntil(() => model.active > 0 && model.last.newText.includes("Keep going"));
  await screen.interrupt();
  return await dialogSteps(agent, screen).rowWhere(({ status }) => status === "interrupted");
}
