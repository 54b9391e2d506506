import assert from "node:assert/strict";
import { searchFor } from "../../src/base/search.ts";
import { DAY_MS } from "../../src/base/time.ts";
import { claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";

const lines = ({ stdout }) => stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
const reply = (body, tldr, rest = "Archive") =>
  `${body}\n\n[[PLAIN_SPEAK]]\n## Latest\nSet out to fix it\n## TLDR\n${tldr}\n` +
  `## Recommended Action\n${rest}`;
const ASKS = "Answer questions\n## Questions\n1. Publish now?\n- A. Yes\n- B. No";

/** A session in `shop` that is waiting, and a finished one in `blog` whose first card is old. */
async function twoProjects() {
  const home = await installedHome();
  const inFolder = (session) => {
    home.write(`${session}/README`, "");
    return claudeSession({ ...home, project: `${home.dir}/${session}` }, { session });
  };
  const [blog, shop] = [inFolder("blog"), inFolder("shop")];
  await blog.stop(reply("Die Straße ist gesperrt.", "An old card"));
  for (const file of ["output/claude-code/blog.jsonl", "decisions.jsonl"]) {
    const record = JSON.parse(Deno.readTextFileSync(`${home.state}/${file}`));
    const ts = new Date(Date.now() - 3 * DAY_MS).toISOString();
    Deno.writeTextFileSync(`${home.state}/${file}`, `${JSON.stringify({ ...record, ts })}\n`);
  }
  await shop.stop(reply("The cause was (a+b)*c.", "Receipts add up"));
  await blog.prompt("Go on");
  await blog.stop(reply("Done.", "The <img src=x> footer [link]() is in"));
  await shop.prompt("Go on");
  await shop.stop(reply("Done.", "The release is ready", ASKS));
  return home;
}

Deno.test("search words are plain text, in any script and letter case", () => {
  const found = [
    ["STRASSE", "die Straße"],
    ["straße", "STRASSE"],
    ["istanbul", "İSTANBUL"],
    ["IŞIK", "ışık"],
    ["οδος", "ΟΔΟΣ"],
    ["ЗАКАЗ", "ваш заказ"],
    ["CAFÉ", "cafe\u0301"],
    ["cafe\u0301", "Café"],
    ["注文", "ご注文を確認"],
    ["주문", "주문서".normalize("NFD")],
    ['"a.*(b" C:\\x', 'c:\\x and "A.*(B"'],
  ];
  for (const [words, text] of found) {
    const { patterns, mayMatchJson } = searchFor(words);
    assert.ok(patterns.every((pattern) => pattern.test(text)), words);
    assert.ok(mayMatchJson(JSON.stringify({ text })), words);
  }
  assert.ok(!searchFor("a.c").patterns[0].test("abc"));
  assert.ok(searchFor("café").mayMatchJson('"caf\\u00e9"'));
  assert.equal(searchFor(" \t"), null);
});

Deno.test("recap gives the day's TLDRs by project and what is open, and searches all", async () => {
  using home = await twoProjects();
  const recap = (...args) => home.cli(["recap", ...args]);
  const tldrs = async (...args) =>
    lines(await recap("--json", ...args)).flatMap(({ entries }) => entries.map(({ tldr }) => tldr));
  const { stdout } = await recap();
  assert.match(
    stdout,
    /^blog[^]*footer[^]*\nshop[^]*Receipts add up\n.*release is ready\n +Still open: Answer questions\n +1\. Publish now\?\n$/,
  );
  assert.doesNotMatch(stdout, /An old card|Still open[^]*Still open/);
  assert.equal((await tldrs("--since", "7d")).length, 4);
  assert.deepEqual(await tldrs("--folder", "shop", "--limit", "1"), ["The release is ready"]);
  assert.deepEqual(await tldrs("--host", "codex"), []);
  assert.deepEqual(await tldrs("--search", "strasse", "OLD"), ["An old card"]);
  assert.deepEqual(await tldrs("--search", "strasse", "--since", "24h"), []);
  assert.deepEqual(await tldrs("--search", "tldr"), []);
  assert.match((await recap("--search", "(a+b)*")).stdout, /add up\n +The cause was \(a\+b\)\*c/);
  assert.match(
    (await recap("--format", "markdown")).stdout,
    /^# Recap since .*\n\n## blog[^]*The \\<img src=x\\> footer \\\[link\\\]/,
  );

  home.write("shop/.plain-speak.json", { output: "off" });
  assert.deepEqual(await tldrs("--search", "receipts"), []);
  await home.cli(["config", "output", "off"]);
  const off = await recap();
  assert.deepEqual([off.code, off.stdout], [0, ""]);
  assert.match(off.stderr, /nothing stored to show/);
});

Deno.test("inbox, log and tail share the filters and --limit, and log --stats has groups", async () => {
  using home = await twoProjects();
  const sessions = async (...args) =>
    lines(await home.cli([...args, "--json"], { cwd: `${home.dir}/shop` }))
      .map(({ session }) => session).join();
  assert.equal(await sessions("tail"), "blog,shop,blog,shop");
  assert.equal(await sessions("tail", "--limit", "2"), "blog,shop");
  assert.equal(await sessions("log", "--limit", "3"), "shop,blog,shop");
  for (const command of ["log", "tail"]) {
    assert.equal(await sessions(command, "--folder", "BLOG", "--since", "yesterday"), "blog");
    assert.equal(await sessions(command, "--folder", ".", "--host", "claude-code"), "shop,shop");
    assert.equal(await sessions(command, "--host", "codex,gemini"), "");
  }
  assert.equal(await sessions("inbox", "--all", "--folder", "../blog"), "blog");
  assert.equal(await sessions("inbox", "--since", "1h", "--host", "claude-code"), "shop");
  const count = async (...args) => (await home.cli(["inbox", "--count", ...args])).stdout;
  assert.deepEqual([await count(), await count("--folder", "blog")], ["1\n", "0\n"]);
  assert.match((await home.cli(["inbox", "--host", "codex"])).stderr, /No session matches/);
  const groups = async (by) =>
    lines(await home.cli(["log", "--stats", "--by", by, "--json"]))
      .map((group) => [group[by], group.turns]);
  assert.deepEqual(await groups("host"), [["claude-code", 4]]);
  assert.deepEqual(await groups("folder"), [[`${home.dir}/blog`, 2], [`${home.dir}/shop`, 2]]);
  assert.equal((await groups("day"))[0][1], 1);

  const wrong = [
    ...["inbox", "log", "tail", "recap", "check"].map((
      name,
    ) => [[name, "--since", "01/02"], /24h.*2026-/]),
    [["tail", "--limit", "0"], /--limit 50/],
    [["log", "--by", "week"], /--by day/],
    [["recap", "--format", "pdf"], /markdown/],
    [["recap", "--search", " "], /needs a word/],
  ];
  for (const [args, message] of wrong) {
    const { code, stderr } = await home.cli(args);
    assert.equal(code, 2);
    assert.match(stderr, message);
  }
});
