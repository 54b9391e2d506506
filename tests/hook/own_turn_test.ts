// A card belongs to its own turn, whatever comes between it and the stop.

import assert from "node:assert/strict";
import { message, REPLY } from "../card/support.ts";
import { claudeSession } from "../support/claude.ts";
import { installedHome, recordsIn } from "../support/installed.ts";
import { bash, claudeRows } from "../viewer/seed.ts";

const ASKING = message({
  action: "Answer questions",
  questions: "3. Go?\n   - A. Yes\n   - B. No",
});
const SAVED = "Notes saved. Waiting for your answer.";

Deno.test("a card that a tool call follows is the turn's card, live and in `show`", async () => {
  using home = await installedHome();
  for (const [session, closing] of [["line", [SAVED]], ["nothing", []]]) {
    const turns = [{ prompt: "Go", steps: [ASKING, bash("save-notes"), ...closing] }];
    const path = `${home.project}/${session}.jsonl`;
    Deno.writeTextFileSync(path, claudeRows({ session, turns }));
    const claude = claudeSession(home, { session });
    await claude.prompt();
    assert.equal(await claude.stop(closing[0], { transcript_path: path }), null);
    const record = recordsIn(home.state).outputs.find((one) => one.session === session);
    assert.deepEqual(
      [record.reply, record.card.questions[0].number, record.repairReply],
      [REPLY, 3, closing[0]],
    );
    const { stdout } = await home.cli(["show", session]);
    for (const text of ["3. Go?", ...closing]) assert.equal(stdout.split(text).length, 2, stdout);
  }
});

Deno.test("with a session open in two windows, each repair joins its own reply", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  for (const prompt_id of ["one", "two"]) {
    await claude.fire("UserPromptSubmit", { prompt: prompt_id, prompt_id });
    assert.ok(await claude.stop(`${prompt_id}: ${REPLY}`, { prompt_id }));
  }
  for (const prompt_id of ["one", "two"]) {
    const card = message({ reply: "", tldr: prompt_id });
    await claude.stop(card, { prompt_id, stop_hook_active: true });
  }
  assert.deepEqual(
    recordsIn(home.state).outputs.map(({ reason, reply, card }) => [reason, reply, card.tldr]),
    ["one", "two"].map((name) => ["repaired", `${name}: ${REPLY}`, name]),
  );
});
