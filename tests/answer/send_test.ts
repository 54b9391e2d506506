import assert from "node:assert/strict";
import { sendAnswer, whyNotSend } from "../../src/answer/send.ts";
import { isExpired } from "../../src/hosts/shared/outbox/protocol.ts";
import { decisionSchema } from "../../src/store/schema.ts";
import { statsOf } from "../../src/turn/stats.ts";
import { lockPage } from "../../src/viewer/running.ts";
import { startViewer } from "../../src/viewer/server.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { recordsIn } from "../support/installed.ts";
import { posixTest } from "../support/systems.ts";
import { addReply, carded, setActivity } from "../viewer/seed.ts";
import { standIn } from "./stand_in.ts";

const KEY = { host: "claude-code", session: "shop" };
const ASKING = carded("Done.", {
  tldr: "One choice is left",
  action: "Answer questions",
  questions: "1. Which database?\n   - A. Postgres\n   - B. SQLite\n2. Which key?",
});

const emptyViewer = ({ env }) =>
  startViewer({ env, port: 0, assets: new Map(), onError: assert.ifError });

function sendTest(name, run, { test = Deno.test } = {}) {
  test(name, async () => {
    using home = tempHome();
    const { id } = await addReply(home, { ...KEY, text: ASKING, minutes: 1 });
    const answer = { ...KEY, card: id, text: "A secret word" };
    const send = (fields) => sendAnswer(home.env, { ...answer, ...fields });
    await run({ home, answer, send, host: standIn(home, KEY) });
  });
}

sendTest("of many tries at once one is delivered, in private", async ({ home, send, host }) => {
  const tries = [send(), send(), send()];
  assert.equal(Deno.statSync(await host.arrival()).mode & 0o77, 0);
  assert.equal(Deno.statSync(`${home.dir}/.local/share/plain-speak/outbox`).mode & 0o77, 0);
  (await host.take()).reply("sent");
  assert.deepEqual(await Promise.all(tries), ["sent", "already-sent", "already-sent"]);
  assert.equal(await send(), "already-sent");

  const { decisions } = recordsIn(home.state);
  assert.equal(decisions.length, 5);
  decisions.forEach((line) => decisionSchema.parse(line));
  assert.equal(statsOf(decisions).turns, 1);
  assert.equal((await exec("grep", ["-r", "secret word", home.dir], {})).stdout, "");
}, { test: posixTest.bind(null, "uses Unix permissions and grep") });

sendTest("a card is free again only if the answer cannot have arrived", async ({ send, host }) => {
  for (const receipt of ["dialog", "host-error", "unconfirmed"]) {
    const sent = send();
    (await host.take()).reply(receipt);
    assert.equal(await sent, receipt);
  }
  assert.equal(await send(), "already-sent");
});

sendTest("a message is withdrawn as soon as the user types", async ({ home, send, host }) => {
  const sent = send();
  await host.arrival();
  setActivity(home, { ...KEY, state: "working" });
  assert.equal(await sent, "moved-on");
  assert.ok(!host.hasMessage());
});

sendTest("each hindrance is named, and no message is written", async ({ home, answer, host }) => {
  async function assertRefused(outcome, fields) {
    assert.equal(await whyNotSend(home.env, { ...answer, ...fields }), outcome);
    assert.equal(await sendAnswer(home.env, { ...answer, ...fields }), outcome);
    assert.ok(!host.hasMessage());
  }
  assert.equal(await whyNotSend(home.env, answer), null);
  await assertRefused("newer-card", { card: "an older one" });
  await assertRefused("moved-on", { session: "unknown" });
  for (const [host, outcome] of [["gemini", "no-route"], ["opencode", "not-listening"]]) {
    const { id } = await addReply(home, { ...KEY, host, text: ASKING });
    await assertRefused(outcome, { host, card: id });
  }
  setActivity(home, { ...KEY, state: "permission" });
  await assertRefused("dialog");
  home.write(".config/plain-speak/config.json", { answering: false });
  await assertRefused("switched-off");
});

Deno.test("a message expires whichever way the clock has moved", () => {
  const ages = [0, 3000, 5000, -5000, NaN];
  assert.deepEqual(ages.map((age) => isExpired({ at: 0 }, age)), [false, false, true, true, true]);
});

sendTest("the page's route turns away what is empty, odd or huge", async ({ home, answer }) => {
  await using viewer = emptyViewer(home);
  async function status(body) {
    const headers = { origin: new URL(viewer.url).origin };
    const response = await fetch(`${viewer.url}answer`, { method: "POST", headers, body });
    await response.text();
    return response.status;
  }
  const withText = (text) => JSON.stringify({ ...answer, text });
  for (const body of ["{", "null", withText(" \x07 "), withText("x".repeat(50_001))]) {
    assert.equal(await status(body), 400);
  }
  assert.equal(await status(withText("x".repeat(270_000))), 413);
});

sendTest("the command's exit code tells what happened", async ({ home, host }) => {
  const run = (args, env) => home.cli(["answer", "shop", ...args], { env });
  const wrong = await run(["1C"]);
  assert.match(`${wrong.code} ${wrong.stderr}`, /^2 .*no option C; it has A, B/);
  assert.equal((await run([])).code, 2);
  const inside = await run(["1B"], { CLAUDECODE: "1" });
  assert.match(`${inside.code} ${inside.stderr}`, /^1 [^]*agent's own shell/);

  const running = run(["1B", "--json"]);
  const message = await host.take();
  message.reply("sent");
  const { code, stdout } = await running;
  const { sent, text, unanswered } = JSON.parse(stdout);
  assert.deepEqual([code, sent, text, unanswered], [0, true, message.text, [2]]);
  assert.equal(text, "Question 1: Which database?\nAnswer (option B): SQLite");
});

sendTest("--action approves what the agent can carry out, and nothing else", async ({ home }) => {
  assert.equal((await home.cli(["answer", "shop", "--action"])).code, 2);
  const key = { ...KEY, session: "blog" };
  await addReply(home, {
    ...key,
    text: carded("Done.", { tldr: "It works", action: "Commit locally" }),
  });
  const host = standIn(home, key);
  const running = home.cli(["answer", "blog", "--action", "Then rest"]);
  const { text, reply } = await host.take();
  reply("sent");
  assert.equal(text, "Go ahead with your recommended action: Commit locally\n\nThen rest");
  const { code, stdout } = await running;
  assert.deepEqual([code, stdout.includes(text)], [0, true]);
});

sendTest("view SESSION leads to that session on the page that is running", async ({ home }) => {
  using pageLock = await lockPage(home.env);
  await using viewer = emptyViewer(home);
  pageLock.publish(viewer.url);
  const { code, stdout } = await home.cli(["view", "shop", "--no-open"]);
  assert.deepEqual([code, stdout.trim()], [0, `${viewer.url}#claude-code/shop`]);
  assert.equal((await home.cli(["view", "nowhere", "--no-open"])).code, 2);
});

sendTest("an agent that sets no variable is known by its process", async ({ home }) => {
  await addReply(home, { host: "gemini", session: "wiki", text: ASKING });
  async function outcomeUnder(name) {
    Deno.symlinkSync("/bin/sh", `${home.dir}/${name}`);
    const cli = [Deno.execPath(), "run", "-qA", `${ROOT}/src/cli/main.ts`];
    const args = ["-c", '"$@"; true', "sh", ...cli, "answer", "wiki", "1A", "--json"];
    const env = { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") };
    return JSON.parse((await exec(`${home.dir}/${name}`, args, { env, cwd: ROOT })).stdout).outcome;
  }
  assert.equal(await outcomeUnder("kimi"), "agent-shell");
  assert.equal(await outcomeUnder("kimi-notes"), "no-route");
}, { test: posixTest.bind(null, "runs /bin/sh") });
