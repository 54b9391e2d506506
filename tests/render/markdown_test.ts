import assert from "node:assert/strict";
import { printPieces } from "../../src/render/copy.ts";
import { markdownText } from "../../src/render/markdown_text.ts";
import { markdownTree } from "../../src/render/markdown_tree.ts";
import { firstLine, plainLine } from "../../src/card/plain.ts";
import { toHtml } from "../../src/render/tree.ts";

const html = (markdown) => markdownTree(markdown).map(toHtml).join("").replaceAll(' dir="ltr"', "");
const text = (markdown, width = 30) => markdownText(markdown, { width, colour: false });

Deno.test("raw HTML stays text", () => {
  assert.equal(
    html("<script>alert(1)</script>"),
    '<p><span class="raw">&lt;script&gt;</span>alert(1)<span class="raw">&lt;/script&gt;</span></p>',
  );
});

Deno.test("only web, mail and omniscio addresses become links", () => {
  const unsafe = [
    "javascript:alert(1)",
    "JaVa&#115;cript:x",
    "data:text/html,x",
    "//e.com",
    "/etc",
  ];
  for (const url of unsafe) {
    for (const form of [`[a](${url})`, `![a](${url})`, `[a]\n\n[a]: ${url}`, `<${url}>`]) {
      assert.doesNotMatch(html(form), /<a|<img/, form);
    }
  }
  assert.match(html('[a]\n\n[a]: https://e.com/"x'), /<a href="https:\/\/e.com\/&quot;x"/);
  assert.match(html("![cat](https://e.com/c.png)"), /^<p><a [^>]+>Image: cat<\/a><\/p>$/);
});

Deno.test("controls are stripped, those spelled as references too", () => {
  const hostile = "a\x1b[2Jb\x1b]0;title\x07c&#x202e;d&#13;e";
  assert.equal(text(hostile), "abcd\ne");
  assert.doesNotMatch(html(hostile), /[^ -~\n]/);
});

Deno.test("text that would stall the parser is shown as written", () => {
  const slow = [">".repeat(9000), "![".repeat(900), "*a ".repeat(9000), "word ".repeat(40_000)];
  for (const source of slow) assert.match(html(source), /^<p><span class="raw">/);
  assert.match(html(`# Title\n\`\`\`\n${"[*_".repeat(9000)}\n\`\`\``), /^<h1>/);
});

Deno.test("a terminal gets wrapped prose, hanging lists and unwrapped code", () => {
  const source = "# Title\n\n1. One **two** three four five six seven\n   - [x] `done`\n\n" +
    "> See [docs](https://e.com)\n\n```\nlet a = 'a line that is far too long to fit';\n```";
  assert.equal(
    text(source),
    "Title\n\n1. One two three four five six\n   seven\n   • [x] `done`\n\n" +
      "│ See docs (https://e.com)\n\n    let a = 'a line that is far too long to fit';",
  );
});

Deno.test("a table is aligned where it fits, and listed where it does not", () => {
  const source = "| Name | Count |\n|-|-:|\n| 日本語 | 1 |";
  assert.equal(text(source), "Name    Count\n──────  ─────\n日本語      1");
  assert.equal(text(source, 12), "• Name:\n  日本語\n  Count: 1");
});

Deno.test("a line is made plain without a parser", () => {
  assert.equal(
    plainLine("**Run** `a**b**`\n[now](https://e.com)"),
    "Run a**b** now (https://e.com)",
  );
  assert.equal(firstLine("\n---\n## Summary\nMore"), "Summary");
});

Deno.test("a tool's result cannot break out of its fence", () => {
  const step = { kind: "tool", name: "Read", detail: "a.md", result: "```\n# Hi", failed: false };
  const pieces = printPieces({ blocks: [{ kind: "fold", label: "", steps: [step] }] }, {
    everything: true,
  });
  assert.deepEqual(pieces, ["▸ Read `a.md`", "←\n````\n```\n# Hi\n````"]);
});
