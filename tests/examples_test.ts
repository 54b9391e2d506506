import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { relative } from "node:path";
import { exec, ROOT, tempHome } from "./support/home.ts";
import { installedHome } from "./support/installed.ts";
import { addReply, carded } from "./viewer/seed.ts";

const EXAMPLES = `${ROOT}/examples`;
const tested = [];

/** A test that runs one file of examples/, whose path it is given. */
function exampleTest(name, claim, run) {
  tested.push(name);
  Deno.test(`${name} ${claim}`, () => run(`${EXAMPLES}/${name}`));
}

/** Runs a script from another folder, with no permission and none of our configuration. */
async function runScript(home, path, stdin) {
  const { code, stdout, stderr } = await exec(Deno.execPath(), ["run", "--no-config", path], {
    env: { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "", TERM: "dumb" },
    cwd: home.project,
    stdin,
  });
  assert.equal(code, 0, stderr);
  return stdout;
}

exampleTest("split_reply.ts", "prints the reply, the next step and the response", async (path) => {
  using home = tempHome();
  assert.match(
    await runScript(home, path),
    /^Reply: The retry .*\nNext step: Commit locally\n- I fixed the retry.*\n$/,
  );
});

exampleTest("follow.ts", "lets a repaired card replace its reply", async (path) => {
  using home = tempHome();
  const text = carded("Done.", { tldr: "One receipt", action: "Commit locally" });
  const records = [
    await addReply(home, { id: "a", session: "s", text: "Done.", pending: true }),
    await addReply(home, { id: "a", session: "s", text }),
  ];
  assert.match(
    await runScript(home, path, records.map((record) => `${JSON.stringify(record)}\n`).join("")),
    /s {2}Replied: \(card on its way\)\n.*s {2}Commit locally: One receipt\n$/,
  );
});

exampleTest("needs_me.sh", "counts the demo's open question", async (path) => {
  using home = await installedHome();
  await home.cli(["demo"]);
  const env = { PATH: `${home.dir}/.local/bin:${home.vars.PATH}` };
  assert.equal((await home.sh(`sh '${path}'`, { env })).stdout, "1\n");
});

const GERMAN = `Der Vertrag ist geprüft. Zwei Klauseln weichen vom Muster ab.

[[PLAIN_SPEAK]]
## Latest
Den Mietvertrag der Mandantin vor Ablauf der Frist prüfen
## TLDR
Der Vertrag ist geprüft; die Frist endet am 3. März
## Recommended Action
Answer questions
## Response
- Ich habe zwei Klauseln gefunden, die vom Muster abweichen.
## Questions
1. Soll ich den Entwurf heute verschicken?
   - A. Ja, heute (empfohlen)
   - B. Nein, erst morgen`;

exampleTest(
  "team_wording.md",
  "is let through, and the card that it asks for is read",
  async (path) => {
    using home = tempHome();
    assert.match(Deno.readTextFileSync(path), /in German.*titles and action label in English/);
    assert.match((await home.cli(["directive"])).stdout, /project's instructions: .* its language/);
    const { card, repair } = JSON.parse(
      (await home.cli(["filter", "--json"], { stdin: GERMAN })).stdout,
    );
    assert.deepEqual([repair, card.action.id], [null, "answer-questions"]);
    assert.equal(card.tldr, "Der Vertrag ist geprüft; die Frist endet am 3. März");
    assert.deepEqual(card.questions[0].options.map(({ key }) => key), ["A", "B"]);
  },
);

Deno.test("every file in examples/ is run by a test above", () => {
  const files = readdirSync(EXAMPLES, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(EXAMPLES, `${parentPath}/${name}`));
  assert.deepEqual(files.sort(), tested.sort());
});
