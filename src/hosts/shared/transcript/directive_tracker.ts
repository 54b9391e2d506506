import type { Turn } from "../../../transcript/model.ts";
import { switchIn } from "../../../turn/switches.ts";
import { DIRECTIVE_OPENING, STAND_DOWN } from "../../../turn/wording.ts";

/** The line that opens a card. */
export const MARKER = "[[PLAIN_SPEAK]]";

/** Whether a hook's text is ours. All of our wordings name the marker or the card. */
export function isOurs(text: string): boolean {
  return text.includes(MARKER) || text.includes("Plain Speak card");
}

/** Tracks whether a session has had our directive, and whether the model still has it. */
export class DirectiveTracker {
  readonly state: Required<Pick<Turn, "directed" | "off" | "directiveLost">> = {
    directed: false,
    off: false,
    directiveLost: false,
  };
  /** The number of the turn that last carried the directive. */
  #directiveTurn = -1;

  /** Records text that a hook added to a turn. */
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

  /** Records a prompt, which may switch Plain Speak on or off. */
  notePrompt(prompt: string): void {
    const word = switchIn(prompt);
    if (word) this.state.off = word === "off";
  }

  /** Records that the context has lost every turn from this one on. */
  noteLoss(from: number): void {
    if (from <= this.#directiveTurn) this.state.directiveLost = true;
  }
}
