import assert from "node:assert/strict";
import stringWidth from "string-width";
import { printPieces } from "../../src/render/copy.ts";
import { directionOf, textTree } from "../../src/render/direction.ts";
import { layOut, wrap } from "../../src/render/terminal.ts";
import { markdownText } from "../../src/render/markdown_text.ts";
import { markdownTree } from "../../src/render/markdown_tree.ts";
import { firstLine, plainLine } from "../../src/card/plain.ts";
import { toHtml } from "../../src/render/tree.ts";

const html = (markdown) => markdownTree(markdown).map(toHtml).join("").replaceAll(' dir="ltr"', "");
const text = (markdown, width = 30) =>
  markdownText(markdown, { width, colour: false, columns: stringWidth });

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
  assert.equal(text(source, 12), "• Name: 日本\n  語\n  Count: 1");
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

Deno.test("columns stay in line beside emoji, and Japanese wraps", () => {
  const rows = text("| a | b |\n|-|-|\n| 👨‍👩‍👧 | 1 |\n| 👍🏽 | 2 |\n| ⚠️ | 3 |\n| 🇯🇵 | 4 |");
  assert.equal(rows, "a   b\n──  ─\n👨‍👩‍👧  1\n👍🏽  2\n⚠️  3\n🇯🇵  4");
  assert.equal(
    text("時計がずれていたので、直しました。", 20),
    "時計がずれていたの\nで、直しました。",
  );
});

Deno.test("true widths are used only where a line needs them", async () => {
  const drawsOf = async (line) => {
    const draws = [];
    await layOut({ width: 20 }, (screen) => draws.push(wrap(line, screen)));
    return draws;
  };
  assert.equal((await drawsOf("💾 Commit locally\nUn café, puis un autre — et voilà")).length, 1);
  assert.equal(
    (await drawsOf("時計がずれていたので直しました")).at(-1),
    "時計がずれていたので\n直しました",
  );
});

Deno.test("what only looks like markdown is kept", () => {
  const kept = [
    "2**3 or 3**2",
    "a*b*c",
    "src/*.ts and lib/*.ts",
    "__init__.py",
    "each <br> tag",
    "<!-- a note -->",
    "[note]: later",
    "1. a\n3. b\n7. c",
  ];
  for (const source of kept) assert.equal(text(source), source);
  assert.equal(html("2**3 or 3**2, **so**"), "<p>2**3 or 3**2, <strong>so</strong></p>");
  assert.match(html("1. a\n3. b"), /<li value="3">b/);
  assert.equal(text("1. a\n1. b"), "1. a\n2. b");
  assert.match(html("| a<br>b | <br> |\n|-|-|"), />a<br>b<.*&lt;br&gt;/);
});

Deno.test("a bare link ends where Chinese or Japanese goes on", () => {
  const links = (source) => [...html(source).matchAll(/href="(.*?)"/g)].map(([, url]) => url);
  assert.deepEqual(links("见https://e.com/a请查看，或https://e.com/b。"), [
    "https://e.com/a",
    "https://e.com/b",
  ]);
  assert.deepEqual(links("https://e.com/wiki/東京。次へ"), ["https://e.com/wiki/東京"]);
  assert.match(html("**https://e.com/a**を見て"), /<\/a><\/strong>を見て/);
});

Deno.test("a text runs the way of most of its words", () => {
  const rtl = ["API جاهز", "Docker Compose جاهز", "شغّل npm install now", "`git push origin` נכשל"];
  const ltr = ["I changed it to مرحبا بالعالم", "+966 50", "", "日本語"];
  for (const line of rtl) assert.equal(directionOf(line), "rtl", line);
  for (const line of ltr) assert.equal(directionOf(line), "ltr", line);
  assert.equal(directionOf("SQLite", "rtl"), "rtl");
  assert.doesNotMatch(html("These are the new labels:\n\n- Save: حفظ"), /<ul dir="rtl"/);
});

Deno.test("only the terms that would be scrambled are set apart in right-to-left text", () => {
  const apart = (line) =>
    [...html(line).matchAll(/<span[^>]*>(.*?)<\/span>/g)].map(([, one]) => one);
  assert.deepEqual(apart("راجع (C++) و .env، ثم run() في 2026-03-31."), [
    "(C++)",
    ".env",
    "run()",
    "2026-03-31",
  ]);
  assert.deepEqual(apart("اتصل على +٩٦٦ ٥٠ ١٢٣ أو (050) 123 4567"), [
    "+٩٦٦ ٥٠ ١٢٣",
    "(050) 123 4567",
  ]);
  assert.deepEqual(apart("ראה ב-API של Visual **Studio** סעיפים 1, 2 (API חדש)."), []);
});

Deno.test("a huge pasted word in a right-to-left prompt is still drawn whole", () => {
  const prompt = `مرحبا ${"a".repeat(5_000_000)}`;
  assert.ok(textTree("p", prompt).children.join("") === prompt);
});

Deno.test("a Windows path keeps its backslashes, and real escapes still work", () => {
  const paths = [
    String.raw`C:\Users\me\.config\_cache`,
    String.raw`C:\_work\.git`,
    String.raw`C:\Program Files (x86)\(old)\$Recycle.Bin\*.log`,
    String.raw`\\server\share\_x\__init__.py`,
    String.raw`%APPDATA%\npm\@scope\.bin`,
  ];
  for (const path of paths) {
    assert.equal(html(`In ${path} now`), `<p>In ${path} now</p>`);
    assert.equal(html(`- **${path}**`), `<ul><li><strong>${path}</strong></li></ul>`);
    assert.equal(html(`\`${path}\``), `<p><code>${path}</code></p>`);
  }
  assert.equal(html("In C:\\temp\\\nnext"), "<p>In C:\\temp\\<br>next</p>");
  assert.equal(
    html(String.raw`C:\\Users\\me and a\_b \*c\*`),
    String.raw`<p>C:\Users\me and a_b *c*</p>`,
  );
});
