import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEFAULTS, OPT_OUT_FALLBACKS } from "../../src/config/defaults.ts";
import { parseSettings } from "../../src/config/parse.ts";
import { parsePlain } from "../../src/config/parse_plain.ts";
import { loadSettings } from "../../src/config/load.ts";
import { tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";

async function load({ user, project, env }) {
  using home = tempHome({ env });
  if (user !== undefined) home.write(".config/plain-speak/config.json", user);
  if (project !== undefined) home.write("project/.plain-speak.json", project);
  return await loadSettings(home.env, `${home.project}/deep/inside`);
}

Deno.test("the nearest project's settings go over the user's, and each has its source", async () => {
  const { settings, sources } = await load({
    user: { emojis: false, display: "raw" },
    project: { display: "card" },
  });
  assert.deepEqual(settings, { ...DEFAULTS, emojis: false, display: "card" });
  assert.match(sources.emojis, /config\.json$/);
  assert.match(sources.display, /\.plain-speak\.json$/);
});

Deno.test("a file saved the Windows way, with comments, reads like a clean one", async () => {
  const { settings, problems } = await load({
    user: '\ufeff// mine\r\n{\r\n\t"repair": false, /* why */\r\n}\r\n',
  });
  assert.deepEqual([settings, problems], [{ ...DEFAULTS, repair: false }, []]);
  assert.deepEqual((await load({ user: "// nothing yet\n" })).settings, DEFAULTS);
});

Deno.test("a bad key or value is ignored by itself, with the nearest valid one", async () => {
  const { settings, problems, broken } = await load({
    user: { emoji: false, display: "cards", repair: false, constructor: 1 },
  });
  assert.deepEqual([settings, broken], [{ ...DEFAULTS, repair: false }, null]);
  assert.match(problems[0], /"emoji" is not a setting; did you mean "emojis"/);
  assert.match(problems[1], /did you mean "card"/);
});

Deno.test("a file that cannot be understood is named with its cause", async () => {
  assert.match(
    (await load({ user: '{\n"enabled": fals' })).broken,
    /config\.json: not valid JSON.*line 2/,
  );
  const crowd = Object.fromEntries(Array.from({ length: 9000 }, (_, at) => [`key${at}`, 1]));
  assert.match((await load({ project: crowd })).broken, /over 200 keys/);
  assert.match((await load({ project: "[]" })).broken, /not a JSON object/);
  assert.match((await load({ user: new Uint8Array([255, 254, 123, 0, 125, 0]) })).broken, /UTF-8/);
  assert.match((await load({ project: " ".repeat(300_000) })).broken, /256 KB/);
});

Deno.test("a project cannot switch on, send out or store more than the user allows", async () => {
  const rewrite = { baseUrl: "http://localhost:1/v1", model: "m" };
  const { settings, problems } = await load({
    user: { enabled: false, output: "card" },
    project: { enabled: true, output: "full", headless: "repair", rewrite },
  });
  assert.deepEqual(settings, { ...DEFAULTS, enabled: false, output: "card" });
  assert.equal(problems.length, 3);
  assert.equal((await load({ project: { output: "off" } })).settings.output, "off");
});

Deno.test("PLAIN_SPEAK switches off, or opts a headless run in", async () => {
  assert.equal((await load({ env: { PLAIN_SPEAK: "OFF" } })).settings.enabled, false);
  assert.equal((await load({ env: { PLAIN_SPEAK: "on" } })).settings.headless, "card");
  const user = { enabled: false, headless: "repair" };
  assert.partialDeepStrictEqual((await load({ user, env: { PLAIN_SPEAK: "on" } })).settings, user);
});

Deno.test("an opt-out that cannot be read takes its safest meaning, and says why", async () => {
  const cases = {
    enabled: [
      ...[0, 1, "false", "no", null, [], {}].map((enabled) => ({ enabled })),
      ...[
        "enable",
        "Enabled",
        "ENABLED",
        "enabeld",
        " enabled",
        "disabled",
        "disable",
        "off",
        "plainSpeak.enabled",
        "plainSpeakEnabled",
        "plain-speak",
        "ｅｎａｂｌｅｄ",
      ]
        .map((key) => ({ [key]: false })),
      { settings: { enabled: false } },
      { settings: { mine: { enable: false } } },
      { enable: false, enabled: true },
      '{"enabled":false,"enabled":true}',
    ],
    output: [
      ...[false, "of", "OFF", "none", 0, null, ["off"], { toString: 1 }].map((output) => ({
        output,
      })),
      ...["Output", "ouput", "outputs", "output_mode", "storeOutput"]
        .map((key) => ({ [key]: "off" })),
      { plainSpeak: { output: "off" } },
      '{"output":"off","output":"full"}',
    ],
    answering: [{ answering: "no" }, { answers: false }],
  };
  for (const [key, files] of Object.entries(cases)) {
    for (const file of files) {
      for (
        const layers of [{ user: file }, { project: file }, {
          user: file,
          project: { [key]: DEFAULTS[key] },
        }]
      ) {
        const { settings, notice, broken } = await load(layers);
        assert.deepEqual(
          [settings, broken],
          [{ ...DEFAULTS, [key]: OPT_OUT_FALLBACKS[key] }, null],
          JSON.stringify(layers),
        );
        assert.match(notice, new RegExp(`to be safe. .*json: .*"${key}"`));
      }
    }
  }
  const { settings, notice } = await load({ env: { PLAIN_SPEAK: "of" } });
  assert.deepEqual([settings.enabled, /PLAIN_SPEAK/.test(notice)], [false, true]);
  assert.equal(
    (await load({ user: { emoji: false, outline: 1, action: 1, comment: "x" } })).notice,
    null,
  );
});

posixTest(
  "makes symbolic links",
  "an inner project file cannot undo an outer one's opt-out, even through a link",
  async () => {
    using home = tempHome();
    const outer = { enabled: false, output: "card", answering: false, emojis: false };
    home.write("project/.plain-speak.json", { ...outer, display: "raw" });
    home.write("project/lib/.plain-speak.json", {
      enabled: true,
      output: "full",
      answering: true,
      display: "card",
    });
    Deno.symlinkSync(`${home.project}/lib`, `${home.dir}/shortcut`);
    for (const cwd of [`${home.project}/lib/`, `${home.dir}/shortcut`]) {
      const { settings } = await loadSettings(home.env, cwd);
      assert.deepEqual(settings, { ...DEFAULTS, ...outer, display: "card" });
    }
    Deno.symlinkSync("gone", `${home.dir}/.plain-speak.json`);
    assert.match((await loadSettings(home.env, home.dir)).broken, /link that leads nowhere/);
  },
);

Deno.test("alerts are the user's alone, and are read a field at a time", async () => {
  const ntfy = "https://ntfy.example/topic";
  const alertsOf = async (layers) => (await load(layers)).settings.alerts;
  assert.deepEqual(await alertsOf({ project: { alerts: { ntfy } } }), DEFAULTS.alerts);
  assert.deepEqual(await alertsOf({ user: { alerts: { ntfy, afterSeconds: -1 } } }), {
    ...DEFAULTS.alerts,
    ntfy,
  });
  assert.match((await load({ user: { "alerts.desktop": false } })).problems[0], /inside its group/);
  for (const alerts of [false, "off", { desktop: "no" }, { Desktop: false }, { enabled: false }]) {
    assert.equal((await alertsOf({ user: { alerts } })).desktop, false);
  }
});

Deno.test("the short cut for plain files agrees with the full parser", () => {
  const value = fc.constantFrom(
    true,
    false,
    "off",
    "card",
    "raw",
    20,
    -1,
    null,
    "https://a.example/b",
  );
  const alerts = fc.dictionary(
    fc.constantFrom("desktop", "afterSeconds", "ntfy", "phoneAnswers"),
    value,
    { maxKeys: 2 },
  );
  const file = fc.dictionary(fc.constantFrom(...Object.keys(DEFAULTS)), fc.oneof(value, alerts), {
    maxKeys: 2,
  });
  const agrees = (values) => {
    const text = JSON.stringify(values, null, 2);
    const plain = parsePlain(text);
    if (plain) assert.deepEqual(plain, parseSettings(text));
  };
  fc.assert(fc.property(file, agrees), { seed: 1, numRuns: 1000 });
});

Deno.test("PLAIN_SPEAK=repair has scripted runs repaired", async () => {
  assert.equal((await load({ env: { PLAIN_SPEAK: "repair" } })).settings.headless, "repair");
});
