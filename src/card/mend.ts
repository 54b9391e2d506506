import { advancesByItself, findGate } from "./gate.ts";
import { findJargon } from "./jargon.ts";
import { joinLines, type Line } from "./lines.ts";
import { carryLinks } from "./links.ts";
import { lacksQuestions } from "./repair.ts";
import type { WrittenCard } from "./split.ts";
import {
  addGateGlyphs,
  clearAction,
  dropCloser,
  dropGateApproval,
  raiseAction,
} from "./touches.ts";
import type { Card, CardOptions, Context, Result, Touch } from "./types.ts";

/** Every touch, in the order they run. One that changes nothing returns the card it was given. */
export const TOUCHES: readonly (readonly [Touch, (card: Card, context: Context) => Card])[] = [
  ["closer", dropCloser],
  ["gate-approval", dropGateApproval],
  ["action-raised", raiseAction],
  ["action-cleared", clearAction],
  ["links", carryLinks],
  ["gate-glyphs", addGateGlyphs],
];

/** What the touches and the repair rules know of a reply. */
export function replyContext(reply: readonly Line[], options: CardOptions): Context {
  const gate = findGate(reply);
  return { reply, gate, advancing: advancesByItself(gate, options), options };
}

/** Attaches a card to a reply, and mends it. */
export function applyCard(written: WrittenCard, context: Context): Result {
  let card = written.card;
  const touches: Touch[] = [];
  for (const [name, touch] of TOUCHES) {
    const touched = touch(card, context);
    if (touched !== card) touches.push(name);
    card = touched;
  }
  const { latest, tldr, response } = written.card;
  const hasJargon = context.options.scrubJargon !== false &&
    findJargon(`${latest}\n${tldr}\n${response}`).length > 0;
  return {
    outcome: "applied",
    reason: written.marked ? "marked" : "unmarked",
    reply: joinLines(context.reply),
    card,
    rawCard: written.raw,
    gate: context.gate,
    touches,
    warnings: hasJargon ? [...written.warnings, "jargon"] : written.warnings,
    repair: lacksQuestions(written.card, context) ? "missing-questions" : null,
  };
}
