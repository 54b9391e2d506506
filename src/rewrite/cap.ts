// Enforces the daily spending cap. The day's total has a file of its own, because `forget` and
// pruning delete lines from the decisions log.

import { readJson, writeJson } from "../base/files.ts";
import { type Chat, complete, MAX_TOKENS_OUT } from "./client.ts";
import type { Endpoint } from "./endpoint.ts";
import { Failure } from "./failure.ts";

/** What some calls used, as counted toward the cap. */
export interface Spending {
  tokensIn: number;
  tokensOut: number;
  costUsd: number;
}

/** What a call needs. The caller holds {@linkcode rewriteLock}. */
export interface CallContext {
  root: string;
  endpoint: Endpoint;
  /** Aborted with a {@linkcode Failure} when the user stops the run. */
  stop: AbortSignal;
}

interface Ledger {
  day: string;
  usd: number;
  /** The highest known cost of a single call. */
  dearestUsd: number;
  /** Remote endpoints that answered without a cost. */
  unpriced: string[];
}

/** Lower than the usual figure for English, so that estimates are too high, not too low. */
const CHARS_PER_TOKEN = 3;
/** A large hosted model's price, for a remote call whose cost never became known. */
const ASSUMED_PRICE = { in: 5, out: 25 };
const FREE = { in: 0, out: 0 };

/** Held from the check of the cap until the turn is recorded, so that two runs cannot both pass. */
export function rewriteLock(root: string): string {
  return `${root}/locks/rewrite`;
}

function ledgerFile(root: string): string {
  return `${root}/rewrite-spend.json`;
}

/** What has been spent since local midnight. */
export function readLedger(root: string): Ledger {
  const day = new Date().toDateString();
  const ledger = readJson<Ledger>(ledgerFile(root));
  return ledger?.day === day ? ledger : { day, usd: 0, dearestUsd: 0, unpriced: [] };
}

/** Adds dollars without floating-point drift, so that ten times 0.1 reaches a cap of 1. */
export function addUsd(a: number, b: number): number {
  return Number((a + b).toFixed(10));
}

function priced(endpoint: Endpoint, tokens: Omit<Spending, "costUsd">): number {
  const price = endpoint.usdPerMillionTokens ?? (endpoint.local ? FREE : ASSUMED_PRICE);
  return (tokens.tokensIn * price.in + tokens.tokensOut * price.out) / 1e6;
}

function refusal(ledger: Ledger, endpoint: Endpoint): Failure | null {
  if (!endpoint.usdPerMillionTokens && ledger.unpriced.includes(endpoint.baseUrl)) {
    const message = `${endpoint.host} reports no cost, so the daily cap cannot be enforced; ` +
      'set its price in "rewrite.usdPerMillionTokens"';
    return new Failure(message, { endsRun: true });
  }
  if (ledger.usd < endpoint.dailyCapUsd) return null;
  const message = `the daily cap of $${endpoint.dailyCapUsd} is reached; ` +
    'run again tomorrow, or raise "rewrite.dailyCapUsd"';
  return new Failure(message, { outcome: "capped", endsRun: true });
}

/** Makes one call if the cap allows it, and counts what it cost. */
export async function callUnderCap(
  chat: Chat,
  caller: CallContext,
): Promise<{ answer: string | Failure; bill: Spending }> {
  const { root, endpoint, stop } = caller;
  const ledger = readLedger(root);
  const nothing = { tokensIn: 0, tokensOut: 0, costUsd: 0 };
  const refused: Failure | null = stop.aborted ? stop.reason : refusal(ledger, endpoint);
  if (refused) return { answer: refused, bill: nothing };

  // The estimate is stored before the call, so that it still counts after a kill or a timeout.
  const sent = Math.ceil(JSON.stringify(chat.messages).length / CHARS_PER_TOKEN);
  const atMost = priced(endpoint, { tokensIn: sent, tokensOut: MAX_TOKENS_OUT });
  const estimate = Math.max(atMost, ledger.dearestUsd);
  writeJson(ledgerFile(root), { ...ledger, usd: addUsd(ledger.usd, estimate) });

  const { answer, usage } = await complete(chat, caller);
  const failure = answer instanceof Failure ? answer : null;
  // Some servers fill in zeros for counts that they do not keep.
  const counted = usage.tokensIn
    ? priced(endpoint, { tokensIn: usage.tokensIn, tokensOut: usage.tokensOut ?? MAX_TOKENS_OUT })
    : null;
  const costUsd = usage.costUsd ?? counted ?? (failure?.options.free ? 0 : estimate);
  const answered = !failure || counted !== null;
  const unpriced = answered && usage.costUsd === null && !endpoint.local &&
    !endpoint.usdPerMillionTokens;
  if (unpriced) ledger.unpriced.push(endpoint.baseUrl);
  ledger.usd = addUsd(ledger.usd, costUsd);
  ledger.dearestUsd = Math.max(ledger.dearestUsd, usage.costUsd ?? 0);
  writeJson(ledgerFile(root), ledger);
  return {
    answer: unpriced ? refusal(ledger, endpoint)! : answer,
    bill: { tokensIn: usage.tokensIn ?? 0, tokensOut: usage.tokensOut ?? 0, costUsd },
  };
}
