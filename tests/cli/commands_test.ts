import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { COMMANDS } from "../../src/cli/commands.ts";
import { directive, STAND_DOWN } from "../../src/turn/wording.ts";
import { claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

const lines = ({ stdout }) => stdout.trim().split("\n").map((line) => JSON.parse(line));

async function twoSessions() {
  const home = await installedHome();
  const first = claudeSession(home, { session: "alpha-1" });
  await first.stop(PLAIN);
  await first.stop(CARD);
  await claudeSession(home, { session: "beta-1" }).stop(WITH_CARD);
  return home;
}

Deno.test("every command has help with an example, and a wrong call is one line and exit 2", async () => {
  using home = await installedHome();
  for (const name of Object.keys(COMMANDS)) {
    const { code, stdout } = await home.cli([name, "--help"]);
    assert.equal(code, 0);
    assert.match(stdout, new RegExp(`^Usage: plain-speak ${name}[^]*Example: plain-speak ${name}`));
  }
  const wrong = [
    [["doktor"], /plain-speak doctor/],
    [["lgo"], /plain-speak log/],
    [["unistal"], /plain-speak uninstall/],
    ...["open", "approve", "no", "stop", "x"].map((word) => [[word], /"\. For the list, run/]),
    [["log", "--verbose"], /--verbose\. See: plain-speak log --help/],
    [["tail", "--host", "aider"], /"aider"\. Hosts: /],
    [["completions", "csh"], /bash, zsh, fish or powershell/],
    [["settings"], /plain-speak config/],
    [["--verison"], /plain-speak --version/],
    [["log", "--stat"], /did you mean --stats/],
    [["log", "--session"], /--session/],
    [["log", "extra"], /Unexpected argument/],
    [["install", "--host", "claude"], /did you mean claude-code/],
    [["forget", "nobody"], /No session "nobody"/],
  ];
  for (const [args, message] of wrong) {
    const { code, stdout, stderr } = await home.cli(args);
    assert.deepEqual([code, stdout, stderr.trim().split("\n").length], [2, "", 1]);
    assert.match(stderr, message);
  }
});

posixTest(
  "runs /bin/sh",
  "log is newest first, one per id, and sums up; tail is oldest first",
  async () => {
    using home = await twoSessions();
    assert.deepEqual(lines(await home.cli(["log", "--json"])).map(({ reason }) => reason), [
      "marked",
      "repaired",
    ]);
    assert.partialDeepStrictEqual(lines(await home.cli(["log", "--stats", "--json"]))[0], {
      turns: 2,
      cardRate: 1,
      repairRate: 0.5,
      actions: { commit: 2 },
    });
    assert.deepEqual(lines(await home.cli(["tail", "--json"])).map(({ session }) => session), [
      "alpha-1",
      "beta-1",
    ]);
    const { stdout } = await home.cli(["tail", "--session", "alp"]);
    assert.ok(stdout.includes(PLAIN) && stdout.includes(TLDR) && !stdout.includes("beta"));
    assert.equal((await home.sh('"$HOME/.local/bin/plain-speak" tail | true')).stderr, "");
  },
);

Deno.test("forget leaves no trace of a session, and all of the others", async () => {
  using home = await twoSessions();
  await claudeSession(home, { session: "alpha-1" }).display({ index: 0, delta: "alpha text\n" });
  assert.equal((await home.cli(["forget", "alpha"])).code, 0);
  const everything = readdirSync(home.state, { recursive: true, withFileTypes: true }).filter((
    entry,
  ) => entry.isFile())
    .map(({ name, parentPath }) => name + Deno.readTextFileSync(`${parentPath}/${name}`)).join();
  assert.doesNotMatch(everything, /alpha/);
  assert.equal(home.records().outputs.length, 1);
});

Deno.test("off and on keep the user's comments and reach a running session", async () => {
  using home = await installedHome();
  const settings = ".config/plain-speak/config.json";
  const claude = claudeSession(home);
  await claude.start();
  home.write(settings, '{\n  "emojis": false // plain, please\n}\n');
  await home.cli(["off"]);
  assert.equal(
    home.read(settings),
    '{\n  "emojis": false, // plain, please\n  "enabled": false\n}\n',
  );
  assert.equal(await claude.prompt(), STAND_DOWN);
  const { stdout, stderr } = await home.cli(["on", "--project"]);
  assert.match(stderr, /stays off/);
  assert.doesNotMatch(stdout, /is on/);
  await home.cli(["on"]);
  assert.ok((await claude.prompt()).startsWith(directive()));
  await home.cli(["off", "--project"]);
  assert.equal(await claude.prompt(), STAND_DOWN);
  home.write(settings, "{ broken");
  assert.deepEqual([(await home.cli(["on"])).code, home.read(settings)], [2, "{ broken"]);
  assert.equal((await home.cli(["directive"])).stdout, `${directive()}\n`);
});

Deno.test("the demo plays a repair through the hooks, and leaves sessions that stay out of the figures", async () => {
  using home = await installedHome({ install: null });
  await home.built(["demo"]);
  const { code, stdout } = await home.built(["demo"]);
  assert.equal(code, 0);
  assert.match(stdout, /❓ Answer questions[^]*asked once[^]*🧐 Understand then archive/);
  assert.deepEqual(home.records().decisions.map(({ reason }) => reason), [
    "marked",
    "repaired",
    "marked",
  ]);
  assert.equal(lines(await home.built(["inbox", "--json"])).length, 3);
  assert.equal(lines(await home.built(["log", "--stats", "--json"]))[0].turns, 0);
  await home.built(["forget", "demo"]);
  assert.deepEqual(home.records(), { decisions: [], outputs: [] });
});

Deno.test("off --project covers the whole repository, no sibling, and keeps inherited settings", async () => {
  using home = await installedHome();
  const shared = home.write(".plain-speak.json", { output: "off" });
  home.write("project/.git/HEAD", "");
  home.write("project/src/a.ts", "");
  await home.cli(["off", "--project"], { cwd: `${home.project}/src` });
  assert.deepEqual(JSON.parse(home.read("project/.plain-speak.json")), {
    enabled: false,
  });
  assert.match((await home.cli(["config", "output"])).stdout, /^output +off /);
  assert.equal((await home.cli(["off", "--project"], { cwd: home.dir })).code, 2);
  assert.equal(Deno.readTextFileSync(shared), '{"output":"off"}');
});

Deno.test("off also reaches a session that was switched on by itself", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  await home.cli(["off"]);
  assert.ok((await claude.prompt("plain speak on")).startsWith(directive()));
  await home.cli(["off"]);
  assert.equal(await claude.prompt(), STAND_DOWN);
});

Deno.test("tail and filter --card print what a card says beside its sections", async () => {
  using home = await installedHome();
  const card = `${CARD}\n## Questions\nNone. I still need your key by Friday.`;
  const claude = claudeSession(home);
  await claude.stop(PLAIN);
  await claude.stop(`I was wrong about the cause.\n\n${card}`);
  assert.match(
    (await home.cli(["tail"])).stdout,
    /I was wrong[^]*## Also\n- I still need your key/,
  );
  assert.match(
    (await home.cli(["filter", "--card"], { stdin: card })).stdout,
    /## Also\n- I still need/,
  );
});
