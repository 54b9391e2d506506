import type { VNode } from "preact";
import { asFormatted, asMarkdown, piecesOf } from "../../render/copy.ts";
import { pageLayout } from "../../render/layout.ts";
import type { Side, TurnView } from "../../session/turns/view_types.ts";
import { type CopyChoice, CopyMenu } from "./copy.tsx";

function choicesFor(title: string, what: string, pieces: () => string[]): CopyChoice[] {
  return [
    { label: `${title}, formatted`, what, clip: () => asFormatted(pieces()) },
    { label: `${title}, as markdown`, what, clip: () => ({ text: asMarkdown(pieces()) }) },
  ];
}

interface Props {
  turn: TurnView;
  side: Side;
  emojis: boolean;
  flip(side: Side): void;
  openLog(): void;
}

/** The toolbar above a reply. */
export function TurnTools({ turn, side, emojis, flip, openLog }: Props): VNode {
  const sideButton = (target: Side, label: string): VNode => (
    <button
      type="button"
      aria-pressed={side === target}
      onClick={() => flip(target)}
    >
      {label}
    </button>
  );
  const pieces = (everything: boolean): string[] =>
    piecesOf(pageLayout(turn, { side, emojis, everything }), everything);
  const choices = [
    ...choicesFor("Answer", "answer", () => pieces(false)),
    ...choicesFor("Everything", "whole turn", () => pieces(true)),
  ];
  return (
    <div class="tools">
      {turn.card
        ? (
          <div class="sides" role="group" aria-label="Side of the reply">
            {sideButton("card", "Card")}
            {sideButton("original", "Original")}
          </div>
        )
        : <p class="label">{turn.reason ? "Reply" : "Steps"}</p>}
      <button type="button" class="quiet" aria-haspopup="dialog" onClick={openLog}>
        Log
      </button>
      <CopyMenu label="Copy" choices={choices} />
    </div>
  );
}
