import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse, stringify } from "yaml";
import { registration } from "../../../../src/hosts/hermes/registration.ts";
import { envOf } from "../../../support/adapters.ts";

const { add, remove, events } = registration;
const SCOPE = { env: envOf({ HOME: "/home/it's a # home: yes" }), project: null };
const EVENTS = ["post_llm_call", "pre_llm_call", "pre_verify"];

const HOOKS = [
  "",
  "hooks:\n",
  "hooks:   # None yet.\n",
  "hooks: {}\n",
  "hooks: { pre_verify: [ {command: a}, ], }  # Mine.\n",
  "hooks: {\n  on_session_start: [{command: a}] # Mine.\n  }\n",
  "hooks:\n  pre_verify:\n  # pre_llm_call: []\n",
  "hooks:\n  pre_verify: []\n  output_spill:\n    max_chars: 9\n",
  "hooks:\n    pre_verify:\n    - command: a\n      timeout: 5   # Slow.\n\n    # - command: b\n",
  "'hooks':\n pre_llm_call:\n  -\n   command: >-\n    a\n    b\n",
  "hooks:\n  pre_verify:\n    - command: |\n        a\n",
];
const OTHERS = [
  "",
  "\n",
  "# A note.\n",
  "model:\n  name: 'm'  # Mine.\n  # other: x\n",
  "prompt: |\n  hooks:\n    not really\n",
  "kept: |+\n  text\n\n",
  "list: &list\n- 010\n- on\ncopy: *list\n",
];

Deno.test("any file takes our entries and gives them back, byte for byte", () => {
  const parts = fc.tuple(
    fc.constantFrom("", "---\n", "\uFEFF"),
    fc.constantFrom(...OTHERS),
    fc.constantFrom(...HOOKS),
    fc.constantFrom(...OTHERS),
    fc.constantFrom("", "last: 1", "# The end.", "...\n"),
  );
  fc.assert(
    fc.property(parts, fc.constantFrom("\n", "\r\n"), (pieces, eol) => {
      const text = pieces.join("").replaceAll("\n", eol);
      const added = add(text, SCOPE);
      assert.deepEqual(events(added).sort(), EVENTS);
      assert.equal(add(added, SCOPE), added);
      assert.equal(remove(added), text);
    }),
    { seed: 5, numRuns: 150 },
  );
});

Deno.test("what the user adds under our keys stays", () => {
  const added = add("model: m\n", SCOPE);
  assert.equal(
    remove(`${added}    - command: mine # Keep.\n`),
    "model: m\nhooks:\n  post_llm_call:\n    - command: mine # Keep.\n",
  );
});

Deno.test("our entries are still found once Hermes has written the file out again", () => {
  const theirs = "hooks:\n  pre_verify:\n  - command: mine\n";
  const rewritten = stringify(parse(add(theirs, SCOPE)), { indentSeq: false, lineWidth: 40 });
  assert.equal(add(rewritten, SCOPE), rewritten);
  assert.deepEqual(Object.values(parse(remove(rewritten)).hooks).flat().filter(Boolean), [{
    command: "mine",
  }]);
  const moved = { ...SCOPE, env: envOf({ HOME: "/new" }) };
  assert.deepEqual(parse(add(rewritten, moved)), parse(add(theirs, moved)));
});

Deno.test("an explicit null and a file of JSON take our entries too", () => {
  for (const text of ["hooks: null\n", "hooks:\n  pre_verify: ~\n", '{"model": "m"}']) {
    assert.deepEqual(events(add(text, SCOPE)).sort(), EVENTS);
  }
});

Deno.test("an edit that would reach other settings is refused", () => {
  const shared = [
    "a: &a {}\nhooks: *a\n",
    "hooks: &a {}\nb: *a\n",
    "a: &a {hooks: {x: [1]}}\n<<: *a\n",
  ];
  for (const text of shared) assert.throws(() => add(text, SCOPE), /in place|other settings/);
});
