import assert from "node:assert/strict";
import { schemasByKey, summaryOf } from "../../src/config/keys.ts";
import { installedHome } from "../support/installed.ts";

const FILE = ".config/plain-speak/config.json";

Deno.test("config sets what is typed, loses nothing to other writers, and lists each source", async () => {
  using home = await installedHome({ install: null });
  const config = (...args) => home.built(["config", ...args]);
  const runs = await Promise.all([
    config("display", "card"),
    config("alerts.afterSeconds", "60"),
    config("alerts.desktop", "off"),
    config("skipPhrases", "nightly report"),
    config("rewrite.model", "4"),
    config("output", "OFF", "--project"),
    home.built(["off"]),
  ]);
  assert.deepEqual(runs.filter(({ code }) => code !== 0), []);
  assert.deepEqual(JSON.parse(home.read(FILE)), {
    display: "card",
    alerts: { afterSeconds: 60, desktop: false },
    skipPhrases: ["nightly report"],
    rewrite: { model: "4" },
    enabled: false,
  });
  assert.match((await config("output", "card")).stderr, /stays "off" here, because .*project/);
  await config("--unset", "display");
  const { stdout, stderr } = await config();
  assert.match(stdout, /^display +both +What Claude Code shows of a reply \(default\)$/m);
  assert.match(stdout, /^alerts.afterSeconds +60 +Seconds.*\(.*config.json\)$/m);
  assert.match(stdout, /^alerts.phoneAnswers +false +\w.*\(default\)$/m);
  assert.match(stdout, /^output +off +\w.*\(.*project\/.plain-speak.json\)$/m);
  assert.match(stderr, /"rewrite.baseUrl" must be like https/);
  assert.deepEqual(JSON.parse((await config("repair", "--json")).stdout), {
    repair: {
      value: true,
      source: "default",
      description: "Ask the agent once for a missing card",
    },
  });
});

Deno.test("a wrong key or value exits 2, names the valid ones and changes nothing", async () => {
  using home = await installedHome({ install: null });
  home.write(FILE, "{} // mine");
  const wrong = [
    [["dispaly", "card"], /did you mean "display"\? Settings: enabled, .*alerts\.ntfy/],
    [["afterSeconds", "5"], /did you mean "alerts.afterSeconds"/],
    [["__proto__.x", "1"], /is not a setting/],
    [["--unset", "emoji"], /did you mean "emojis"/],
    [["display", "cards"], /one of both, card, raw; did you mean "card"/],
    [["colour", "on"], /"colour" is not a setting\. Settings: enabled/],
    [["display", "everything"], /one of both, card, raw\.$/m],
    [["skipPhrases", "-"], /no value on stdin/],
    [["emojis", "maybe"], /true or false/],
    [["alerts.afterSeconds", "-5"], /a number from 0 to 86400/],
    [["alerts.ntfy", "my-topic"], /like https:/],
    [["skipPhrases", '["a",'], /a list/],
    [["alerts.desktop", "false", "--project"], /A project cannot set/],
  ];
  for (const [args, message] of wrong) {
    const { code, stdout, stderr } = await home.built(["config", ...args]);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, message);
  }
  assert.equal(home.read(FILE), "{} // mine");
});

Deno.test("config reads a value from stdin unchanged, however a shell encodes it", async () => {
  using home = await installedHome({ install: null });
  const phrase = 'R&D 100% "café"';
  const utf16 = Buffer.from(`\ufeff${phrase}\r\n`, "utf16le");
  for (const stdin of [`${phrase}\n`, `\ufeff${phrase} \r\n`, utf16]) {
    home.write(FILE, "{}");
    assert.equal((await home.built(["config", "skipPhrases", "-"], { stdin })).code, 0);
    assert.deepEqual(JSON.parse(home.read(FILE)), { skipPhrases: [phrase] });
  }
});

Deno.test("config describes every setting, and exits 1 while a file does not parse", async () => {
  using home = await installedHome({ install: null });
  for (const [key, schema] of schemasByKey()) assert.match(summaryOf(schema), /^.{10,42}$/, key);
  home.write(FILE, '{ "colour": true }');
  assert.equal((await home.built(["config"])).code, 0);
  home.write("project/.plain-speak.json", "{ broken");
  for (const args of [[], ["--json"], ["display"], ["display", "card"]]) {
    const { code, stderr } = await home.built(["config", ...args]);
    assert.equal(code, 1);
    assert.match(stderr, /plain-speak.json: not valid JSON/);
  }
});
