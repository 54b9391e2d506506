// The records and the transcript that the viewers are timed on.

import { processReply } from "../src/card/process.ts";
import { advance, blankActivity } from "../src/session/machine.ts";
import { replyRef } from "../src/session/status.ts";
import { appendOutput } from "../src/store/append.ts";
import { writeJson } from "../src/base/files.ts";
import { sessionFile } from "../src/store/layout.ts";
import type { OutputRecord } from "../src/turn/records.ts";
import { initialState } from "../src/turn/state.ts";

const PROSE = "The retry sent each receipt twice, so a repeated send is now harmless. ".repeat(20);

/** The actions that the made-up cards end in. */
export const ACTIONS = ["Answer questions", "Commit locally", "None", "Understand then archive"];

/** A reply of 1.6 KB with a card. */
export function reply(tldr: string, action: string = ACTIONS[0]!): string {
  const questions = action === ACTIONS[0] ? "\n## Questions\n1. Publish?\n- A. Yes\n- B. No" : "";
  return `${PROSE}\n\n[[PLAIN_SPEAK]]\n## Latest\nSet out to stop double receipts\n` +
    `## TLDR\n${tldr}\n## Recommended Action\n${action}\n## Response\n- Fixed.${questions}`;
}

/** What varies between stored replies. */
interface Sample {
  session: string;
  tldr: string;
  action?: string;
  cwd?: string;
  transcript?: string;
}

/** Stores a reply and the session's state, as the stop hook does. */
export async function storeReply(root: string, sample: Sample): Promise<void> {
  const { session, tldr, action, cwd = null, transcript = null } = sample;
  const [id, ts] = [crypto.randomUUID(), new Date().toISOString()];
  const key = { host: "claude-code", session, cwd, transcript } as const;
  const result = processReply(reply(tldr, action));
  const record: OutputRecord = { v: 1, id, ts, turn: id, ...key, pending: false, ...result };
  await appendOutput(root, record, "full");
  const activity = advance(blankActivity(ts), {
    kind: "stop",
    turn: id,
    ts,
    reply: replyRef(record),
  });
  const seen = { at: Date.now(), transcriptSize: null };
  writeJson(sessionFile(root, key), {
    ...initialState(key),
    ...key,
    activity,
    seen,
  });
}

/** Stores sessions with no sign of their windows, so that all count as live. */
export async function storeLiveSessions(home: string, root: string, count: number): Promise<void> {
  for (let index = 0; index < count; index++) {
    const cwd = `${home}/projects/project-${index % 100}`;
    Deno.mkdirSync(cwd, { recursive: true });
    const sample = { session: crypto.randomUUID(), cwd, action: ACTIONS[index % ACTIONS.length] };
    for (let turn = 0; turn < 5; turn++) {
      await storeReply(root, { ...sample, tldr: "Each order now sends exactly one receipt" });
    }
  }
}

/** Writes a Claude Code transcript of about `bytes`, whose last card has the given TLDR. Every row is dated `time`. */
export function writeTranscript(
  path: string,
  { bytes, tldr, time = 0 }: { bytes: number; tldr: string; time?: number },
): void {
  const rows: string[] = [];
  let parentUuid: string | null = null;
  let size = 0;
  function add(type: string, content: unknown, stop_reason?: string): void {
    const uuid = crypto.randomUUID();
    const message = { role: type, id: uuid, content, stop_reason };
    const timestamp = new Date(time).toISOString();
    rows.push(JSON.stringify({ parentUuid, type, message, uuid, timestamp, sessionId: "large" }));
    parentUuid = uuid;
    size += rows.at(-1)!.length + 1;
  }
  function addTurn(summary: string): void {
    add("user", "Why are receipts sent twice?");
    for (let call = 0; call < 10; call++) {
      const id = crypto.randomUUID();
      add(
        "assistant",
        [{ type: "tool_use", id, name: "Bash", input: { command: "ls" } }],
        "tool_use",
      );
      add("user", [{ type: "tool_result", tool_use_id: id, content: PROSE.repeat(4) }]);
    }
    add("assistant", [{ type: "text", text: reply(summary) }], "end_turn");
  }
  while (size < bytes) addTurn("An earlier turn");
  addTurn(tldr);
  Deno.writeTextFileSync(path, `${rows.join("\n")}\n`);
}
