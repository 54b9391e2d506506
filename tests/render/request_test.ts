import assert from "node:assert/strict";
import * as fc from "fast-check";
import { diffLines } from "../../src/render/diff.ts";
import { revealHidden } from "../../src/render/hidden.ts";
import { markdownText } from "../../src/render/markdown_text.ts";
import { requestText } from "../../src/render/request_text.ts";
import { dialogContent, withinLimit } from "../../src/turn/dialog.ts";

function printed(fields) {
  const content = withinLimit(dialogContent({ kind: "permission", ...fields }));
  const request = { ...content, hasContent: true, advice: "", dialog: null, ...fields.request };
  const screen = { width: 80, colour: false };
  return requestText(request, { screen, draw: markdownText, drawPlan: markdownText });
}

Deno.test("escapes and invisible characters are shown, not obeyed or dropped", () => {
  const detail = "ls\x1b]0;rm -rf ~\x07 \u202etxt.a\u200b\rb\u{e0041}\u00a0c";
  const text = printed({ format: "command", detail });
  assert.match(text, /invisible characters/);
  assert.ok(text.endsWith(
    "│ ls⟨U+001B⟩]0;rm -rf ~⟨U+0007⟩ ⟨U+202E⟩txt.a⟨U+200B⟩⟨U+000D⟩b⟨U+E0041⟩⟨U+00A0⟩c",
  ));
  assert.match(printed({ kind: "plan", format: "markdown", detail }), /rm -rf ~/);
});

Deno.test("emoji, and the marks of ordinary writing, raise no warning", () => {
  assert.doesNotMatch(
    printed({ format: "command", detail: "echo ⚠️ 👨‍👩‍👧 👩🏽‍💻 שלום" }),
    /U\+|invisible/,
  );
  assert.doesNotMatch(printed({ description: "می\u200cخواهم 10\u00a0km\r\nok" }), /U\+|invisible/);
});

Deno.test("a command can be read back from what is shown", () => {
  const readBack = (text) =>
    text.replace(/⟨U\+(\w+)⟩/g, (_, code) => String.fromCodePoint(parseInt(code, 16)));
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (command) => {
      const shown = revealHidden(command, "code");
      assert.equal(readBack(shown), command);
      assert.doesNotMatch(shown, /(?![\t\n])[\p{Cc}\p{Bidi_Control}]/u);
    }),
    { seed: 1 },
  );
});

Deno.test("content that was cut says so, and a missing one points to the window", () => {
  const huge = printed({ format: "command", detail: "x".repeat(1_000_000) });
  assert.match(huge, /^ {2}This is too long to show in full: 900,000 characters/);
  assert.match(printed({ request: { hasContent: false } }), /agent's window/);
});

Deno.test("a question shows each option's description and preview", () => {
  const options = [{ key: "A", text: "Grid", description: "Two columns", preview: "[a] [b]" }];
  assert.equal(
    printed({ kind: "question", questions: [{ number: 1, text: "Layout?", options }] }),
    "  1. Layout?\n     A. Grid\n        Two columns\n        │ [a] [b]",
  );
});

Deno.test("a removed line that starts with dashes is not taken for a file name", () => {
  const lines = diffLines("--- a\n+++ a\n@@ -1,2 +1 @@\n--- note\n keep\r\n+new\n");
  assert.deepEqual(
    lines.map(({ kind }) => kind),
    "header header header removed context added".split(" "),
  );
  assert.equal(lines[4].text, " keep␍");
});
