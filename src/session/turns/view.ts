import { storedCard } from "../../card/notes.ts";
import type { CardOptions, Result } from "../../card/types.ts";
import { afterword } from "../../turn/afterword.ts";
import { judgeTurn } from "../../turn/judge.ts";
import { findFinal } from "../../transcript/final.ts";
import { foldSteps } from "./fold.ts";
import type { Turn } from "../../transcript/model.ts";
import type { FoldOptions, NoteBlock, Side, TurnView } from "./view_types.ts";

/** How a turn is folded and judged. The settings file uses the same names. */
export interface ViewOptions extends FoldOptions, CardOptions {
  /** Which side of a reply shows first. Default `card`. */
  openOn?: Side;
}

/** The part of a view that follows from the card rules. */
export function cardSide(
  result: Pick<Result, "card" | "rawCard" | "gate" | "reason"> | null,
  { openOn = "card" }: ViewOptions,
): Pick<TurnView, "card" | "notes" | "reason" | "openOn"> {
  const card = result && storedCard(result);
  // A gate report or a deliverable opens on the original text, since that is what the user must
  // read.
  const original = !card || result?.gate || card.action?.id === "view-original";
  const notes = card?.notes ?? [];
  return { card, notes, reason: result?.reason ?? null, openOn: original ? "original" : openOn };
}

/** The block for any text that came with a repair reply, unless it only introduced the card. */
export function afterwordBlocks(repairReply = ""): NoteBlock[] {
  const text = afterword(repairReply);
  return text ? [{ kind: "afterword", label: "The agent added", text }] : [];
}

/**
 * Folds a turn as every viewer shows it: the answer and its card, real prose in view, and tool
 * calls behind a line. Pure. Its texts are the agent's own, so escape them before showing them.
 */
export function viewTurn(turn: Turn, options: ViewOptions = {}): TurnView {
  const judged = judgeTurn(turn, options);
  const positions = {
    answer: judged?.step ?? findFinal(turn).reply,
    repair: new Set(judged?.repairSteps),
  };
  return {
    id: turn.id,
    ts: turn.ts,
    prompt: turn.origin === "user" ? turn.prompt : "",
    end: turn.end,
    blocks: [...foldSteps(turn, positions, options), ...afterwordBlocks(judged?.repairReply)],
    ...cardSide(judged?.result ?? null, options),
    record: null,
  };
}
