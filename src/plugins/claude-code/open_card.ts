// The card that the band offers to answer: which it is, what has been picked, and the sending.

import { composeAnswer } from "../../answer/compose.ts";
import { type Outcome, REFUSALS } from "../../answer/refusal.ts";
import type { ButtonsCall, Claim, FoundCard } from "../../hook/buttons.ts";
import type { Engine } from "./api.ts";
import { draftOf, nextQuestion, type Picks } from "./choices.ts";
import { runLauncher } from "./launcher.ts";
import { handOver } from "./outbox.ts";
import { isRewound } from "./rewind.ts";

/** The open card, while it has buttons. */
export interface Asking extends FoundCard {
  picks: Map<number, number | null>;
}

let open: Asking | null = null;
/** The last card offered, whose picks outlast a turn that the user did not start. */
let offered: Asking | null = null;
let refusal: string | null = null;
/** Counts all that makes an earlier look at the session stale. */
let moment = 0;

/** What the band has to show. */
export function asking(): { open: Asking | null; refusal: string | null } {
  return { open, refusal };
}

function show($: Engine, card: Asking | null, message: string | null): void {
  if (card === open && message === refusal) return;
  [open, refusal] = [card, message];
  offered = card ?? offered;
  $.ui.invalidate("ui.render");
}

function call<Reply>($: Engine, request: ButtonsCall): Promise<Reply | null> {
  return runLauncher($, "buttons", request).catch(() => null) as Promise<Reply | null>;
}

/** Takes the buttons away, since the conversation is moving. */
export function closeCard($: Engine): void {
  moment++;
  show($, null, null);
}

/** Asks `session/` which card is open, and offers it if it has options. */
export async function findCard($: Engine, streams?: boolean): Promise<void> {
  const asked = ++moment;
  const turns = await $.session.turns();
  const card = turns > 0 ? await call<FoundCard>($, { step: "find", streams }) : null;
  if (asked !== moment) return;
  const hasOptions = card && nextQuestion(card.questions, new Map()) !== null;
  const picks = offered && offered.id === card?.id ? offered.picks : new Map();
  show($, hasOptions ? { ...card, picks } : null, refusal);
}

/** Claude Code would hold a stale answer and run it later, so it is checked once more here. */
async function submit($: Engine, text: string, pressed: number): Promise<Outcome> {
  if (await isRewound($) || moment !== pressed) return "moved-on";
  const consent = "Pressed an answer to the agent's question";
  return await handOver($, { text, at: Date.now(), consent });
}

/** Sends the picks as the user's own words, unless `plain-speak answer` would refuse to. */
export async function send($: Engine, card: Asking, picks: Picks): Promise<void> {
  // A second press can come before the buttons have gone.
  if (card !== open) return;
  closeCard($);
  const pressed = moment;
  const text = composeAnswer(card.questions, draftOf(picks));
  const claim = await call<Claim>($, { step: "claim", card: card.id });
  if (!claim) return show($, open, REFUSALS["host-error"]);
  const outcome = claim.refusal ??
    await submit($, text, pressed).catch(() => "host-error" as const);
  await call($, { step: "settle", card: card.id, turn: card.turn, outcome, chars: text.length });
  if (outcome === "sent") return;
  const mayRetry = moment === pressed && (outcome === "dialog" || outcome === "busy");
  show($, mayRetry ? card : open, REFUSALS[outcome]);
}

/** Picks an option, or with `null` passes the question over. */
export function pick($: Engine, card: Asking, question: number, option: number | null): void {
  card.picks.set(question, option);
  $.ui.invalidate("ui.render");
}

/** Forgets the picks. */
export function startOver($: Engine, card: Asking): void {
  card.picks.clear();
  $.ui.invalidate("ui.render");
}
