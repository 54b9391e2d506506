import type { Asked, TurnEnd } from "../../transcript/model.ts";
import type { AskedBlock } from "./view_types.ts";

/** The options that an answer is made of. Words of the user's own choose none. */
function chosenLabels({ options, outcome, words }: Asked): string[] {
  if (outcome !== "answered") return [];
  const chosen: string[] = [];
  let rest = `${words.split("\n")[0]}, `;
  const longestFirst = options.map(({ label }) => label).sort((a, b) => b.length - a.length);
  while (rest) {
    const label = longestFirst.find((one) => rest.startsWith(`${one}, `));
    if (label === undefined) return [];
    chosen.push(label);
    rest = rest.slice(`${label}, `.length);
  }
  return chosen;
}

function optionList(asked: Asked): string {
  const chosen = chosenLabels(asked);
  return asked.options.map(({ label, description }) => {
    const text = [label, description].filter(Boolean).join(" — ").replaceAll("\n", "\n  ");
    return `- [${chosen.includes(label) ? "x" : " "}] ${text}`;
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

/** A question or a plan as it stays in view. */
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
