import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { saveToken } from "../../../src/alerts/topic.ts";
import { readJson, writeJson } from "../../../src/base/files.ts";
import { standIn } from "../../answer/stand_in.ts";
import { exec } from "../../support/home.ts";
import { step } from "../answer/scene.ts";
import { waitUntil } from "../harness/wait.ts";
import { alertingHome, card, UNCHECKED } from "./scene.ts";
import { press, start, startNtfy } from "./servers.ts";

const SETTINGS = ".config/plain-speak/config.json";
const alertsOf = (home) => JSON.parse(home.read(SETTINGS)).alerts;

Deno.test("alerts and answers through a real ntfy server", UNCHECKED, async (test) => {
  await using ntfy = await startNtfy();
  await using home = await alertingHome();
  home.write(SETTINGS, { alerts: { afterSeconds: 0 } });
  const shop = home.session("shop");
  const host = standIn(home, { host: "claude-code", session: "shop" });
  const phone = (...args) => home.cli(["phone", "--server", ntfy.url, ...args]);
  const doctor = async () => (await home.cli(["doctor"])).stdout;
  const unsent = `${home.state}/alerts/unsent.json`;
  let address, next;
  const alertOf = async (text) => (await shop.say(text), await next());

  await step(test, "set-up says what will leave, asks, and keeps the topic secret", async () => {
    const unasked = await phone();
    assert.match(unasked.stdout, /will leave your machine/);
    assert.deepEqual([unasked.code, alertsOf(home).ntfy], [2, undefined]);
    const { code, stdout } = await phone("--yes");
    address = alertsOf(home).ntfy;
    assert.match(address, /\/plain-speak-[\da-f]{32}$/);
    assert.ok(code === 0 && stdout.includes(address) && stdout.includes("▀"));
    assert.equal(Deno.statSync(`${home.dir}/${SETTINGS}`).mode & 0o77, 0);
    next = ntfy.reader(address);
    assert.match((await next()).message, /This is a test/);
    for (const args of [["config"], ["config", "--json"], ["doctor"], ["doctor", "--json"]]) {
      assert.ok(!(await home.cli(args)).stdout.includes(address.slice(-32)), args.join(" "));
    }
  });

  await step(test, "a card arrives without buttons, and a dialog without its command", async () => {
    const { title, message, actions, priority } = await alertOf(card('返金 🎉 "ready" C:\\new'));
    assert.deepEqual([title, actions, priority], ["project: Wanted refunds", undefined, 4]);
    assert.equal(
      message,
      '返金 🎉 "ready" C:\\new\n1. Send them?\nA. Yes\nB. No\nOpen the inbox to answer.',
    );
    await shop.prompt();
    await shop.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "ls" } });
    assert.equal((await next()).message, "It needs your permission for a step.");
    await shop.stop(card("Over", { action: "Wait", questions: "" }));
  });

  await step(test, "a button answers once; nothing else on the topic does anything", async () => {
    assert.match(
      (await phone("--answers", "--yes")).stdout,
      /Whoever can read the topic can press/,
    );
    await next();
    const questions = '1. Send them?\n   - A. =?UTF-8?Q?=22?=\n   - B. Non, après, "demain"';
    const { actions: [a, b] } = await alertOf(card("Ready", { questions }));
    assert.deepEqual([a.label, b.label], ["A. =\u2060?UTF-8?Q?=22?=", 'B. Non, après, "demain"']);
    const forged = ["1A", "0".repeat(32), `${a.body} and delete it all`, a.body + "x".repeat(4000)];
    for (const body of forged) await press({ url: a.url, body });
    await press({ url: address, body: a.body });
    await next();
    await press(b);
    const answer = await host.take();
    assert.equal(answer.text, 'Question 1: Send them?\nAnswer (option B): Non, après, "demain"');
    answer.reply("sent");
    assert.equal((await next()).message, "Sent: option B.");
    await press(b);
    await press(a);
    assert.match((await next()).message, /^Not sent\. .* already/);
    assert.ok(!host.hasMessage());
  });

  await step(test, "a button of an older card, or an expired one, is refused", async () => {
    const older = await alertOf(card("Older"));
    const newer = await alertOf(card("Newer"));
    await press(older.actions[0]);
    assert.match((await next()).message, /^Not sent\. A newer card/);
    const file = `${home.state}/alerts/buttons.json`;
    writeJson(file, readJson(file).map((offer) => ({ ...offer, expires: Date.now() })));
    await press(newer.actions[0]);
    assert.match((await next()).message, /^Not sent\. That button has expired/);
    assert.ok(!host.hasMessage());
  });

  await step(test, "a press made while the process was dead is refused", async () => {
    const { actions: [a, b], sequence_id } = await alertOf(card("Before the kill"));
    Deno.kill(await home.oneProcess(), "SIGKILL");
    await home.noProcess();
    await press(a);
    await shop.start("resume");
    assert.match((await next()).message, /^Not sent\. Your computer was not listening/);
    assert.ok(!host.hasMessage());
    // A press that is heard works, and its result replaces the alert.
    await press(b);
    (await host.take()).reply("sent");
    const result = await next();
    assert.deepEqual([result.message, result.sequence_id], ["Sent: option B.", sequence_id]);
  });

  await step(test, "an alert that waits for the server outlives a kill", async () => {
    await ntfy.down();
    await shop.say(card("Kept on disk", { action: "Commit locally", questions: "" }));
    await waitUntil(async () => /last try failed/.test(await doctor()) && readJson(unsent).length);
    Deno.kill(await home.oneProcess(), "SIGKILL");
    await home.noProcess();
    await ntfy.up();
    await home.session("other").prompt();
    assert.equal((await next()).message, "Kept on disk\nCommit locally");
  });

  await step(test, "options that do not all fit get no buttons", async () => {
    const options = (keys) => [...keys].map((key) => `\n   - ${key}. Way ${key}`).join("");
    for (
      const questions of [`1. Which?${options("ABCD")}`, `1. Which?${options("AB")}\n2. When?`]
    ) {
      const { actions, message } = await alertOf(card("Many", { questions }));
      assert.equal(actions, undefined);
      assert.match(message, /Open the inbox to answer\.$/);
    }
  });

  await step(
    test,
    "a server that is down or limiting is tried again, and shows in doctor",
    async () => {
      await ntfy.down();
      await shop.say(card("Answered meanwhile"));
      await waitUntil(async () =>
        /Problems[^]*last try failed.*cannot be reached/.test(await doctor())
      );
      const where = { hostname: "127.0.0.1", port: Number(new URL(ntfy.url).port), onListen() {} };
      const limiting = Deno.serve(where, () => new Response("", { status: 429 }));
      await waitUntil(async () => /limiting how much/.test(await doctor()));
      await limiting.shutdown();
      await shop.say(card("Still wanted"));
      await ntfy.up();
      const { message, actions } = await next();
      assert.match(message, /^Still wanted/);
      await press(actions[0]);
      (await host.take()).reply("sent");
      assert.equal((await next()).message, "Sent: option A.");
      await waitUntil(async () => /No problems/.test(await doctor()));
    },
  );

  await step(test, "--off undoes it all, and the process ends", async () => {
    assert.equal((await home.cli(["phone", "--off"])).code, 0);
    assert.deepEqual(alertsOf(home), { afterSeconds: 0 });
    await home.noProcess();
    const found = await exec("grep", ["-rl", address.slice(-32), home.dir], {});
    assert.equal(found.stdout, "");
  });
});

Deno.test("a server that needs an access token, which no button holds", UNCHECKED, async () => {
  await using ntfy = await startNtfy({ locked: true });
  await using home = await alertingHome();
  home.write(SETTINGS, { alerts: { afterSeconds: 0 } });
  const shop = home.session("shop");
  const host = standIn(home, { host: "claude-code", session: "shop" });
  const args = ["phone", "--server", ntfy.url, "--yes", "--answers"];
  assert.match((await home.cli(args)).stderr, /denied access.*--token/);
  assert.equal(alertsOf(home).ntfy, undefined);
  assert.ok(!(await home.cli([...args, "--token", ntfy.token])).stderr.includes(ntfy.token));

  const { stderr } = await home.cli([...args, "--token"], { stdin: `${ntfy.token}\r\n` });
  assert.equal(alertsOf(home).phoneAnswers, undefined);
  const next = ntfy.reader(alertsOf(home).ntfy);
  await next();
  await home.cli(["config", "alerts.phoneAnswers", "true"]);
  await shop.say(card("No buttons yet"));
  assert.equal((await next()).actions, undefined);
  assert.match((await home.cli(["doctor"])).stdout, /for buttons.*denied access/);

  await ntfy.admin(.../ntfy (access .*)/.exec(stderr)[1].split(" "));
  await shop.say(card("With buttons"));
  const alert = await next();
  assert.ok(!JSON.stringify(alert).includes(ntfy.token));
  assert.equal(await press(alert.actions[0]), 200);
  (await host.take()).reply("sent");
  assert.equal((await next()).message, "Sent: option A.");

  const file = `${home.dir}/.config/plain-speak/ntfy-token.json`;
  assert.equal((await exec("grep", ["-rl", ntfy.token, home.dir], {})).stdout, `${file}\n`);
  assert.equal(Deno.statSync(file).mode & 0o77, 0);
  await home.cli(["phone", "--off"]);
  assert.ok(!existsSync(file));
});

Deno.test("`forget` deletes an unsent answer, and a purge the phone's secrets", async () => {
  await using home = await alertingHome();
  const holding = async (text) => (await exec("grep", ["-rl", text, home.dir], {})).stdout;
  await home.session("shop").say(card("Ready"));
  const host = standIn(home, { host: "claude-code", session: "shop" });
  const sender = start(
    `${home.dir}/.local/bin/plain-speak`,
    ["answer", "shop", "Unsent words"],
    home.vars,
  );
  await host.arrival();
  await sender.end("SIGKILL");
  assert.match(await holding("Unsent words"), /outbox/);
  await home.cli(["forget", "shop"]);
  assert.equal(await holding("Unsent words"), "");

  const alerts = { ntfy: "http://127.0.0.1:9/private-topic", phoneAnswers: true, afterSeconds: 5 };
  home.write(SETTINGS, { alerts });
  saveToken(home.env, { server: "http://127.0.0.1:9", token: "tk_private" });
  assert.equal((await home.cli(["uninstall", "--purge"])).code, 0);
  assert.deepEqual([alertsOf(home), await holding("private-topic") + await holding("tk_private")], [
    { afterSeconds: 5 },
    "",
  ]);
});
