import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { stripControls } from "../../src/card/controls.ts";
import { formatCard } from "../../src/card/format.ts";
import { scanLines } from "../../src/card/lines.ts";
import { markerOf } from "../../src/card/markers.ts";
import { MENDS, replyContext } from "../../src/card/mend.ts";
import { processReply } from "../../src/card/process.ts";
import { splitMessage } from "../../src/card/split.ts";
import { countWords } from "../../src/card/words.ts";
import { judgeAnswer } from "../../src/turn/join.ts";
import { message, sections } from "./support.ts";

const RUNS = Number(Deno.env.get("CARD_RUNS") ?? 500);

function holds(name, arbitraries, check) {
  Deno.test(name, () => fc.assert(fc.property(...arbitraries, check), { seed: 7, numRuns: RUNS }));
}

function joined(parts, separator, maxLength) {
  return fc.array(fc.constantFrom(...parts), { maxLength, size: "max" })
    .map((chosen) => chosen.join(separator));
}

// deno-fmt-ignore
const LINES = [
  "", "", "", "Some prose.", "  indented  ", "    code", "```", "~~~", "> quoted", "- item", "---",
  "***", "====", "# Title", "### Deeper", "[[PLAIN_SPEAK]]", "**[[AMC_PLAIN_SPEAK]]**",
  "[[PLAIN_SPEAK_SKIP]]", "[[PLAIN_SPEAK_FINAL]]", "## Latest", "## TLDR", "**TLDR:** all done",
  "## Recommended Action", "Archive", "Answer questions", "## Response", "## Questions", "None",
  "1. Approve to proceed?", "2. Anything else?", "   - A. Yes (recommended)", "B) No", "A. First",
  "## 🔨 🟢 Build Complete", "## 📝 🔴 Docs Blocked", "[DEV-PIPELINE | x]", "🔍 🟡 half done",
  "See https://a.example/x_(y).", "[the [b] page](<https://b.example/a b>)", "[c][r]",
  "[r]: omniscio://c/1.", "- I fixed `src/a/b.ts` and 12 tests passed.",
];
const lines = joined(LINES, "\n", 8);
const carded = fc.record({
  reply: lines,
  tldr: fc.constantFrom("Done", "🚀 Done", "🟢"),
  action: fc.constantFrom("Archive", "None", "Make a decision"),
  response: lines,
  questions: lines,
}).map(message);
const messages = fc.oneof(
  joined(LINES, "\n", 25),
  carded,
  lines.map((text) => `${text}\n${sections()}`),
);
const settings = fc.record({ devPipeline: fc.boolean(), backgroundWork: fc.boolean() });

holds("every line is in the reply or the raw card, as written and in order", [messages], (text) => {
  const { reply, rawCard } = processReply(text);
  const matters = (line) => line.trim() !== "" && line !== "---";
  const written = scanLines(text).filter((line) => !markerOf(line)).map((line) => line.text)
    .filter(matters);
  const [kept, card] = [reply, rawCard ?? ""].map((part) => part.split("\n").filter(matters));
  const placings = Array.from(
    { length: kept.length + 1 },
    (_, at) => kept.toSpliced(at, 0, ...card),
  );
  assert.ok(placings.some((placing) => placing.join("\n") === written.join("\n")));
});

holds(
  "a reply without a marker or a card comes back whole",
  [fc.string({ unit: "grapheme" })],
  (text) => {
    assert.equal(processReply(text).reply, text.replace(/^\ufeff/, ""));
  },
);

const noise = fc.array(
  fc.oneof(
    fc.constantFrom(...LINES, "\n", "\n", "\r", "\ud800", "%", "&#0;"),
    fc.string({ unit: "binary", maxLength: 3 }),
  ),
  { maxLength: 30, size: "max" },
).map((parts) => parts.join(""));

holds("the rules never throw", [noise, noise, settings], (a, b, options) => {
  for (
    const text of [a, message({ reply: a, tldr: `x${b}`, action: b, response: a, questions: b })]
  ) {
    assert.match(processReply(text, options).outcome, /^(applied|skipped)$/);
    assert.ok(judgeAnswer({ firstReply: b, answer: text, usedTool: false }, options).kind);
  }
});

holds(
  "each mend is idempotent, alone and after the others",
  [carded, settings],
  (text, options) => {
    const { reply, written } = splitMessage(scanLines(text));
    if (!written) return;
    const context = replyContext(reply, options);
    const mended = processReply(text, options).card;
    for (const [name, mend] of MENDS) {
      const once = mend(written.card, context);
      assert.deepEqual(mend(once, context), once, name);
      assert.deepEqual(mend(mended, context), mended, name);
    }
  },
);

// deno-fmt-ignore
const hostile = joined([
  "\n", "&#10;", "&#13;", "\u2028", "## Questions", "**TLDR:** x", "[[PLAIN_SPEAK]]", "```", "---",
  "\\[", "\\]", "\\", "`", "<!--", "(", ")", " ", "x", "\x1b[2J", "&#27;", "&lt;b&gt;", "!",
], "", 6);

holds("no link's text can forge a section", [hostile, hostile], (label, path) => {
  const link = `See [a${label}](<https://a.example/${path}>) now`;
  const card = splitMessage(scanLines(message())).written.card;
  const carry = MENDS.find(([name]) => name === "links")[1];
  const carried = carry(card, replyContext(scanLines(link), {}));
  for (const line of carried.response.split("\n")) assert.match(line, /^- \S/);
  assert.equal(stripControls(carried.response), carried.response);
  assert.deepEqual(processReply(`[[PLAIN_SPEAK]]\n${formatCard(carried)}`).card, carried);
  assert.deepEqual(carry(carried, replyContext(scanLines(link), {})), carried);
});

holds("a byte-order mark and CRLF change nothing", [messages], (text) => {
  assert.deepEqual(processReply(`\ufeff${text.replaceAll("\n", "\r\n")}`), processReply(text));
});

const controls = fc.array(
  fc.tuple(fc.nat(), fc.constantFrom("\0", "\x1b[0m", "\u202e", "\x1b]0;t\x07", "\x9b1m", "\r")),
  { maxLength: 12 },
);

holds(
  "stripping controls from a reply reveals no marker",
  [messages, controls],
  (text, insertions) => {
    const dirty = insertions.reduce((result, [at, control]) => {
      const cut = at % (result.length + 1);
      return result.slice(0, cut) + control + result.slice(cut);
    }, text);
    const markers = (source) => scanLines(source).map(markerOf);
    assert.deepEqual(markers(stripControls(dirty)), markers(dirty));
    assert.deepEqual(processReply(dirty).card, processReply(stripControls(dirty)).card);
  },
);

const blocks = fc.array(
  fc.tuple(
    joined([" ", "  ", "    ", "\t", "> ", ">", "- ", "1. ", "1) ", "*   "], "", 3),
    fc.constantFrom(
      "",
      "",
      "text",
      "text",
      "```",
      "````",
      "```js",
      "``` a ` b",
      "~~~",
      "# h",
      "---",
      "===",
    ),
  ).map((parts) => parts.join("")),
  { maxLength: 8, size: "max" },
).map((rows) => rows.join("\n"));

function codeRanges(node) {
  if (node.type === "code") return [[node.position.start.offset, node.position.end.offset]];
  return node.children?.flatMap(codeRanges) ?? [];
}

holds("the line pass agrees with the parser on what is code", [blocks], (text) => {
  // Unlike CommonMark, the parser opens no empty list item after indented code or in a new quote.
  fc.pre(!/\n.*[-*.)][ \t]*$/m.test(text.replaceAll("---", "===")));
  const ranges = codeRanges(fromMarkdown(text));
  for (const line of scanLines(text).filter((line) => /[a-z`~]/.test(line.text))) {
    assert.equal(line.code, ranges.some(([from, to]) => from < line.end && line.end <= to));
  }
});

holds("what is said of a line does not depend on later ones", [blocks, blocks], (head, tail) => {
  const alone = scanLines(head);
  assert.deepEqual(scanLines(`${head}\n${tail}`).slice(0, alone.length), alone);
});

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

holds("words are counted as Intl.Segmenter counts them", [
  joined([..."aZé19 .,;:'’-_/@—\n画面я§", "🟢"], "", 20),
], (text) => {
  const words = [...segmenter.segment(text)].filter((segment) => segment.isWordLike);
  assert.equal(countWords(text, Infinity), words.length);
});
