// What a run tells its user, as text and as JSON. Pure.

import { stripControls } from "../card/controls.ts";
import { formatCard } from "../card/format.ts";
import type { Reply } from "./replies.ts";
import type { Rewrite } from "./rewrite.ts";

const NOT_REWRITTEN: Readonly<Record<string, string>> = {
  "no-reply": "has no final reply; --all rewrites the turns before it",
  "has-card": "already has a card",
  "already-rewritten": "was already rewritten; see it with: plain-speak show",
  "repair-pending": "is waiting for the agent's own card",
  "gate-no-card": "is a gate report, which is never rewritten",
  "too-large": "has a reply over 1 MB, the most that is read",
};

export function skipText(reason: string): string {
  return `The last turn ${NOT_REWRITTEN[reason] ?? `needs no card (${reason})`}.`;
}

export function turnName({ record, index }: Reply): string {
  return stripControls(`${record.session}, turn ${index + 1}`);
}

export function cardText({ conversation }: Reply, { result }: Rewrite): string | null {
  return result?.card ? stripControls(formatCard(result.card, conversation.settings)) : null;
}

export function failureText(reply: Reply, { decision, failure }: Rewrite): string | null {
  if (!failure) return null;
  const verdict = decision.outcome === "applied" ? "the last valid card stands" : decision.outcome;
  const { detail } = failure.options;
  const said = detail ? ` (it said: ${detail})` : "";
  return `${turnName(reply)}: ${verdict}: ${decision.error}${said}`;
}

/** The totals of a run. `left` counts the replies that still lack a card. */
export function summaryText(done: readonly Rewrite[], { left }: { left: number }): string {
  const sum = (field: "tokensIn" | "tokensOut" | "costUsd"): number =>
    done.reduce((total, { decision }) => total + decision[field], 0);
  const cards = done.filter(({ result }) => result).length;
  return `${cards} ${cards === 1 ? "card" : "cards"} written by an outside model` +
    (left ? `, ${left} still missing` : "") +
    `: ${sum("tokensIn")} tokens in, ${sum("tokensOut")} out, $${sum("costUsd").toFixed(4)}.`;
}
