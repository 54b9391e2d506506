import { DEFAULTS } from "../../src/config/defaults.ts";
import { onSignal } from "../../src/turn/repair.ts";
import { initialState } from "../../src/turn/state.ts";
import { onStop } from "../../src/turn/stop.ts";
import { onPrompt, onStart } from "../../src/turn/inject.ts";

/** A session run through the policy alone, in memory. Turns are counted unless given an id. */
export function conversation({ settings = {}, traits = {}, attended = true } = {}) {
  const base = {
    host: "codex",
    session: "s",
    cwd: "/p",
    transcript: null,
    turn: null,
    attended,
    model: null,
  };
  const talk = {
    settings: { ...DEFAULTS, ...settings },
    brokenSettings: null,
    traits: { directiveAt: "start", onResume: "keeps", reminder: true, ...traits },
    state: initialState(base),
    pending: null,
    now: Date.UTC(2026, 0, 1),
    decisions: new Map(),
    records: new Map(),
    outcomes: () =>
      [...talk.decisions.values()].map(({ outcome, reason }) => `${outcome} ${reason}`),
    start: (more) => apply(onStart, { kind: "start", resumed: false, ...more }),
    prompt: (text = "Go", more) =>
      apply(onPrompt, { kind: "prompt", text, origin: "user", ...more }),
    signal: (signal) => apply(onSignal, { kind: "signal", signal }),
    stop: (reply, more) =>
      apply(onStop, {
        kind: "stop",
        reply,
        messageId: null,
        sentBack: false,
        usedTool: false,
        exemption: null,
        backgroundTasks: [],
        ...more,
      }),
  };
  function apply(rule, { via = "user", overlaps = false, ...event }) {
    talk.now += 100;
    const startedAt = talk.now - (overlaps ? 500 : 50);
    const { state, pending, entries, verdict } = rule({ ...base, ...event }, {
      ...talk,
      via,
      startedAt,
    }, null);
    Object.assign(talk, { state, pending });
    for (const { decision, record } of entries) {
      talk.decisions.set(decision.id, decision);
      if (record) talk.records.set(record.id, record);
    }
    return verdict;
  }
  return talk;
}
