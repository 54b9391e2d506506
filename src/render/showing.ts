// Which side of a turn a viewer shows.

import type { Block, Side, TurnView } from "../session/turns/view_types.ts";

/** Which parts of a turn are on show. `both` is the original with its card under it. */
export interface Showing {
  side: Side | "both";
  emojis: boolean;
}

/** What `show` was asked to print. */
export interface PrintOptions {
  /** The side that was asked for, if one was. */
  side: Side | null;
  /** Open every fold. */
  everything: boolean;
}

/** Print cannot be flipped, so a turn that opens on its original keeps its card under it. */
export function sideOf(turn: TurnView, { side, everything }: PrintOptions): Showing["side"] {
  return side ?? (turn.openOn === "card" && !everything ? "card" : "both");
}

/** The blocks in view: the card stands in for the final answer, and for nothing else. */
export function shownBlocks({ blocks, card }: TurnView, side: Showing["side"]): Block[] {
  return card && side === "card" ? blocks.filter(({ kind }) => kind !== "answer") : blocks;
}
