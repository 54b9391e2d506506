import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { registration } from "../../../src/hosts/kimi/registration.ts";
import { envOf } from "../../support/adapters.ts";

const SCOPE = { env: envOf({ HOME: `/home/it's "my" $HOME\\` }), project: null, platform: "linux" };
const THEIRS = '[[hooks]] # mine\nevent = "Stop"\ncommand = "say done"';
const add = (text) => registration.add(text, SCOPE);
const EVENTS = registration.events(add(""));

const PIECES = [
  "# a note",
  "",
  '[providers.x]\nkey = "k" # secret',
  `[notes]\ntext = """\n${add("").replaceAll("\\", "")}"""`,
  THEIRS,
];

const files = fc.record({
  top: fc.constantFrom(
    "",
    'model = "m"',
    "hooks = []",
    'hooks = [\n  { event = "Stop", command = "a" } # mine\n]',
  ),
  pieces: fc.shuffledSubarray(PIECES),
  eol: fc.constantFrom("\n", "\r\n"),
  end: fc.constantFrom("", "\n", "\n\n"),
  mark: fc.constantFrom("", "\uFEFF"),
}).filter(({ top, pieces }) => !(top.startsWith("hooks") && pieces.includes(THEIRS)));

Deno.test("adding twice is once, and removing gives back every byte, even after an edit", () => {
  fc.assert(
    fc.property(files, ({ top, pieces, eol, end, mark }) => {
      const text = mark + ([top, ...pieces].join("\n") + end).replaceAll("\n", eol);
      const added = add(text);
      assert.deepEqual(registration.events(added).sort(), EVENTS.toSorted());
      assert.equal(add(added), added);
      assert.equal(registration.remove(added), text);
      const edit = `${eol}# later${eol}[later]${eol}on = true${eol}`;
      assert.equal(registration.remove(added + edit), text + edit);
    }),
    { seed: 1, numRuns: 150 },
  );
});

Deno.test("our entries have no key that would switch off the user's hooks", () => {
  for (const hook of parse(add("")).hooks) {
    assert.deepEqual(Object.keys(hook), ["event", "command", "timeout"]);
  }
});

Deno.test("our entries are found after the host has rewritten the file", () => {
  const rewritten = stringify(parse(add(`model = "m"\n${THEIRS}\n`)));
  assert.equal(add(rewritten), rewritten);
  assert.deepEqual(parse(registration.remove(rewritten)), parse(`model = "m"\n${THEIRS}`));
});

Deno.test("a file that cannot take the entries is refused with the cause", () => {
  assert.throws(() => add('model = "m"\nkey = \n'), /not valid TOML \(line 2\)/);
  assert.throws(() => add("[hooks]\non = true\n"), /not a list/);
});
