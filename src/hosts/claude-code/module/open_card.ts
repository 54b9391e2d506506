// The card that the band offers to answer: which it is, what has been picked, and the sending.

import { composeAnswer } from "../../../answer/compose.ts";
import { type Outcome, REFUSALS } from "../../../answer/refusal.ts";
import type { ButtonsCall, OpenCard } from "../../../hook/buttons.ts";
import type { Engine } from "./api.ts";
import { draftOf, nextQuestion, type Picks } from "./choices.ts";
import { runLauncher } from "./launcher.ts";

/** The open card, while it has buttons. */
export interface Asking extends OpenCard {
  picks: Map<number, number | null>;
  /** The length of the conversation when the card was found. A rewind shortens it. */
  turns: number;
}

let open: Asking | null = null;
let refusal: string | null = null;
/** Counts all that makes an earlier look at the session stale. */
let moment = 0;

/** What the band has to show. */
export function asking(): { open: Asking | null; refusal: string | null } {
  return { open, refusal };
}

function show($: Engine, card: Asking | null, outcome: Outcome = "sent"): void {
  const told = outcome === "sent" ? null : REFUSALS[outcome];
  if (card === open && told === refusal) return;
  [open, refusal] = [card, told];
  $.ui.invalidate("ui.render");
}

function call($: Engine, request: ButtonsCall): Promise<unknown> {
  return runLauncher($, "buttons", request).catch(() => null);
}

/** Takes the buttons away, since the conversation is moving. */
export function closeCard($: Engine): void {
  moment++;
  show($, null);
}

/** Asks `session/` which card is open, and offers it if it has options. */
export async function findCard($: Engine): Promise<void> {
  const asked = ++moment;
  const turns = await $.session.turns();
  const card = turns > 0 ? await call($, { step: "find" }) as OpenCard | null : null;
  if (asked !== moment) return;
  const hasOptions = card && nextQuestion(card.questions, new Map()) !== null;
  show($, hasOptions ? { ...card, picks: new Map(), turns } : null);
}

async function submit($: Engine, text: string): Promise<Outcome> {
  const consent = "Pressed an answer to the agent's question";
  const { drop } = await $.prompt.submit({ text, asUser: true, consent });
  return drop === undefined ? "sent" : "host-error";
}

/** Sends the picks as the user's own words, unless `plain-speak answer` would refuse to. */
export async function send($: Engine, card: Asking, picks: Picks): Promise<void> {
  // A second press can come before the buttons have gone.
  if (card !== open) return;
  closeCard($);
  const pressed = moment;
  const text = composeAnswer(card.questions, draftOf(picks));
  const claim = await call($, { step: "claim", card: card.id });
  const hasRewound = await $.session.turns() < card.turns;
  let outcome = (claim as { refusal: Outcome | null } | null)?.refusal;
  if (outcome === null && (pressed !== moment || hasRewound)) outcome = "moved-on";
  if (outcome === null) outcome = await submit($, text).catch(() => "host-error" as const);
  outcome ??= "host-error";
  if (outcome !== "sent") show($, open, outcome);
  await call($, { step: "settle", card: card.id, outcome, chars: text.length });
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
