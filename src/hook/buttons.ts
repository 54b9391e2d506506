import type { Outcome } from "../answer/refusal.ts";
import type { Question } from "../card/types.ts";

/** The card that awaits the user. */
export interface OpenCard {
  id: string;
  questions: Question[];
}

/** What the module asks. */
export type ButtonsCall =
  | { step: "find" }
  | { step: "claim"; card: string }
  | { step: "settle"; card: string; outcome: Outcome; chars: number };
