import { advancesByItself, findGate } from "./gate.ts";
import { findJargon } from "./jargon.ts";
import { joinLines, type Line } from "./lines.ts";
import { lacksQuestions } from "./repair.ts";
import type { WrittenCard } from "./split.ts";
import { clearAction } from "./touches/action_cleared.ts";
import { raiseAction } from "./touches/action_raised.ts";
import type { Context } from "./touches/context.ts";
import { dropGateApproval } from "./touches/gate_approval.ts";
import { addGateGlyphs } from "./touches/gate_glyphs.ts";
import { carryLinks } from "./touches/links.ts";
import type { Card, CardOptions, Result, Touch } from "./types.ts";

/** Every touch, in the order they run. */
export const TOUCHES: readonly (readonly [Touch, (card: Card, context: Context) => Card])[] = [
  ["gate-approval", dropGateApproval],
  ["action-raised", raiseAction],
  ["action-cleared", clearAction],
  ["links", carryLinks],
  ["gate-glyphs", addGateGlyphs],
];

/** What the touches and the repair rules know of a reply. */
export function contextOf(reply: readonly Line[], options: CardOptions): Context {
  const gate = findGate(reply);
  return { reply, gate, advancing: advancesByItself(gate, options), options };
}

function isSame(a: Card, b: Card): boolean {
  return a.latest === b.latest && a.tldr === b.tldr && a.response === b.response &&
    a.action?.id === b.action?.id && a.questions.length === b.questions.length;
}

/** Attaches a card to a reply, and mends it. */
export function applyCard(written: WrittenCard, context: Context): Result {
  let card = written.card;
  const touches: Touch[] = [];
  for (const [name, touch] of TOUCHES) {
    const touched = touch(card, context);
    if (!isSame(touched, card)) touches.push(name);
    card = touched;
  }
  const hasJargon = context.options.scrubJargon !== false && findJargon(written.card).length > 0;
  return {
    outcome: "applied",
    reason: written.marked ? "marked" : "unmarked",
    reply: joinLines(context.reply),
    card,
    rawCard: written.raw,
    gate: context.gate,
    touches,
    warnings: hasJargon ? [...written.warnings, "jargon"] : written.warnings,
    repair: lacksQuestions(written, context) ? "missing-questions" : null,
  };
}
