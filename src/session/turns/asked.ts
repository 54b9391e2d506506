// Turns a question or a plan, with the user's response, into a block of the conversation.

import type { Asked, TurnEnd } from "../../transcript/model.ts";
import type { AskedBlock } from "./view_types.ts";

/** The options as a markdown task list. A turn built by a library user may have no `picked`. */
function optionList({ options, outcome, words, picked }: Asked): string {
  const ticked = picked ?? (outcome === "answered" ? words.split("\n")[0]!.split(", ") : []);
  return options.map(({ label, description }) => {
    const text = [label, description].filter(Boolean).join(" — ").replaceAll("\n", "\n  ");
    return `- [${ticked.includes(label) ? "x" : " "}] ${text}`;
  }).join("\n");
}

function outcomeLabel({ kind, outcome, words }: Asked, waiting: boolean): string {
  switch (outcome) {
    case "answered":
      return "You answered";
    case "approved":
      return "Approved";
    case "declined":
      return kind === "plan" ? "Sent back" : words ? "You answered" : "Not answered";
    case "other":
      return words && "The agent was told";
    case null:
      return waiting ? "Waiting for you" : "No answer was recorded";
  }
}

export function askedBlock(asked: Asked, end: TurnEnd): AskedBlock {
  const waiting = asked.outcome === null && end === "open";
  return {
    kind: asked.kind,
    label: asked.kind === "plan" ? "The agent's plan" : "The agent asked",
    text: [asked.text.trim(), optionList(asked)].filter(Boolean).join("\n\n"),
    outcome: outcomeLabel(asked, waiting),
    words: asked.words,
    waiting,
  };
}
