import assert from "node:assert/strict";
import { pause } from "../../src/base/time.ts";
import { appendDecision } from "../../src/store/append.ts";
import { list, tryStat } from "../../src/base/files.ts";
import { pendingFile, prunedFile } from "../../src/store/layout.ts";
import { prune } from "../../src/store/prune.ts";
import { newDecision } from "../../src/turn/records.ts";
import { REPAIR_REQUESTS } from "../../src/turn/wording.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { ATTENDED, claudeSession } from "../support/claude.ts";
import { installedHome } from "../support/installed.ts";
import { CARD, PLAIN, WITH_CARD } from "../support/replies.ts";
import { posixTest } from "../support/systems.ts";

const times = (count, run) => Promise.all(Array.from({ length: count }, (_, n) => run(n)));
const old = (id) =>
  newDecision({
    id,
    ts: "2020-01-01T00:00:00.000Z",
    host: "codex",
    session: "old",
    turn: "1",
    outcome: "applied",
    reason: "marked",
  });

Deno.test("a hook registered several times and run at once tells, asks and records once", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  const answers = async (event, fields) => {
    const runs = await times(
      4,
      (n) =>
        home.sh(claude.command(event).replace(/ claude-code \w+/, `$& copy${n}`), {
          env: ATTENDED,
          stdin: claude.payload(event, fields),
        }),
    );
    return runs.filter(({ stdout }) => stdout).length;
  };
  assert.equal(await answers("SessionStart", { source: "startup" }), 1);
  assert.equal(await answers("UserPromptSubmit", { prompt: "Go" }), 1);
  assert.equal(await answers("Stop", { last_assistant_message: PLAIN }), 1);
  assert.equal(await answers("Stop", { last_assistant_message: CARD }), 0);
  assert.deepEqual(home.records().decisions.map(({ reason }) => reason), ["repaired"]);
});

Deno.test("a loop flag that never turns true, and our request coming back, start no loop", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  const request = await claude.stop(PLAIN);
  assert.equal(request, REPAIR_REQUESTS["missing-card"]);
  for (const attempt of [1, 2, 3]) {
    assert.equal(await claude.fire("UserPromptSubmit", { prompt: request }), null);
    assert.equal(await claude.stop(`${PLAIN} Attempt ${attempt}.`), null);
  }
});

posixTest(
  "Windows has no display hook",
  "display batches that overlap draw one card, and leave no scratch",
  async () => {
    using home = await installedHome();
    const claude = claudeSession(home);
    await claude.stop(`${PLAIN} See https://example.com/report`);
    const deltas = CARD.split(/(?=## [TR])/);
    const drawn = await Promise.all(
      [...deltas.keys()].reverse().map((index) =>
        claude.display({ index, delta: deltas[index], final: index === 3 })
      ),
    );
    assert.deepEqual(drawn.slice(1), ["", "", ""]);
    assert.match(drawn[0], /Latest[^]*example\.com\/report/);
    assert.equal(await claude.display({ message_id: "m2", index: 0, delta: "Cut short\n" }), null);
    await claude.fire("Interrupt");
    assert.deepEqual(list(`${home.state}/scratch`), []);
  },
);

posixTest("runs /bin/sh", "50 hooks at once during prunes lose no record", async () => {
  using home = await installedHome();
  await claudeSession(home).start();
  let running = true;
  // One shell starts them all, so that none waits on this process for its payload.
  const commands = await times(50, (n) => {
    const claude = claudeSession(home, { session: `s${n}` });
    const payload = home.write(
      `p${n}.json`,
      claude.payload("Stop", { last_assistant_message: WITH_CARD }),
    );
    return `(${claude.command("Stop")}) <${payload} &`;
  });
  const hooks = home.sh(`${commands.join("\n")}\nwait`, { env: ATTENDED }).finally(() =>
    running = false
  );
  for (let round = 0; running; round++) {
    await appendDecision(home.state, old(`old${round}`));
    await prune(home.state, Date.now() + (round % 2 ? 2 : 4) * 86_400_000);
    await pause(5);
  }
  await hooks;
  const { decisions, outputs } = home.records();
  assert.deepEqual([decisions.length, outputs.length], [50, 50]);
});

Deno.test("a hook starts the daily prune in the background", async () => {
  using home = await installedHome();
  await claudeSession(home).stop(WITH_CARD);
  await appendDecision(home.state, old("old"));
  Deno.writeTextFileSync(prunedFile(home.state), "");
  Deno.utimeSync(prunedFile(home.state), 0, 0);
  await claudeSession(home).start();
  await waitUntil(() => home.records().decisions.length === 1);
  // Waits for the lock, and so for the background prune to let go.
  await prune(home.state);
  assert.deepEqual(home.records().decisions.map(({ session }) => session), ["s1"]);
});

posixTest(
  "kills a process group",
  "kill -9 at any moment loses no finished record and asks no turn twice",
  async () => {
    using home = await installedHome();
    const started = performance.now();
    await claudeSession(home, { session: "first" }).stop(WITH_CARD);
    const span = performance.now() - started;
    const rounds = 24;
    const outcomes = new Set();
    for (let round = 0; round < rounds; round++) {
      const claude = claudeSession(home, { session: `s${round}` });
      // In a process group of its own, so that the kill reaches the runtime behind the shells.
      const child = home.spawn(claude.command("Stop"), { env: ATTENDED, detached: true });
      const kill = () => {
        try {
          Deno.kill(-child.pid, "SIGKILL");
        } catch { /* It had already finished. */ }
      };
      // The first round is killed before it has its payload, and the last is never killed.
      if (round === 0) kill();
      const payload = new Blob([claude.payload("Stop", { last_assistant_message: PLAIN })]);
      await payload.stream().pipeTo(child.stdin).catch(() => {});
      const timer = round < rounds - 1 && setTimeout(kill, span * round / rounds);
      const { stdout } = await child.output();
      clearTimeout(timer);
      const hadBegun = tryStat(
        pendingFile(home.state, { host: "claude-code", session: `s${round}` }),
      );
      const retries = [await claude.stop(PLAIN), await claude.stop(`${PLAIN} Again.`)];
      // A hook that was killed before it stored the repair leaves the request to the next stop.
      assert.equal(retries[0], hadBegun ? null : REPAIR_REQUESTS["missing-card"]);
      // One that was killed between storing the repair and marking the turn has printed nothing.
      assert.ok(
        [stdout.length, ...retries].filter(Boolean).length <= 1,
        `Round ${round} asked twice`,
      );
      assert.ok(hadBegun || stdout.length === 0);
      outcomes.add(stdout.length > 0 ? "asked" : hadBegun ? "skipped" : "asked by the retry");
    }
    assert.ok(outcomes.has("asked") && outcomes.has("asked by the retry"));
    const sessions = home.records().outputs.filter(({ reply }) => reply === PLAIN).map((
      { session },
    ) => session);
    assert.equal(new Set(sessions).size, rounds + 1);
  },
);

Deno.test("a repair that drops an open question draws the first card, before or after its stop", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  const open = `${
    WITH_CARD.replace("Commit locally", "Answer questions")
  }\n## Questions\n1. Should I delete it?`;
  assert.ok(await claude.stop(open));
  const draw = () => claude.display({ index: 0, final: true, delta: CARD });
  assert.match(await draw(), /❓[^]*Should I delete it/);
  await claude.stop(CARD);
  assert.match(await draw(), /❓[^]*Should I delete it/);
});

Deno.test("a batch that comes after the interrupt leaves no scratch", async () => {
  using home = await installedHome();
  const claude = claudeSession(home);
  await claude.prompt();
  await claude.display({ index: 0, delta: "Cut\n" });
  await claude.fire("Interrupt");
  assert.equal(await claude.display({ index: 1, delta: "short\n" }), null);
  assert.deepEqual(list(`${home.state}/scratch`), []);
  await claude.prompt();
  assert.match(
    await claude.display({ message_id: "m2", index: 0, final: true, delta: CARD }),
    /💾/,
  );
});
