import { DatabaseSync } from "node:sqlite";
import { readSessions } from "../../src/hosts/read.ts";
import { ROOT } from "./home.ts";

export const FIXTURES = `${ROOT}/tests/fixtures/transcripts`;

/** A reply that is due a card. */
export const LONG =
  "I moved the sign-in check to the server, so customers stay signed in during checkout and the old timer is gone.";

export const CARD = `[[PLAIN_SPEAK]]
## Latest
Set out to stop surprise logouts at checkout
## TLDR
Fixed the logouts and nothing else is pending now
## Recommended Action
Archive
## Response
- Customers stay signed in.`;

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Every fixture's path under {@linkcode FIXTURES}. */
export function fixtureNames() {
  return [...Deno.readDirSync(FIXTURES)].flatMap(({ name: host }) =>
    [...Deno.readDirSync(`${FIXTURES}/${host}`)].map(({ name }) => `${host}/${name}`)
  ).sort();
}

export const readTurns = (path, options) =>
  Array.fromAsync(readSessions(path, options), ({ turn }) => turn);

/**
 * A turn in a line: its prompt, its end, and a letter a step. Text, Call, Failed call, Waiting
 * call, Steer, our Request, anOther hook's, Kompaction and Notice; thinking is left out.
 */
export function outline({ prompt, end, steps }) {
  const letter = (step) =>
    step.kind === "tool"
      ? (step.result === null ? "W" : step.failed ? "F" : "C")
      : step.kind === "redrive"
      ? (step.ours ? "R" : "O")
      : { text: "T", steer: "S", compaction: "K", system: "N", thinking: "" }[step.kind];
  return `${prompt.split("\n")[0]} | ${end} | ${steps.map(letter).join("")}`.trim();
}

/** Makes Claude Code rows, in its own order of keys. */
export function claudeRows(
  { session = "s1", cwd = "/nowhere", start = "2026-03-01T10:00:00Z" } = {},
) {
  let count = 0;
  const row = (fields) => ({
    parentUuid: count ? `${session}-${count}` : null,
    isSidechain: false,
    ...fields,
    uuid: `${session}-${++count}`,
    timestamp: new Date(Date.parse(start) + count * 1000).toISOString(),
    cwd,
    sessionId: session,
  });
  const user = (content, extra) =>
    row({ type: "user", message: { role: "user", content }, ...extra });
  const block = (content, reason, id = `m${count}`) =>
    row({
      message: { id, role: "assistant", content: [content], stop_reason: reason },
      type: "assistant",
    });
  const hook = (text, hookEvent) =>
    row({
      attachment: { type: "hook_additional_context", content: [text], hookEvent },
      type: "attachment",
    });
  return {
    row,
    user,
    say: (text, reason = "end_turn", id) => block({ type: "text", text }, reason, id),
    call: (name = "Bash") =>
      block({ type: "tool_use", id: "t1", name, input: { command: "ls" } }, "tool_use"),
    result: (content) => user([{ tool_use_id: "t1", type: "tool_result", content }]),
    tell: (text) => hook(text, "UserPromptSubmit"),
    sendBack: (text) => hook(text, "Stop"),
  };
}

/** Makes a SQLite file from lists of rows, and keeps it open as a running host does. */
export function database(path, tables) {
  const db = new DatabaseSync(path);
  db.exec("PRAGMA journal_mode = WAL");
  for (const [table, rows] of Object.entries(tables)) {
    const columns = [...new Set(rows.flatMap(Object.keys))];
    db.exec(`CREATE TABLE ${table} (${columns})`);
    const insert = db.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?")})`);
    for (const row of rows) insert.run(...columns.map((column) => row[column] ?? null));
  }
  return { [Symbol.dispose]: () => db.close() };
}
