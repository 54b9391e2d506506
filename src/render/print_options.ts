import type { Side, TurnView } from "../session/turns/view_types.ts";
import type { Showing } from "./copy.ts";

/** What `show` was asked to print. */
export interface PrintOptions {
  /** The side that was asked for, if one was. */
  side: Side | null;
  /** Open every fold. */
  everything: boolean;
}

/** Print cannot be flipped, so a turn that opens on its original keeps its card under it. */
export function sideOf(turn: TurnView, { side, everything }: PrintOptions): Showing["side"] {
  if (everything) return "original";
  return side ?? (turn.openOn === "card" ? "card" : "both");
}
