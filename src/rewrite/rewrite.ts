import type { Result } from "../card/types.ts";
import { appendDecision } from "../store/append.ts";
import { lock } from "../base/files.ts";
import { findJargon } from "../card/jargon.ts";
import { findings } from "../turn/repair.ts";
import { type Decision, newDecision } from "../turn/records.ts";
import { acceptCard } from "./accept.ts";
import { type CallContext, rewriteLock } from "./cap.ts";
import { envelope, messagesBefore } from "./envelope.ts";
import type { Failure } from "./failure.ts";
import { PIPELINES, type RewriteJob, runPipeline } from "./pipeline.ts";
import { jargonNote, SYSTEM_PROMPT } from "./prompts.ts";
import { decisionId, readStored, type Reply, skipReason } from "./replies.ts";
import { saveRecord } from "./save.ts";

/** The options that apply to every reply of one run. */
export interface Run extends CallContext {
  dryRun: boolean;
}

/** The outcome for one reply. */
export interface Rewrite {
  decision: Decision;
  result: Result | null;
  failure: Failure | null;
}

/** A local model may have a window of only 4,096 tokens, past which Ollama silently cuts. */
const CONTEXT_CHARS = { local: 8_000, remote: 24_000 };

function jobFor({ conversation, index, step, record }: Reply, { endpoint }: Run): RewriteJob {
  const from = PIPELINES[endpoint.pipeline].lastExchangeOnly ? index : 0;
  const turns = conversation.turns.slice(from, index + 1);
  const before = messagesBefore(turns, step);
  const budget = endpoint.local ? CONTEXT_CHARS.local : CONTEXT_CHARS.remote;
  const source = {
    reply: record.reply,
    earlier: before.map(({ text }) => text).join("\n"),
    options: { ...conversation.settings, backgroundWork: turns.at(-1)!.background },
  };
  const jargon = conversation.settings.scrubJargon ? findJargon(record.reply) : [];
  return {
    context: envelope(record.reply, { before, budget }) + jargonNote(jargon),
    accept: (answer) => acceptCard(answer, source),
  };
}

async function promptHash(reply: string): Promise<string> {
  const bytes = new TextEncoder().encode(SYSTEM_PROMPT + reply);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex();
}

/** Has a card written for one reply, and stores and logs it. Returns a reason if it was skipped. */
export async function rewriteReply(reply: Reply, run: Run): Promise<Rewrite | string> {
  const { root, dryRun } = run;
  const { record, conversation: { info, settings } } = reply;
  using _held = await lock(rewriteLock(root));
  // Another run may have rewritten this reply while we waited for the lock.
  const skipped = skipReason(reply, readStored(root, info));
  if (skipped) return skipped;

  const began = performance.now();
  const { result, failure, stage, model, bill } = await runPipeline(jobFor(reply, run), run);
  const kept = result !== null && !dryRun;
  if (kept) await saveRecord(root, { ...record, ...result }, settings.output);
  const decision = newDecision({
    // This must not replace the hook's decision, which the statistics count.
    id: kept ? decisionId(reply) : `${reply.id}-${crypto.randomUUID().slice(0, 8)}`,
    ts: new Date().toISOString(),
    host: record.host,
    session: record.session,
    turn: record.turn,
    outcome: failure?.options.outcome ?? "failed",
    reason: "rewritten",
    ...result && findings(result),
    ...bill,
    inputChars: record.reply.length,
    promptHash: await promptHash(record.reply),
    model,
    durationMs: Math.round(performance.now() - began),
    dryRun,
    error: failure && (result ? `no ${stage} stage: ${failure.message}` : failure.message),
  });
  await appendDecision(root, decision);
  return { decision, result, failure };
}
