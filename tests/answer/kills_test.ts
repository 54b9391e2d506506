import assert from "node:assert/strict";
import * as fc from "fast-check";
import { sendAnswer } from "../../src/answer/send.ts";
import { exec, ROOT, tempHome } from "../support/home.ts";
import { recordsIn } from "../support/installed.ts";
import { posixTest } from "../support/systems.ts";
import { addReply } from "../viewer/seed.ts";
import { receivingHost } from "./receiving_host.ts";

const KEY = { host: "claude-code", session: "shop" };

/** Runs a faulty sender, then tries again. The host takes every message, even a duplicate. */
async function sendWithFault({ fault, step, hostWakes }) {
  using home = tempHome();
  const { id } = await addReply(home, { ...KEY, text: "Done." });
  const answer = { ...KEY, card: id, text: "A secret word" };
  let arrivals = 0;
  await using host = await receivingHost(home, KEY, () => (arrivals++, "sent"));
  host.isFrozen = hostWakes !== "at once";

  const script = `${ROOT}/tests/answer/faulty_sender.ts`;
  const { stdout, stderr } = await exec(
    Deno.execPath(),
    ["run", "-qA", script, JSON.stringify({ answer, fault, step })],
    { env: { ...home.vars, DENO_DIR: Deno.env.get("DENO_DIR") ?? "" }, cwd: ROOT },
  );
  assert.equal(stderr, "");
  const first = stdout ? JSON.parse(stdout) : { outcome: "killed" };
  if (first.outcome !== "killed") assert.equal(arrivals, first.outcome === "sent" ? 1 : 0);

  host.isFrozen = false;
  if (hostWakes === "before the retry") host.check();
  const second = await sendAnswer(home.env, answer);
  assert.match(second, /^(sent|already-sent)$/);
  assert.equal(await sendAnswer(home.env, answer), "already-sent");
  assert.equal(arrivals, 1);
  const logged = recordsIn(home.state).decisions.filter(({ reason }) => reason === "answer:sent");
  assert.equal(new Set(logged.map(({ id }) => id)).size, 1);
  assert.equal((await exec("grep", ["-r", "secret word", home.dir], {})).stdout, "");
  return { ...first, second };
}

posixTest(
  "uses SIGKILL and grep",
  "an answer arrives exactly once, wherever its first sender fails",
  async () => {
    const { steps } = await sendWithFault({ fault: "kill", step: 1000, hostWakes: "at once" });
    const cases = fc.record({
      fault: fc.constantFrom("kill", "kill", "full disk"),
      step: fc.noBias(fc.integer({ min: 1, max: steps })),
      hostWakes: fc.constantFrom("at once", "at once", "before the retry", "with the retry"),
    });
    const seen = new Set();
    const sample = await fc.sample(cases, { seed: 23, numRuns: 32 });
    while (sample.length) {
      await Promise.all(
        sample.splice(0, 8).map(async (each) => {
          const { outcome, second } = await sendWithFault(each).catch((cause) => {
            throw new Error(JSON.stringify(each), { cause });
          });
          seen.add(`${outcome}, then ${second}`);
        }),
      );
    }
    for (
      const path of ["killed, then sent", "killed, then already-sent", "local-error, then sent"]
    ) {
      assert.ok(seen.has(path), path);
    }
  },
);
