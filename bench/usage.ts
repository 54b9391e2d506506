// Fills a home with 90 days of made-up use, as the hooks would have stored it.

import { openPrivate, writeAll, writeJson } from "../src/base/files.ts";
import { DAY_MS } from "../src/base/time.ts";
import { processReply } from "../src/card/process.ts";
import { advance, blankActivity } from "../src/session/machine.ts";
import { replyRef } from "../src/session/status.ts";
import { decisionsFile, outputFile, prunedFile, sessionFile } from "../src/store/layout.ts";
import { type Decision, newDecision, type OutputRecord } from "../src/turn/records.ts";
import { initialState } from "../src/turn/state.ts";
import { procFile } from "./process.ts";
import { ACTIONS, reply, writeTranscript } from "./viewer_corpus.ts";

const DAYS = 89;
const TURN_MS = 4 * 60_000;
const PROJECTS = 100;
const LIVE_SESSIONS = 12;
/** Only the newest sessions get a transcript, since no command reads the others'. */
const TRANSCRIPTS = 25;
const TLDR = "Each order now sends exactly one receipt";
/** Real replies are rarely pure ASCII, and other text is slower to decode and to search. */
const OPENING = "Here’s what I found — it took a while. ".repeat(30);
const RESULTS = ACTIONS.map((action) => processReply(OPENING + reply(TLDR, action)));
/** Higher than any pid in use. */
const UNUSED_PID = 5_000_000;
const THIS_MACHINE = {
  boot: procFile("sys/kernel/random", "boot_id").trim(),
  container: procFile(1, "stat").split(") ")[1]?.split(" ")[19] ?? "",
};

/** A word that only one reply has. */
export const RARE_WORD = "Zeppelin";

/** How much to store. */
export interface Usage {
  sessions: number;
  repliesPerSession: number;
}

/** The id of a session, counted back from the newest. */
export function sessionId(index: number): string {
  return `${String(index).padStart(8, "0")}-aaaa-4bbb-8ccc-0123456789ab`;
}

function writeLines(path: string, records: object[], modified: Date): void {
  using file = openPrivate(path, { write: true });
  writeAll(file, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  file.utimeSync(modified, modified);
}

function recordsOf(home: string, index: number, usage: Usage): OutputRecord[] {
  const cwd = `${home}/projects/project-${index % PROJECTS}`;
  const session = sessionId(index);
  const place = {
    host: "claude-code",
    session,
    cwd,
    transcript: `${cwd}/${session}.jsonl`,
  } as const;
  const end = Date.now() - TURN_MS - DAYS * DAY_MS * index / usage.sessions;
  return Array.from({ length: usage.repliesPerSession }, (_, turn) => {
    const ts = new Date(end - (usage.repliesPerSession - 1 - turn) * TURN_MS).toISOString();
    const head = {
      v: 1,
      id: crypto.randomUUID().slice(0, 28),
      ts,
      turn: crypto.randomUUID(),
    } as const;
    return { ...head, ...place, pending: false, ...RESULTS[(index + turn) % RESULTS.length]! };
  });
}

function storeState(home: string, root: string, records: OutputRecord[], index: number): void {
  const { host, session, cwd, transcript, ts } = records.at(-1)!;
  let activity = blankActivity(records[0]!.ts);
  for (const record of records) {
    const when = { turn: record.turn, ts: record.ts };
    activity = advance(activity, { ...when, kind: "prompt", by: "user", hash: record.id });
    activity = advance(activity, { ...when, kind: "stop", reply: replyRef(record) });
  }
  Deno.mkdirSync(cwd!, { recursive: true });
  if (index < TRANSCRIPTS) {
    writeTranscript(transcript!, { bytes: 1e6, tldr: TLDR, time: Date.parse(ts) - TURN_MS / 2 });
  }
  const profile = `${home}/.claude`;
  const isLive = index < LIVE_SESSIONS;
  if (isLive) {
    const report = { pid: 1, sessionId: session, status: "idle", statusUpdatedAt: 0 };
    writeJson(`${profile}/sessions/${index}.json`, { ...report, name: "Double receipts" });
  }
  const path = sessionFile(root, { host, session });
  writeJson(path, {
    ...initialState({ host, session }),
    cwd,
    transcript,
    profile,
    // Half of the closed sessions never said so, and are known to be closed only by their process.
    activity: { ...activity, ended: !isLive && index % 2 === 0 },
    windows: isLive ? [] : [{ ...THIS_MACHINE, pid: UNUSED_PID + index, start: "1" }],
    seen: { at: Date.parse(ts), transcriptSize: null },
    stops: records.slice(-20).map(({ id }) => id.slice(0, 14)),
  });
  Deno.utimeSync(path, new Date(ts), new Date(ts));
}

/** Stores sessions spread over 90 days and a hundred folders. The newest dozen are still open. */
export function storeUsage(home: string, root: string, usage: Usage): void {
  const decisions: Decision[] = [];
  for (let index = usage.sessions - 1; index >= 0; index--) {
    const records = recordsOf(home, index, usage);
    if (index === usage.sessions - 1) records[0]!.reply += ` ${RARE_WORD}`;
    writeLines(outputFile(root, records[0]!), records, new Date(records.at(-1)!.ts));
    storeState(home, root, records, index);
    for (const { id, ts, host, session, turn, card } of records) {
      const result = { outcome: "applied", reason: "marked", promptHash: "0".repeat(64) } as const;
      const action = card?.action?.id ?? null;
      decisions.push(newDecision({ id, ts, host, session, turn, action, ...result }));
    }
  }
  writeLines(decisionsFile(root), decisions.sort((a, b) => a.ts < b.ts ? -1 : 1), new Date());
  // Otherwise the first hook would start a prune in the middle of the measurements.
  writeLines(prunedFile(root), [], new Date());
}
