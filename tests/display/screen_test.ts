import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkpointOf, drawLatest } from "../../src/display/screen.ts";
import { shareBatch } from "../../src/store/batches.ts";
import { list } from "../../src/base/files.ts";
import { tempHome } from "../support/home.ts";
import { CARD, PLAIN, TLDR, WITH_CARD } from "../support/replies.ts";

const DRAWN = `${"─".repeat(40)}
**Latest:** Wanted customers to stop getting two receipts
**TLDR:** ${TLDR}

**Recommended Action:** 💾 Commit locally

**Response:**
- Slow sends were being repeated by mistake.`;
const UNMARKED = CARD.replace(/^.*\n/, "");
const options = () => ({ emojis: true });

async function screenOf(deltas, { display = "both", ends = true } = {}) {
  let screen = "";
  for (const index of deltas.keys()) {
    const final = ends && index === deltas.length - 1;
    screen += await drawLatest(deltas.slice(0, index + 1), { final, display }, options) ?? "<raw>";
  }
  return screen;
}

const sumUp = (slots) => checkpointOf(slots.map(({ delta }) => delta), slots[0].checkpoint);
const byLine = (text) => text.split(/(?<=\n)/);
const draw = (text, more) => screenOf(byLine(text), more);

Deno.test("the reply streams untouched, and the mended card follows it", async () => {
  assert.equal(await draw(WITH_CARD), `${PLAIN}\n\n\n${DRAWN}`);
  assert.equal(await draw(`${PLAIN}\n\n${UNMARKED}`), `${PLAIN}\n\n\n${DRAWN}`);
  assert.equal(await draw(`${CARD}\n## Questions\nNone`), `\n${DRAWN}`);
  assert.match(
    await draw(`See https://example.com/a\n\n${CARD}`),
    /mistake\.\n- .*example\.com\/a/,
  );
  assert.doesNotMatch(
    await drawLatest([CARD], { final: true, display: "both" }, () => ({ emojis: false })),
    /💾/,
  );
});

Deno.test("a statement that the mended card has no place for is drawn with it", async () => {
  for (const display of ["both", "card"]) {
    const screen = await draw(`${CARD}\n## Questions\nNone. I still need your key.`, { display });
    assert.equal(screen.trim(), `${DRAWN}\n\n**Also:**\n- I still need your key.`);
  }
});

Deno.test("a repair's card does not stand alone when it comes with news", async () => {
  const repairing = () => ({ emojis: true, repaired: (_, own) => ({ ...own.card }) });
  const drawn = (text) =>
    drawLatest([`${text}\n\n${CARD}`], { final: true, display: "card" }, repairing);
  assert.match(await drawn("Do not run it."), /^Do not run it\./);
  assert.doesNotMatch(await drawn("Here is the card:"), /Here is/);
});

Deno.test("what is no card is released as written, without its marker", async () => {
  for (
    const text of [
      `\`\`\`\n${CARD}\n\`\`\`\nAfter.`,
      "## Latest\n- A fix\n\n## 2.3\n- More",
      CARD.replace(/^/gm, "> "),
    ]
  ) {
    assert.equal(await draw(text), text);
  }
  assert.equal(await draw("One\n[[PLAIN_SPEAK]]\n## Response\nTwo"), "One\n## Response\nTwo");
  assert.equal(await draw("One\n[[PLAIN_SPEAK_SKIP]]"), "One\n");
  assert.equal(await draw("[[PLAIN_SPEAK_SKIP]]"), "");
});

Deno.test("an answer below its card streams too, so Esc cannot lose it", async () => {
  const plan = "## The plan\n\nStep one.\n";
  assert.equal(await draw(`${CARD}\n\n${plan}`, { ends: false }), `\n${DRAWN}\n\n${plan}`);
  assert.equal(await draw(`[[PLAIN_SPEAK]]\n${PLAIN}\n`, { ends: false }), `${PLAIN}\n`);
  assert.equal(await draw(`${WITH_CARD}\n`, { ends: false }), `${PLAIN}\n\n`);
});

Deno.test("the card stands alone only when the reader can do without the reply", async () => {
  const display = "card";
  assert.equal(
    await draw(WITH_CARD, { display }),
    `${DRAWN}\n\n*Press ctrl+o for the full reply.*`,
  );
  assert.equal(await draw(CARD, { display }), DRAWN);
  assert.equal(await draw(`${PLAIN}\nMore.`, { display }), `${PLAIN}\nMore.`);
  for (
    const text of [
      WITH_CARD.replace("Commit locally", "View original"),
      `## 🔨 🟢 Build Complete\n\n${WITH_CARD}`,
    ]
  ) {
    assert.equal(await draw(text, { display }), await draw(text));
  }
});

Deno.test("after a lost batch, what was held is let go and the rest stays as written", async () => {
  const deltas = ["One\n[[PLAIN_SPEAK]]\n## Latest\n", null, "## TLDR\n", "Three"];
  assert.equal(await screenOf(deltas), "One\n<raw>## Latest\n## TLDR\nThree");
});

const BLOCKS = [
  CARD,
  UNMARKED,
  "[[PLAIN_SPEAK]]",
  "**[[PLAIN_SPEAK]]**",
  "[[PLAIN_SPEAK_SKIP]]",
  "[[PLAIN_SPEAK_FINAL]]",
  "```",
  "~~~",
  "---",
  "",
  "## Latest",
  "## TLDR",
  "## Response",
  "## Other @",
  "### Deeper @",
  "> Quoted @",
  "    Indented @",
  "- Item @",
  "Words @.",
  "Words @ 🙂",
  "**TLDR:** Short @",
];
const messages = fc.tuple(
  fc.array(fc.constantFrom(...BLOCKS), { maxLength: 14, size: "max" }),
  fc.constantFrom("\n", "\n\n", "\r\n"),
)
  .map(([blocks, eol]) => blocks.map((block, n) => block.replace("@", `zq${n}qz`)).join(eol));

function cut(text, points) {
  const ends = [
    // Half of the cuts fall at a line end, as a host's do.
    ...points.map((point) => {
      const at = point % (text.length + 1);
      return point % 2 ? at : text.indexOf("\n", at) + 1;
    }).sort((a, b) => a - b),
    text.length,
  ];
  return ends.map((end, index) => text.slice(ends[index - 1] ?? 0, end));
}

Deno.test("no text is lost, doubled or reordered", async () => {
  const words = (text) => text.match(/zq\d+qz/g) ?? [];
  await fc.assert(
    fc.asyncProperty(messages, async (message) => {
      const [drawn, written] = [await draw(message), words(message)];
      assert.deepEqual(words(drawn).toSorted(), written.toSorted());
      // A card's own sections are shown in their usual order.
      if (!/TLDR/.test(message.replaceAll(UNMARKED, ""))) assert.deepEqual(words(drawn), written);
    }),
    { seed: 7, numRuns: 500 },
  );
});

Deno.test("any split into batches, in any order of arrival, draws the same screen", async () => {
  using home = tempHome();
  const arrivals = fc.array(fc.tuple(fc.nat(2000), fc.nat(9)), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      messages,
      arrivals,
      fc.constantFrom("both", "card"),
      async (message, points, display) => {
        const deltas = cut(message, points.map(([point]) => point));
        const order = [...deltas.keys()].sort((a, b) =>
          (points[a]?.[1] ?? 4) - (points[b]?.[1] ?? 4)
        );
        const drawn = [];
        await Promise.all(order.map(async (index) => {
          const final = index === deltas.length - 1;
          const slots = await shareBatch(`${home.state}/m`, { index, delta: deltas[index] }, {
            final,
            timeoutMs: Infinity,
            checkpointOf: sumUp,
          });
          drawn[index] = await drawLatest(
            slots.map(({ delta }) => delta),
            { final, display, after: slots[0].checkpoint },
            options,
          );
        }));
        assert.equal(drawn.join(""), await screenOf([message], { display }));
        assert.deepEqual(list(home.state), []);
      },
    ),
    { seed: 11, numRuns: 300 },
  );
});

Deno.test("a batch that was given up on finds that out when it comes", async () => {
  using home = tempHome();
  const share = (index, final) =>
    shareBatch(`${home.state}/m`, { index, delta: "x" }, { final, timeoutMs: 0 });
  assert.deepEqual((await share(1, true)).map(({ delta }) => delta), [null, "x"]);
  assert.deepEqual((await share(0, false)).map(({ delta }) => delta), [null]);
});

Deno.test("a batch of a long message reads only the end of it, and still knows code", async () => {
  using home = tempHome();
  const deltas = ["```\n", ...Array(300).fill("some code\n"), "[[PLAIN_SPEAK]]\n"];
  let slots;
  for (const [index, delta] of deltas.entries()) {
    const sharing = { final: false, timeoutMs: 60_000, checkpointOf: sumUp };
    slots = await shareBatch(`${home.state}/m`, { index, delta, display: "both" }, sharing);
  }
  assert.equal(slots.length, 2);
  const batch = { final: false, display: slots[0].display, after: slots[0].checkpoint };
  assert.equal(await drawLatest(slots.map(({ delta }) => delta), batch, options), deltas.at(-1));
});
