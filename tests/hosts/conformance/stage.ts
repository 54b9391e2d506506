// Runs a host's hooks in this process, and keeps what they would have put before the model.

import assert from "node:assert/strict";
import { decide } from "../../../src/hook/decide.ts";
import { settleLate } from "../../../src/hook/late_repair.ts";
import { callerOf } from "../../../src/hosts/claude-code/caller.ts";
import { turnNotes } from "../../../src/hook/turn_notes.ts";
import { ADAPTERS } from "../../../src/hosts/adapters.ts";
import { list } from "../../../src/base/files.ts";
import { scratchDir } from "../../../src/store/layout.ts";
import { envOf } from "../../support/adapters.ts";
import { ROOT, tempHome } from "../../support/home.ts";
import { recordsIn } from "../../support/installed.ts";
import { jsonl } from "../../support/transcripts.ts";

// Each hook is a new process, and the policy tells twins apart by when that began.
Object.defineProperty(performance, "timeOrigin", { get: () => Date.now() + 1 });

/** A host's payloads, by name. */
export function payloadsOf(name) {
  return JSON.parse(Deno.readTextFileSync(`${ROOT}/tests/fixtures/payloads/${name}.json`));
}

function keysOf(output, prefix = "") {
  return Object.entries(output).flatMap(([key, value]) =>
    typeof value === "object" ? keysOf(value, `${prefix}${key}.`) : [prefix + key]
  );
}

/** One host in a throwaway home. Use with `using`. `twice` registers every hook a second time. */
export function stageFor(host, { accepts, headless = false, twice = false } = {}) {
  const home = tempHome();
  const root = home.state;
  const transcript = `${home.dir}/rollout-1.jsonl`;

  async function run(call, via) {
    const { adapter } = await ADAPTERS[callerOf(host, call)]();
    const event = await adapter.toEvent(call, turnNotes(call));
    if (!event) return null;
    const verdict = await decide(event, { root, env: call.env, traits: adapter.traits, via });
    const output = adapter.toOutput(verdict, event);
    const stray = keysOf(output ?? {}).filter((key) =>
      accepts?.[event.kind]?.includes(key) !== true
    );
    if (accepts) assert.deepEqual(stray, [], `keys that ${host} does not take at a ${event.kind}`);
    return output;
  }

  const stage = {
    home,
    headless,
    transcript,
    vars: { PLAIN_SPEAK_HOST_TERMINAL: headless ? "no" : "yes" },
    /** Everything that the hooks have printed. */
    printed: [],
    /** Runs the hook for one event, and gives its output. */
    async fire(event, { clock, ...payload }) {
      const call = { event, payload, env: envOf({ ...home.vars, ...stage.vars }), root, clock };
      const vias = twice ? ["user", "project"] : ["user"];
      const outputs = (await Promise.all(vias.map((via) => run(call, via)))).filter(Boolean);
      stage.printed.push(...outputs);
      return outputs[0] ?? null;
    },
    /** Does the background watcher's work, for a host that fires no hook after a repair. */
    async watch(session) {
      const { adapter } = await ADAPTERS[host]();
      await settleLate({ host, session }, { root, env: home.env, adapter, patienceMs: 0 });
    },
    /** Adds rows to the transcript. */
    log: (...rows) => Deno.writeTextFileSync(stage.transcript, jsonl(rows), { append: true }),
    records: () => recordsIn(root),
    endings: () => recordsIn(root).decisions.map(({ outcome, reason }) => `${outcome} ${reason}`),
    /** The text of all scratch files. */
    scratch: () =>
      list(scratchDir(root)).map((name) => Deno.readTextFileSync(`${scratchDir(root)}/${name}`))
        .join(""),
    [Symbol.dispose]: () => home[Symbol.dispose](),
  };
  return stage;
}
