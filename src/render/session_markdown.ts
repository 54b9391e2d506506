import type { TurnView } from "../session/turns/view_types.ts";
import type { SessionView } from "../session/types.ts";
import { answerPieces, asMarkdown, everythingPieces } from "./copy.ts";
import { type PrintOptions, sideOf } from "./print_options.ts";

/** The markdown that some options print of a turn. */
export function turnPieces(turn: TurnView, options: PrintOptions & { emojis: boolean }): string[] {
  if (options.everything) return everythingPieces(turn);
  return answerPieces(turn, { side: sideOf(turn, options), emojis: options.emojis });
}

/** One turn is its answer alone, ready to paste. Several are told apart by their prompts. */
export function sessionMarkdown({ turns, emojis }: SessionView, options: PrintOptions): string {
  return turns.map((turn) => {
    const prompt = turns.length > 1 && turn.prompt ? [turn.prompt.replace(/^/gm, "> ")] : [];
    return asMarkdown([...prompt, ...turnPieces(turn, { ...options, emojis })]);
  }).filter(Boolean).join("\n\n---\n\n");
}
