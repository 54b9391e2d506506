// Finds the card that the buttons answer, and sends the answer.

import { type Outcome, REFUSALS } from "../../answer/refusal.ts";
import type { ButtonsCall, Claim, FindResult } from "../../hook/buttons.ts";
import { submitAnswer } from "./answers.ts";
import type { Engine } from "./api.ts";
import { hasButtons } from "./choices.ts";
import { runLauncher } from "./launcher.ts";
import { turnMessages } from "./messages.ts";
import { refreshSettings } from "./settings.ts";
import type { Buttons, OfferedCard, State } from "./state.ts";
import { isRewound } from "./unreported.ts";

function show($: Engine, buttons: Buttons, next: Pick<Buttons, "card" | "refusal">): void {
  if (next.card === buttons.card && next.refusal === buttons.refusal) return;
  Object.assign(buttons, next, { lastCard: next.card ?? buttons.lastCard });
  $.ui.invalidate("ui.render");
}

function call<Result>($: Engine, step: ButtonsCall): Promise<Result | null> {
  return runLauncher($, "buttons", step).catch(() => null) as Promise<Result | null>;
}

/** Removes the buttons, because the conversation is changing. */
export function hideButtons($: Engine, { conversation: { buttons } }: State): void {
  buttons.version++;
  show($, buttons, { card: null, refusal: null });
}

/** Looks up the session's open card, and shows its buttons. `streams` is for `doctor`. */
export async function findCard($: Engine, state: State, streams?: boolean): Promise<void> {
  const { conversation } = state;
  const { buttons } = conversation;
  const version = ++buttons.version;
  const messages = turnMessages(state.screen);
  const isEmpty = await $.session.turns() === 0;
  const found = isEmpty ? null : await call<FindResult>($, { step: "find", streams });
  const card = found?.card;
  // The card was drawn before the stop hook learned of the background work.
  if (streams && card?.action?.id === "wait") {
    for (const message of messages) message.hasBackgroundWork = true;
    $.ui.invalidate("ui.render");
  }
  if (version !== buttons.version) return;
  // A resumed conversation has had no turn in this window.
  conversation.turn ??= found?.latestTurn ?? undefined;
  const picks = card && buttons.lastCard?.id === card.id ? buttons.lastCard.picks : new Map();
  const offered = card && hasButtons(card) ? { ...card, picks } : null;
  show($, buttons, { card: offered, refusal: buttons.refusal });
}

/** Sends a button's answer as the user's prompt, unless `plain-speak answer` would refuse it. */
export async function sendAnswer(
  $: Engine,
  state: State,
  { card, text }: { card: OfferedCard; text: string },
): Promise<void> {
  const { conversation } = state;
  const { buttons } = conversation;
  // A second press can come before the buttons have gone.
  if (card !== buttons.card) return;
  hideButtons($, state);
  const { version } = buttons;
  const claim = await call<Claim>($, { step: "claim", card: card.id });
  if (!claim) return show($, buttons, { card: buttons.card, refusal: REFUSALS["local-error"] });
  const isStale = await isRewound($, conversation) || buttons.version !== version;
  const answer = { text, at: state.now(), consent: "Pressed an answer to the agent's question" };
  const outcome: Outcome = claim.refusal ??
    (isStale ? "moved-on" : await submitAnswer($, conversation, answer).catch(() => "host-error"));
  await call($, { step: "settle", card: card.id, turn: card.turn, outcome, chars: text.length });
  if (outcome === "sent") return;
  buttons.refusal = REFUSALS[outcome];
  $.ui.invalidate("ui.render");
  if (outcome === "switched-off") await refreshSettings($, state);
  if (outcome !== "already-sent" && !conversation.isTurnRunning) await findCard($, state);
}
