import { checkpointOf } from "../src/display/screen.ts";
import { shareBatch } from "../src/store/batches.ts";
import { batchesFile } from "../src/store/layout.ts";
import type { HostId } from "../src/transcript/model.ts";

/** One hook call to time. */
export interface HookCase {
  name: string;
  host: HostId;
  event: string;
  /** Which prepared home it runs in. */
  home: "plain" | "settings" | "large";
  /** Fills the state folder before the first round. */
  seed?(root: string, session: string): Promise<void>;
  payload(round: number, transcripts: string): object;
  /** What it must print, to prove that it did its work. */
  prints: RegExp;
}

const PARAGRAPH = "The retry wrapper in `src/mail/send.ts` sent again on any timeout, even after " +
  "the provider had accepted the message, so some customers got two receipts.\n\n";

const CARD = `[[PLAIN_SPEAK]]
## Latest
Wanted customers to stop getting two receipts
## TLDR
Each order now sends exactly one receipt
## Recommended Action
Answer questions
## Response
- Slow sends were being repeated by mistake, and I made repeats harmless.
## Questions
1. Approve pushing the fix?
   - A. Yes (recommended)
   - B. No`;

const BODY = `${PARAGRAPH.repeat(17)}See [the change](https://git.example.com/pull/7).\n\n`;

/** A reply of 3 KB, with a link to carry to its card. */
export const REPLY: string = BODY + CARD;

const LIST = `${"- one item of a long list\n".repeat(35_000)}\n${CARD}`;
const NOTHING = /^$/;

function claude(event: string, hookName: string, fields: (round: number) => object) {
  return {
    host: "claude-code",
    event,
    home: "plain",
    prints: NOTHING,
    payload: (round: number, transcripts: string) => ({
      hook_event_name: hookName,
      prompt_id: `t${round}`,
      transcript_path: `${transcripts}/claude-code.jsonl`,
      ...fields(round),
    }),
  } as const;
}

const stop = (text: string) => claude("stop", "Stop", () => ({ last_assistant_message: text }));
const batch = (delta: string, final: boolean) =>
  claude(
    "display",
    "MessageDisplay",
    (round) => ({ message_id: `m${round}`, index: 0, final, delta }),
  );
const prompt = {
  ...claude("prompt", "UserPromptSubmit", () => ({ prompt: "Go" })),
  prints: /Plain Speak/,
};

let batchesSent = 0;

function longBatch(index: number) {
  return { message_id: "long", index, final: false, delta: PARAGRAPH };
}

/** Stores the batches before the 5,000th, as their hooks would have. */
async function streamBatches(root: string, session: string): Promise<void> {
  const path = batchesFile(root, { host: "claude-code", session }, "user long");
  for (; batchesSent < 4999; batchesSent++) {
    await shareBatch(path, { index: batchesSent, delta: PARAGRAPH, display: "both" }, {
      final: false,
      timeoutMs: 1000,
      checkpointOf: (slots) =>
        Promise.resolve(checkpointOf(slots.map(({ delta }) => delta), slots[0]!.checkpoint)),
    });
  }
}

/** The transcripts that the other hosts' hooks read, as rows. */
export const TRANSCRIPTS: Readonly<Record<string, object[]>> = {
  codex: [{
    type: "event_msg",
    payload: { type: "task_started", turn_attribution: { turn_trigger: "user" } },
  }],
  gemini: [
    { sessionId: "s", projectHash: "p", kind: "main" },
    { id: "1", type: "user", content: "Go" },
    { id: "2", type: "gemini", content: REPLY, model: "m", tokens: {} },
  ],
};

/** A call in a new session each round, since these hosts know a repeated message. */
function other(host: HostId, event: "prompt" | "stop", fields: object): HookCase {
  return {
    name: `${host}: ${event}`,
    host,
    event,
    home: "plain",
    prints: event === "prompt" ? /Plain Speak/ : NOTHING,
    payload: (round, transcripts) => ({
      session_id: `${event}${round}`,
      transcript_path: `${transcripts}/${host}.jsonl`,
      ...fields,
    }),
  };
}

/** The calls, in the order they are reported. */
export const CASES: readonly HookCase[] = [
  {
    name: "session start",
    ...claude("start", "SessionStart", () => ({ source: "startup" })),
    prints: /Plain Speak/,
  },
  { name: "prompt", ...prompt },
  { name: "prompt, with a settings file", ...prompt, home: "settings" },
  { name: "display, ordinary batch", ...batch(PARAGRAPH, false) },
  {
    name: "display, the 5,000th batch of a message",
    ...claude("display", "MessageDisplay", () => longBatch(batchesSent++)),
    seed: streamBatches,
  },
  { name: "display, drawing the card", ...batch(REPLY, true), prints: /Recommended Action:/ },
  { name: "after a tool call", ...claude("release", "PostToolUse", () => ({})) },
  { name: "stop, 3 KB with a card", ...stop(REPLY) },
  { name: "stop, 100,000 decisions, 500 MB transcript", ...stop(REPLY), home: "large" },
  { name: "stop, 900 KB list", ...stop(LIST) },
  other("codex", "prompt", { hook_event_name: "UserPromptSubmit", prompt: "Go" }),
  other("codex", "stop", { hook_event_name: "Stop", last_assistant_message: REPLY }),
  other("gemini", "prompt", { hook_event_name: "BeforeAgent", prompt: "Go" }),
  other("gemini", "stop", { hook_event_name: "AfterAgent", prompt: "Go", prompt_response: REPLY }),
];
