import assert from "node:assert/strict";
import { claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { WITH_CARD } from "../support/replies.ts";
import { IS_WINDOWS } from "../support/systems.ts";

Deno.test("sessions that end their turns together all get their buttons", async () => {
  using home = await installedHome();
  // On Windows, Deno has too few threads to read and write the pipes of six children at once.
  const sessions = [...IS_WINDOWS ? "abc" : "abcdef"].map((session) =>
    claudeSession(home, { session })
  );
  for (const session of sessions) {
    await session.prompt();
    await session.stop(WITH_CARD);
  }
  async function findAction(session) {
    const command = session.command("Stop").replace(" stop", " buttons");
    const stdin = session.payload("", { step: "find", streams: true });
    return JSON.parse((await home.sh(command, { stdin })).stdout).card.action.id;
  }
  assert.deepEqual(await Promise.all(sessions.map(findAction)), sessions.map(() => "commit"));
  assert.deepEqual(home.records().decisions.filter(({ outcome }) => outcome === "failed"), []);

  // The buttons do not depend on the file that only `doctor` reads.
  Deno.mkdirSync(`${home.state}/module.json.tmp`);
  assert.equal(await findAction(sessions[0]), "commit");
});
