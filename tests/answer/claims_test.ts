import assert from "node:assert/strict";
import * as fc from "fast-check";
import { remove, writeJson } from "../../src/base/files.ts";
import { dataDir } from "../../src/config/paths.ts";
import { outboxFolder, sessionPrefix, WAITING } from "../../src/hosts/shared/outbox/protocol.ts";
import { delivery } from "../../src/hosts/shared/outbox/send.ts";
import { receiveMessages } from "../../src/plugins/outbox.ts";
import { tempHome } from "../support/home.ts";

const KEY = { host: "opencode", session: "s1" };

/** File operations that run in the order that the scheduler chooses. */
function scheduledRuntime(scheduler) {
  const step = (operation) => (...args) =>
    scheduler.schedule(Promise.resolve()).then(() => operation(...args));
  return {
    list: step((folder) => Array.from(Deno.readDirSync(folder), ({ name }) => name)),
    read: step(Deno.readTextFileSync),
    write: step(Deno.writeTextFileSync),
    // On Windows, two processes that delete one file at the same time can both succeed.
    remove: step(remove),
    sleep: step(() => {}),
    now: () => 0,
  };
}

/** Two windows each check the outbox twice. Returns the sender's outcome and the deliveries. */
async function race(scheduler, withdrawAfterSteps) {
  using home = tempHome();
  const dataFolder = dataDir(home.env);
  writeJson(`${outboxFolder(dataFolder)}/${sessionPrefix(KEY)}m1${WAITING}`, { at: 0 });
  const runtime = scheduledRuntime(scheduler);
  let deliveries = 0;
  const handler = {
    isForThisWindow: () => true,
    deliver: () => Promise.resolve((deliveries++, "sent")),
  };
  const checks = Promise.all(
    ["a", "a", "b", "b"].map((windowId) =>
      receiveMessages({ runtime, dataFolder, windowId, key: KEY }, handler)
    ),
  );
  for (let step = 0; step < withdrawAfterSteps && scheduler.count(); step++) {
    await scheduler.waitNext(1);
  }
  const outcome = delivery.withdraw(home.env, KEY, "m1");
  await scheduler.waitFor(checks);
  return `${await outcome} ${deliveries}`;
}

Deno.test("in any order of steps, a message is delivered once or is reported as not taken", async () => {
  const results = new Set();
  const property = fc.asyncProperty(fc.scheduler(), fc.nat(30), async (scheduler, steps) => {
    const result = await race(scheduler, steps);
    results.add(result);
    assert.match(result, /^(sent 1|not-taken 0)$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
  assert.equal(results.size, 2);
});
