import assert from "node:assert/strict";
import { writeSetting } from "../../src/config/write.ts";
import { tempHome } from "../support/home.ts";
import { posixTest } from "../support/systems.ts";

const FILE = ".config/plain-speak/config.json";

Deno.test("a change touches nothing but its own setting", async () => {
  const cases = [
    [
      '{\n\t"display": "raw", // mine\n}\n',
      "display",
      "card",
      '{\n\t"display": "card", // mine\n}\n',
    ],
    [
      '\ufeff{\r\n  "emojis": false\r\n}',
      "repair",
      false,
      '\ufeff{\r\n  "emojis": false,\r\n  "repair": false\r\n}',
    ],
    ["// nothing yet", "repair", false, '// nothing yet\n{\n  "repair": false\n}\n'],
    ["", "alerts.desktop", false, '{\n  "alerts": {\n    "desktop": false\n  }\n}\n'],
    [
      '{ "alerts": { "desktop": false } }',
      "alerts.afterSeconds",
      60,
      '{ "alerts": { "desktop": false, "afterSeconds": 60 } }',
    ],
    ['{ "enabled": true, "enabled": true }', "enabled", false, '{ "enabled": false }'],
    [
      '{\n  // why\n  "emojis": false,\n  "repair": false\n}',
      "repair",
      undefined,
      '{\n  // why\n  "emojis": false\n}',
    ],
    [
      '{ "emojis": false, "rewrite": { "model": "m" } }',
      "rewrite.model",
      undefined,
      '{ "emojis": false }',
    ],
    ['{ "emojis": false, "enable": false }', "enable", undefined, '{ "emojis": false }'],
    ["// nothing yet", "repair", undefined, "// nothing yet"],
  ];
  for (const [before, key, value, after] of cases) {
    using home = tempHome();
    home.write(FILE, before);
    await writeSetting(home.env, { key, value });
    assert.equal(home.read(FILE), after);
  }
});

Deno.test("a file that cannot be understood is never overwritten", async () => {
  for (
    const content of [
      "{ broken",
      "[]",
      "/* open",
      '{"a":1} x',
      new Uint8Array([255, 254, 123, 0, 125, 0]),
    ]
  ) {
    using home = tempHome();
    const path = home.write(FILE, content);
    const before = Deno.readFileSync(path);
    await assert.rejects(
      writeSetting(home.env, { key: "enabled", value: false }),
      /Did not change/,
    );
    assert.deepEqual(Deno.readFileSync(path), before);
  }
});

posixTest(
  "makes symbolic links",
  "the user's own link is followed, and a repository's is not",
  async () => {
    using home = tempHome();
    const victim = home.write("dotfiles/config.json", "{}");
    const off = { key: "enabled", value: false, project: home.project };
    const file = `${home.project}/.plain-speak.json`;
    for (const target of [victim, `${home.dir}/not-yet`]) {
      Deno.symlinkSync(target, file);
      await assert.rejects(writeSetting(home.env, off), /a link/);
      Deno.removeSync(file);
    }
    Deno.symlinkSync(victim, `${file}.${Deno.pid}.tmp`);
    await writeSetting(home.env, off);
    assert.equal(home.read("dotfiles/config.json"), "{}");

    Deno.mkdirSync(`${home.dir}/.config/plain-speak`, { recursive: true });
    Deno.symlinkSync(victim, `${home.dir}/${FILE}`);
    await writeSetting(home.env, { key: "enabled", value: false });
    assert.deepEqual(JSON.parse(home.read("dotfiles/config.json")), { enabled: false });
  },
);
