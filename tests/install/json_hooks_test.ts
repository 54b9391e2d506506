import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { jsonHooksEditor } from "../../src/hosts/shared/settings/json_hooks.ts";

const ours = (event) => ({ command: `'/x/plain-speak/hook' codex ${event}` });
const entries = () => ({ Stop: { handler: ours("stop") }, Start: { handler: ours("start") } });
const editor = jsonHooksEditor({ comments: true, trailingCommas: true, nested: true, entries });
const THEIRS = { hooks: [{ command: "theirs" }] };

Deno.test("ours go last, and an outdated or repeated one is mended where it stands", () => {
  const old = { hooks: [{ command: "'/old/plain-speak/hook' codex stop" }] };
  const text = JSON.stringify(
    { hooks: { Stop: [old, THEIRS, old], Start: [THEIRS], Gone: [old] } },
    null,
    2,
  );
  assert.deepEqual(JSON.parse(editor.add(text)).hooks, {
    Stop: [{ hooks: [ours("stop")] }, THEIRS],
    Start: [THEIRS, { hooks: [ours("start")] }],
  });
});

Deno.test("a handler or comment that the user put beside ours stays", () => {
  const shared = JSON.stringify({
    hooks: { Stop: [{ hooks: [ours("stop"), { command: "theirs" }] }] },
  });
  assert.equal(editor.remove(shared), JSON.stringify({ hooks: { Stop: [THEIRS] } }));
  const noted = editor.add("{}").replace('"Stop": [', '"Stop": [ // keep me');
  assert.match(editor.remove(noted), /keep me/);
  assert.deepEqual(editor.events(editor.remove(noted)), []);
});

Deno.test("hooks of the wrong shape are refused", () => {
  assert.throws(() => editor.add('{"hooks": []}'), /"hooks" is not an object/);
  assert.throws(() => editor.add('{"hooks": {"Stop": {}}}'), /"hooks.Stop" is not a list/);
  assert.throws(() => editor.add('{\n"a": }'), /not valid JSON.*line 2/);
});

Deno.test("in any style of file, adding keeps the rest and removing undoes it exactly", async () => {
  const files = fc.record({
    hooks: fc.constantFrom(undefined, { Stop: [THEIRS] }, { Other: [THEIRS, THEIRS] }),
    indent: fc.constantFrom(0, 2, 4, "\t"),
    eol: fc.constantFrom("\n", "\r\n"),
    bom: fc.constantFrom("", "\ufeff"),
    comma: fc.constantFrom("", ","),
    comment: fc.constantFrom("", " // note, }", " /* note ] */"),
  }).map(({ hooks, indent, eol, bom, comma, comment }) =>
    bom + JSON.stringify({ model: "m", hooks }, null, indent)
      .replace(/\n(?=\s*[\]}])/g, `${comma}\n`).replaceAll("\n", comment + eol) +
    eol
  );
  const read = (text) => parse(text.replace("\ufeff", ""), [], { allowTrailingComma: true });
  const property = fc.property(files, (text) => {
    const added = editor.add(text);
    assert.deepEqual(read(added).hooks.Stop, [...read(text).hooks?.Stop ?? [], {
      hooks: [ours("stop")],
    }]);
    assert.equal(editor.add(added), added);
    assert.equal(editor.remove(added), text);
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
});
