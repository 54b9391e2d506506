// Puts sessions in a throwaway home, as the hooks and Claude Code would have left them.

import { processReply } from "../../src/card/process.ts";
import { appendDecision, appendOutput } from "../../src/store/append.ts";
import { writeJson } from "../../src/base/files.ts";
import { advance, blankActivity } from "../../src/session/machine.ts";
import { readStoredSession } from "../../src/session/stored.ts";
import { sessionFile } from "../../src/store/layout.ts";
import { newDecision } from "../../src/turn/records.ts";

const minutesAgo = (minutes) => new Date(Date.now() - minutes * 60_000).toISOString();

/** A reply that ends in a card. */
export function carded(reply, { latest, tldr, action = "None", response, questions }) {
  const sections = { Latest: latest, TLDR: tldr, "Recommended Action": action, Response: response };
  const card = Object.entries({ ...sections, Questions: questions }).filter(([, text]) => text)
    .map(([title, text]) => `## ${title}\n${text}`).join("\n");
  return `${reply}\n\n[[PLAIN_SPEAK]]\n${card}`;
}

/** Stores a reply and its decision. `fields` override the record's. */
export async function addReply(home, { text, minutes = 0, output = "full", ...fields }) {
  const record = {
    v: 1,
    id: crypto.randomUUID(),
    ts: minutesAgo(minutes),
    host: "claude-code",
    turn: crypto.randomUUID(),
    cwd: `/srv/${fields.session}`,
    transcript: null,
    pending: false,
    ...processReply(text),
    ...fields,
  };
  await appendOutput(home.state, record, output);
  const { id, ts, host, session, turn, outcome, reason, touches, warnings, card } = record;
  const decided = { outcome, reason, touches, warnings, action: card?.action?.id ?? null };
  await appendDecision(home.state, newDecision({ id, ts, host, session, turn, ...decided }));
  return record;
}

/** Gives a session's state after its last stored reply, and then a turn that is in some state. */
export function setActivity(home, { state, minutes = 0, ...fields }) {
  const key = { host: "claude-code", cwd: `/srv/${fields.session}`, transcript: null, ...fields };
  const when = { turn: null, ts: minutesAgo(minutes) };
  const before = readStoredSession(home.state, key)?.activity ?? blankActivity(when.ts);
  const prompt = { kind: "prompt", by: "user", hash: "prompt" };
  const dialog = { kind: "dialog", dialog: { kind: state, tool: null, call: null, agent: null } };
  const events = {
    idle: [{ kind: "stop", reply: null }],
    working: [prompt],
    error: [prompt, { kind: "error" }],
  }[state] ?? [prompt, dialog];
  const activity = events.reduce((now, event) => advance(now, { ...when, ...event }), before);
  writeJson(sessionFile(home.state, key), { v: 1, ...key, activity });
}

/**
 * Claude Code's rows for some turns. A step is a message, `{ tool, input, result }`, or
 * `{ feedback }` from a stop hook.
 */
export function claudeRows({ session, cwd = `/srv/${session}`, turns }) {
  const rows = [];
  for (const { prompt, steps, minutes = 1 } of turns) {
    const add = (type, message, extra = {}) =>
      rows.push({
        parentUuid: rows.at(-1)?.uuid ?? null,
        type,
        message: { role: type, ...message },
        ...extra,
        uuid: crypto.randomUUID(),
        timestamp: minutesAgo(minutes),
        sessionId: session,
        cwd,
        version: "2.1.200",
      });
    const say = (block, stop_reason) =>
      add("assistant", { id: crypto.randomUUID(), content: [block], stop_reason });
    add("user", { content: prompt });
    steps.forEach((step, at) => {
      if (typeof step === "string") {
        say({ type: "text", text: step }, steps[at + 1]?.tool ? "tool_use" : "end_turn");
      } else if (step.feedback) {
        add("user", { content: `Stop hook feedback:\n${step.feedback}` }, { isMeta: true });
      } else {
        const id = crypto.randomUUID();
        say({ type: "tool_use", id, name: step.tool, input: step.input }, "tool_use");
        const result = { tool_use_id: id, content: step.result, is_error: step.failed };
        if ("result" in step) add("user", { content: [{ type: "tool_result", ...result }] });
      }
    });
  }
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

export const bash = (command, result = "ok") => ({ tool: "Bash", input: { command }, result });

/** Writes a transcript, and stores the last message of each turn that ends in one. */
export async function addSession(home, { session, cwd = `/srv/${session}`, turns }) {
  const transcript = home.write(`${session}.jsonl`, claudeRows({ session, cwd, turns }));
  for (const { steps, minutes = 1 } of turns) {
    const text = steps.at(-1);
    if (typeof text === "string") await addReply(home, { session, cwd, transcript, text, minutes });
  }
  return transcript;
}
