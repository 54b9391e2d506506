import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { relative } from "node:path";
import { waitUntil } from "./e2e/harness/wait.ts";
import { exec, ROOT, tempHome } from "./support/home.ts";
import { installedHome } from "./support/installed.ts";
import { posixTest } from "./support/systems.ts";
import { addReply, carded } from "./viewer/seed.ts";

const EXAMPLES = `${ROOT}/examples`;
const tested = [];

/** A test that runs one file of examples/, whose path it is given. */
function exampleTest(name, claim, run) {
  tested.push(name);
  const needsShell = name.endsWith(".sh") || name === "webhook.ts";
  const test = needsShell ? posixTest.bind(null, "runs /bin/sh") : Deno.test;
  test(`${name} ${claim}`, () => run(`${EXAMPLES}/${name}`));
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

/** Runs a pipeline that never ends by itself, in a process group of its own. */
function startPipeline(home, command, more) {
  const env = { ...home.vars, PATH: `${home.dir}/.local/bin:${home.vars.PATH}`, ...more };
  const options = { args: ["-c", command], env, clearEnv: true, detached: true, stdout: "piped" };
  const child = new Deno.Command("/bin/sh", options).spawn();
  let printed = "";
  const read = child.stdout.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: (text) => void (printed += text) }));
  return {
    prints: (pattern) => waitUntil(() => pattern.test(printed), { explain: () => printed }),
    async [Symbol.asyncDispose]() {
      Deno.kill(-child.pid);
      await Promise.all([child.status, read]);
    },
  };
}

const asking = (tldr) => carded("Done.", { tldr, action: "Answer questions", questions: "1. Go?" });

exampleTest("tmux_status.sh", "keeps count of those who wait", async (path) => {
  using home = await installedHome();
  await using bar = startPipeline(home, `sh '${path}'`);
  await addReply(home, { session: "shop", text: asking('#(id) "waiting":9') });
  await bar.prints(/^\n1 waiting\n$/);
  await home.cli(["archive", "shop"]);
  await bar.prints(/^\n1 waiting\n\n$/);
});

exampleTest("webhook.ts", "posts a new need, and not an old one", async (path) => {
  using home = await installedHome();
  const posted = Promise.withResolvers();
  await using chat = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (post) => {
    posted.resolve(await post.json());
    return new Response();
  });
  await addReply(home, { session: "old", text: asking("An old card") });
  await using pipeline = startPipeline(
    home,
    `plain-speak watch --json | tee seen | deno run --no-config -NE '${path}' & tail -F seen 2>&1`
      .replaceAll("seen", `'${home.dir}/seen'`),
    { WEBHOOK_URL: `http://127.0.0.1:${chat.addr.port}/` },
  );
  await pipeline.prints(/An old card/);
  await addReply(home, { session: "shop", text: asking("Ready, @everyone") });
  assert.deepEqual(await posted.promise, { text: "shop: Ready, @\u200beveryone" });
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
