import assert from "node:assert/strict";
import { readInbox } from "../../src/session/list.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded, setActivity } from "../viewer/seed.ts";

const entries = async (home) =>
  (await readInbox(home.env, { folded: Infinity })).items.map(({ row }) => row);

const statuses = async (home) =>
  Object.fromEntries((await entries(home)).map(({ session, status }) => [session, status]));

Deno.test("held sessions come first, then the ladder, then the newest", async () => {
  using home = tempHome();
  const order = [
    ["unblock", "Unblock the agent", 90],
    ["push-new", "Push to remote", 2],
    ["push-old", "Push to remote", 9],
    ["docs", "Update documentation", 1],
    ["custom", "Call the bank", 5],
    ["none", "None", 3],
    ["no-card", null, 4],
    ["understand", "Understand then archive", 1],
    ["archive", "Archive", 1],
    ["wait", "Wait", 0],
  ];
  for (const [session, action, minutes] of order.toReversed()) {
    const text = action ? carded("Text", { tldr: "Done", action }) : "## **First** line\nSecond";
    await addReply(home, { session, text, minutes });
  }
  setActivity(home, { session: "held", state: "permission", minutes: 200 });
  const listed = await entries(home);
  assert.deepEqual(listed.map(({ session }) => session), ["held", ...order.map(([name]) => name)]);
  assert.equal(listed.find(({ session }) => session === "no-card").summary, "First line");
});

Deno.test("what a session did since its record decides its state", async () => {
  using home = tempHome();
  const since = {
    prompted: ["working", 1],
    idle: ["idle", 1],
    asking: ["question", 1],
    failed: ["error", 1],
    killed: ["working", 31],
    abandoned: ["permission", 1500],
  };
  for (const [session, [state, minutes]] of Object.entries(since)) {
    await addReply(home, { session, text: "Done.", minutes: 2000 });
    setActivity(home, { session, state, minutes });
  }
  const transcript = home.write("long.jsonl", "{}");
  setActivity(home, { session: "long", state: "working", minutes: 300, transcript });
  setActivity(home, { session: "unstored", state: "idle" });
  assert.deepEqual(await statuses(home), {
    prompted: "working",
    idle: "replied",
    asking: "question",
    failed: "error",
    killed: "quiet",
    abandoned: "quiet",
    long: "working",
    unstored: "finished",
  });
});

Deno.test("a repair holds a session back for five minutes", async () => {
  using home = tempHome();
  await addReply(home, { session: "fresh", text: "Done.", pending: true, minutes: 4 });
  await addReply(home, { session: "orphan", text: "Done.", pending: true, minutes: 6 });
  assert.deepEqual(await statuses(home), { fresh: "repairing", orphan: "replied" });
});

Deno.test("each session has the settings of its own folder", async () => {
  using home = tempHome();
  home.write("project/.plain-speak.json", { emojis: false, output: "off" });
  const cwd = `${home.project}/deep/er`;
  await addReply(home, { session: "inside", text: "From before.", cwd, minutes: 9 });
  setActivity(home, { session: "inside", state: "idle", cwd });
  await addReply(home, { session: "outside", text: "Done.", cwd: home.dir, minutes: 1 });
  assert.deepEqual((await entries(home)).map(({ emojis, summary }) => [emojis, summary]), [
    [true, "Done."],
    [false, "From before."],
  ]);
});
