import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { alertIdOf } from "../../../src/alerts/schedule.ts";
import { readJson } from "../../../src/base/files.ts";
import { readRow } from "../../../src/session/list.ts";
import { addReply } from "../../viewer/seed.ts";
import { step } from "../answer/scene.ts";
import { waitUntil } from "../harness/wait.ts";
import { alertingHome, card, UNCHECKED } from "./scene.ts";
import { busConfig, freePort, start, startDesktop } from "./servers.ts";

const SETTINGS = ".config/plain-speak/config.json";

// That nothing was shown is proved by what is shown next.
Deno.test("alerts on a real desktop", UNCHECKED, async (test) => {
  await using desktop = await startDesktop();
  await using home = await alertingHome();
  const opened = `${home.dir}/opened`;
  Deno.chmodSync(home.write("bin/xdg-open", `#!/bin/sh\necho "$1" >'${opened}'\n`), 0o755);
  home.vars.PATH = `${home.dir}/bin:${home.vars.PATH}`;
  const far = home.session("far", { SSH_CONNECTION: "a 1 b 22" });
  const shop = home.session("shop", desktop.vars);
  const nextTldr = async () => (await desktop.next()).body.split("\n")[0];
  let pid;

  await step(test, "with no desktop nothing starts, and doctor says so", async () => {
    await far.prompt();
    assert.deepEqual(home.processes(), []);
    assert.match((await home.cli(["doctor"])).stdout, /Alerts.*no desktop here[^]*No problems/);
    const { code, stdout } = await home.cli(["doctor", "--alert"]);
    assert.deepEqual([code, stdout.includes("no desktop here")], [1, true]);
  });

  await step(test, "hooks at once start one process, apart from the host", async () => {
    await addReply(home, { session: "old", text: card("An old card"), minutes: 5 });
    // Nothing listens there: a phone that is down must cost the desktop nothing.
    home.write(SETTINGS, { alerts: { afterSeconds: 0, ntfy: `http://127.0.0.1:${freePort()}/t` } });
    await Promise.all([far.prompt(), far.prompt(), far.prompt()]);
    pid = await home.oneProcess();
    const leader = Deno.readTextFileSync(`/proc/${pid}/stat`).split(") ")[1].split(" ")[3];
    assert.equal(Number(leader), pid);
    for (const fd of [0, 1, 2]) {
      assert.equal(Deno.readLinkSync(`/proc/${pid}/fd/${fd}`), "/dev/null");
    }
  });

  await step(test, "one started over SSH reaches the desktop, where text stays text", async () => {
    await shop.say(card("返金 <b>R&D</b> $(id) C:\\new\\101", { latest: "--version é" }));
    assert.deepEqual(await desktop.next(), {
      title: "project: --version é",
      body: "返金 &lt;b&gt;R&amp;D&lt;/b&gt; $(id) C:\\new\\101\nSend them?",
    });
    await waitUntil(async () => /cannot be reached/.test((await home.cli(["doctor"])).stdout));
    home.write(SETTINGS, { alerts: { afterSeconds: 0 } });
  });

  await step(test, "a click opens that session on the page", async () => {
    await desktop.control("action", "0");
    const url = await waitUntil(() => existsSync(opened) && home.read("opened").trim());
    assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/.*#claude-code\/shop$/);
  });

  await step(
    test,
    "Wait is silent, finished work is not; an answered alert is taken down",
    async () => {
      await far.say(card("Waiting", { action: "Wait", questions: "" }));
      await home.session("done").say(card("Finished", { action: "Archive", questions: "" }));
      assert.equal((await desktop.next()).body, "Finished\nArchive");
      await home.session("done").close();
      await shop.say(card("Second"));
      assert.equal(await nextTldr(), "Second");
      await shop.prompt();
      await waitUntil(async () =>
        (await desktop.control("count", "displayed")).stdout.trim() === "0"
      );
    },
  );

  await step(test, "a permission shows its description, and never its command", async () => {
    const tool_input = { command: "GITHUB_TOKEN=ghp_abc ./release.sh", description: "Release it" };
    await shop.fire("PermissionRequest", { tool_name: "Bash", tool_input });
    assert.deepEqual(await desktop.next(), {
      title: "project",
      body: "It needs your permission for a step.\nRelease it",
    });
  });

  await step(test, "doctor --alert shows a test, and says what to check", async () => {
    const { code, stdout } = await home.cli(["doctor", "--alert"], { env: desktop.vars });
    assert.deepEqual([code, stdout.includes("Do Not Disturb")], [0, true]);
    assert.match(await nextTldr(), /^This is a test/);
  });

  await step(test, "a burst is one alert that counts them", async () => {
    // However slow this machine is, the process finds them together.
    Deno.kill(pid, "SIGSTOP");
    for (const session of ["a", "b", "c"]) await addReply(home, { session, text: card("Burst") });
    Deno.kill(pid, "SIGCONT");
    assert.equal((await desktop.next()).title, "3 agents need you");
  });

  await step(test, "an upgrade replaces the process, and repeats nothing", async () => {
    const next = `${home.dir}/next`;
    cpSync(readJson(`${home.data}/installed.json`).program, next, { recursive: true });
    home.write("next/new.txt", "new");
    const install = [
      "run",
      "-qA",
      "--no-config",
      `${next}/cli/main.js`,
      "install",
      "--host=claude-code",
    ];
    assert.equal((await home.sh(`deno ${install.join(" ")}`)).code, 0);
    pid = await home.oneProcess(pid);
    const { program } = readJson(`${home.data}/installed.json`);
    assert.ok(Deno.readTextFileSync(`/proc/${pid}/cmdline`).includes(program));
    await shop.say(card("After the upgrade"));
    assert.equal(await nextTldr(), "After the upgrade");
  });

  await step(test, "a killed process comes back with the next hook", async () => {
    const latest = alertIdOf(await readRow(home.env, { host: "claude-code", session: "shop" }));
    await waitUntil(() => readJson(`${home.state}/alerts/told.json`).includes(latest));
    Deno.kill(pid, "SIGKILL");
    await home.noProcess();
    await far.say(card("After the kill"));
    assert.equal(await nextTldr(), "After the kill");
  });

  await step(test, "`off` silences it and ends it", async () => {
    await home.cli(["off"]);
    await shop.fire("PermissionRequest", { tool_name: "Bash", tool_input: { command: "ls" } });
    await home.noProcess();
    await shop.close();
    await home.cli(["on"]);
    await far.say(card("On again"));
    assert.equal(await nextTldr(), "On again");
  });

  await step(test, "it ends when no session is live", async () => {
    await far.close();
    for (const session of ["old", "a", "b", "c"]) await home.cli(["forget", session]);
    await home.noProcess();
  });

  await step(test, "an uninstall ends it, though an open session still calls", async () => {
    const last = home.session("last");
    await last.prompt();
    await home.oneProcess();
    await home.cli(["uninstall"]);
    await home.noProcess();
    await last.stop(card("Too late"));
    assert.deepEqual(home.processes(), []);
  });

  await step(test, "it ends with its records, and does not make them again", async () => {
    await home.cli(["install", "--host=claude-code"]);
    await home.session("again").prompt();
    await home.oneProcess();
    await home.cli(["uninstall", "--purge"]);
    await home.noProcess();
    assert.ok(!existsSync(home.state));
  });
});

Deno.test("doctor --alert reports a bus that has no notification service", UNCHECKED, async () => {
  await using home = await alertingHome();
  const rules = home.write("bus.conf", busConfig(`unix:abstract=${home.dir}/bus`));
  const bus = start(
    "dbus-daemon",
    [`--config-file=${rules}`, "--print-address"],
    home.vars,
    "piped",
  );
  await using _ended = { [Symbol.asyncDispose]: () => bus.end() };
  const env = { DBUS_SESSION_BUS_ADDRESS: await bus.firstLine() };
  const { code, stdout } = await home.cli(["doctor", "--alert"], { env });
  assert.equal(code, 1);
  assert.match(stdout, /not shown: the desktop has no notification service[^]*dunst/);
});
