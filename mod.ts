/**
 * The card rules of Plain Speak, for programs that handle agent replies themselves. Everything
 * here is pure: no files, no network, no permissions.
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { formatCard, processReply } from "@plain-speak/plain-speak";
 *
 * const { reply, card } = processReply(`The retry sent each receipt twice.
 *
 * [[PLAIN_SPEAK]]
 * ## TLDR
 * Each order now sends exactly one receipt
 * ## Recommended Action
 * Commit locally`);
 *
 * assert.equal(reply, "The retry sent each receipt twice.");
 * assert.equal(card?.action?.id, "commit");
 * assert.match(formatCard(card!), /💾 Commit locally/);
 * ```
 *
 * An agent that was given the {@linkcode directive} and forgot the card can be asked once, and its
 * repair reply joined to the first reply:
 *
 * ```ts
 * import assert from "node:assert/strict";
 * import { judgeAnswer, processReply, REPAIR_REQUESTS } from "@plain-speak/plain-speak";
 *
 * const firstReply = "I traced the double receipts to a retry after slow sends, " +
 *   "and made a repeated send harmless.";
 * const { repair } = processReply(firstReply);
 * assert.match(REPAIR_REQUESTS[repair!], /send only the summary card/);
 *
 * const answer = "[[PLAIN_SPEAK]]\n## TLDR\nEach order sends one receipt\n## Response\n- Fixed.";
 * const judged = judgeAnswer({ firstReply, answer, usedTool: false });
 * assert.equal(judged.kind === "card" && judged.result.reply, firstReply);
 * ```
 *
 * @module
 */

export { formatCard } from "./src/card/format.ts";
export { LADDER, type RungId } from "./src/card/ladder.ts";
export { MAX_REPLY_BYTES, processReply } from "./src/card/process.ts";
export type {
  Action,
  Card,
  CardOptions,
  Gate,
  Option,
  Question,
  Reason,
  Repair,
  Result,
  Touch,
  Warning,
} from "./src/card/types.ts";
export { type Exchange, judgeAnswer, type Judgement } from "./src/turn/join.ts";
export { directive, REPAIR_REQUESTS } from "./src/turn/wording.ts";
export { isRealProse } from "./src/session/turns/passages.ts";
export type {
  Asked,
  AskedOption,
  Step,
  TextStep,
  ToolStep,
  Turn,
  TurnEnd,
} from "./src/transcript/model.ts";
export { type ViewOptions, viewTurn } from "./src/session/turns/view.ts";
export type {
  AskedBlock,
  Block,
  FoldBlock,
  FoldedStep,
  FoldOptions,
  NoteBlock,
  Side,
  TextBlock,
  TurnView,
} from "./src/session/turns/view_types.ts";
