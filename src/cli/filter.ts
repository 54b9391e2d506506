import { stripControls } from "../card/controls.ts";
import { formatCard } from "../card/format.ts";
import { MAX_REPLY_BYTES, processReply } from "../card/process.ts";
import type { CardOptions, Result } from "../card/types.ts";
import { loadSettings } from "../config/load.ts";
import { platform } from "../platform/mod.ts";
import { afterword } from "../turn/afterword.ts";
import { judgeStop } from "../turn/judge.ts";
import { type Command, UsageError } from "./command.ts";
import type { RunEnding } from "./filter_from.ts";
import { note, print, printJson } from "./output.ts";
import { readStdinBytes } from "./stdin.ts";

/** A run's JSON holds every tool result too, so it may be far larger than its reply. */
const MAX_RUN_BYTES = 256 * 1024 * 1024;
const REPLY_TOO_LARGE = "The reply is over 1 MB, the most that is read; send one reply at a time";
const RUN_TOO_LARGE = "The input is over 256 MB; send only its last lines, as with `tail -n 100`";

async function readInput(maxBytes: number, refusal: string): Promise<string> {
  if (Deno.stdin.isTerminal()) note(`Paste one reply, then press ${platform.endOfInputKeys}.`);
  const { bytes, encoding } = await readStdinBytes({ bytes: maxBytes, message: refusal });
  return new TextDecoder(encoding).decode(bytes);
}

async function readEnding(host: string | undefined): Promise<RunEnding> {
  if (host === undefined) {
    const reply = await readInput(MAX_REPLY_BYTES, REPLY_TOO_LARGE);
    return { reply, earlier: null, beforeTool: [], cutShort: false };
  }
  const read = (await import("./filter_from.ts")).runReader(host);
  return read(await readInput(MAX_RUN_BYTES, RUN_TOO_LARGE));
}

/** After a repair the run's last message is only the card, and the reply is the one before. */
function judge(
  { reply, earlier, beforeTool }: RunEnding,
  options: CardOptions,
): Result & { repairReply?: string } {
  const firstReply = earlier !== null && processReply(earlier, options).repair ? earlier : null;
  const stop = { reply, earlier: earlier === null ? beforeTool : [], usedTool: false };
  const { result, repairReply } = judgeStop(stop, firstReply, options)!;
  return { ...result, ...repairReply && { repairReply } };
}

/** Why there is no valid card, if there is none. */
function faultOf({ card, reason, repair }: Result): string | null {
  if (!card) {
    return `The reply has no card (${reason}). ` +
      "A scripted run is asked for a card only if you start the agent with PLAIN_SPEAK=on.";
  }
  return repair &&
    `The card is incomplete (${repair}). Ask the agent to list each question with its options.`;
}

export const command: Command = {
  usage: "filter [--card] [--json] [--from HOST] [--require-card]",
  help: `Reads one agent reply on standard input and prints it without its card.
Text output has no terminal control characters. A reply over 1 MB is refused.

  --card          Print the card instead, or nothing if there is none
  --json          Print the whole result, with the reply and the card, on one line
  --from HOST     The input is the JSON of a headless run: claude-code (--output-format json or
                  stream-json) or codex (exec --json)
  --require-card  Exit 1 unless there is a valid card`,
  example: "filter --card < reply.md",
  options: {
    card: { type: "boolean" },
    json: { type: "boolean" },
    from: { type: "string" },
    "require-card": { type: "boolean" },
  },
  async run({ flags }) {
    const ending = await readEnding(flags.from as string | undefined);
    const { settings, problems } = await loadSettings(Deno.env, Deno.cwd());
    const result = judge(ending, settings);
    if (result.reason === "too-large") throw new UsageError(REPLY_TOO_LARGE);
    problems.forEach((problem) => note(problem));
    if (ending.cutShort) note("The output stops before the run's end; this is its last message.");
    if (flags.json) printJson(result);
    else if (!flags.card) {
      // Text that the agent added later may correct the reply.
      const text = [result.reply, afterword(result.repairReply ?? "")].filter(Boolean).join("\n\n");
      if (text) print(stripControls(text).replace(/\n$/, ""));
    } else if (result.card) {
      print(stripControls(formatCard(result.card, settings)));
    }
    const fault = faultOf(result);
    const fails = fault !== null && Boolean(flags["require-card"]);
    if (fails || (flags.card && !flags.json && !result.card)) note(fault!);
    return fails ? 1 : 0;
  },
};
