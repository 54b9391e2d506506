import assert from "node:assert/strict";
import { list } from "../../../src/base/files.ts";
import { dataDir } from "../../../src/config/paths.ts";
import { listeningFolder, sessionPrefix } from "../../../src/hosts/shared/outbox/protocol.ts";
import { waitUntil } from "../harness/mod.ts";
import { answer, ask, nextCard, rowOf, step } from "./scene.ts";

/** Resumes the session of `first`, which has an open card, in a second window. */
export async function playSecondWindow(test, agent, first) {
  const prefix = sessionPrefix(await rowOf(agent));
  const windows = () =>
    list(listeningFolder(dataDir(agent.home.env))).filter((name) => name.startsWith(prefix));
  const second = await agent.open({ resume: true });
  await waitUntil(() => windows().length === 2, { what: "both windows to listen" });

  await step(test, "the answer goes to the window that showed the card", async () => {
    for (const words of ["First reply", "Second reply"]) {
      const row = await ask(agent, first, `Before the ${words.length} letters`);
      assert.equal(await answer(agent, row, words), "0 sent");
      await nextCard(agent, first, row);
      assert.ok((await first.read()).includes(words));
      assert.ok(!(await second.read()).includes(words));
    }
  });

  await step(test, "closing the second window leaves the first one answerable", async () => {
    await second.quit();
    const row = await rowOf(agent);
    assert.equal(await answer(agent, row, "1B"), "0 sent");
    await nextCard(agent, first, row);
    assert.match(agent.model.last.newText, /SQLite/);
  });
}
