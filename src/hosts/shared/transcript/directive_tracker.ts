import type { Turn } from "../../../transcript/model.ts";
import { switchIn } from "../../../turn/switches.ts";
import { DIRECTIVE_OPENING, STAND_DOWN } from "../../../turn/wording.ts";

/** The line that opens a card. */
export const MARKER = "[[PLAIN_SPEAK]]";

/** Whether a hook's text is ours: however it is worded, it names the marker or the card. */
export function isOurs(text: string): boolean {
  return text.includes(MARKER) || text.includes("Plain Speak card");
}

/** Follows what a session has been told by us, and whether the model still has it. */
export class DirectiveTracker {
  readonly state: Required<Pick<Turn, "directed" | "off" | "directiveLost">> = {
    directed: false,
    off: false,
    directiveLost: false,
  };
  /** The number of the turn that last carried the directive. */
  #directiveTurn = -1;

  /** Takes text that a hook injected for the turn of the given number. */
  noteContext(text: string, turn: number): void {
    const isDirective = text.includes(DIRECTIVE_OPENING);
    if (text.includes(STAND_DOWN)) this.state.off = true;
    else if (isDirective || isOurs(text)) {
      this.state.directed = true;
      this.state.off = false;
      if (!isDirective) return;
      this.state.directiveLost = false;
      this.#directiveTurn = turn;
    }
  }

  /** Takes the user's own words. */
  notePrompt(prompt: string): void {
    const word = switchIn(prompt);
    if (word) this.state.off = word === "off";
  }

  /** Takes the loss of the context from the turn of the given number on. */
  noteLoss(from: number): void {
    if (from <= this.#directiveTurn) this.state.directiveLost = true;
  }
}
