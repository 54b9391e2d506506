// Decides which parts of a turn are shown, and in what order. The terminal, HTML, markdown and
// page renderers only draw the parts.

import { formatAction, formatNotes } from "../card/format.ts";
import type { Action, Card, Question } from "../card/types.ts";
import type {
  AskedBlock,
  Block,
  FoldBlock,
  NoteBlock,
  Side,
  TextBlock,
  TurnView,
} from "../session/turns/view_types.ts";
import type { Row } from "../session/types.ts";
import type { TurnEnd } from "../transcript/model.ts";

/** One section of a card, other than its questions. */
export interface CardSection {
  id: "latest" | "tldr" | "action" | "response" | "also";
  title: string;
  /** Markdown. Never empty. */
  text: string;
  /** Set in the action's section. */
  action?: Action | null;
}

/** A card. On the original side of the page it has only its questions. */
export interface CardPart {
  type: "card";
  sections: CardSection[];
  questions: Question[];
}

/** One part of a turn. A `summary` is a compaction's, and a `remark` is a sentence of ours. */
export type Part =
  | CardPart
  | TextBlock & { type: "reply" }
  | FoldBlock & { type: "steps" }
  | AskedBlock & { type: "asked" }
  | NoteBlock & { type: "note"; isMarkdown: boolean }
  | NoteBlock & { type: "summary" }
  | { type: "remark"; text: string };

/** What `show` was asked to print. */
export interface PrintOptions {
  /** The side that the user asked for, if any. */
  side: Side | null;
  /** Open every fold. */
  everything: boolean;
}

const REWRITTEN_REMARK = "An outside model wrote this card, not the agent.";

const END_REMARKS: Readonly<Record<TurnEnd, string>> = {
  completed: "",
  interrupted: "This turn was interrupted.",
  error: "This turn ended with an error.",
  "token-limit": "This turn was cut off by the length limit.",
  open: "This turn has not finished.",
};

function partOf(block: Block): Part {
  switch (block.kind) {
    case "answer":
    case "prose":
      return { ...block, type: "reply" };
    case "fold":
      return { ...block, type: "steps" };
    case "question":
    case "plan":
      return { ...block, type: "asked" };
    case "compaction":
      return { ...block, type: "summary" };
    default:
      return { ...block, type: "note", isMarkdown: block.kind === "afterword" };
  }
}

/** Lays out a card. Returns no part if there is no card. */
export function cardParts(card: Card | null, emojis: boolean): CardPart[] {
  if (!card) return [];
  const { action, questions } = card;
  const actionText = action ? formatAction(action, emojis) : "";
  const sections: CardSection[] = [
    { id: "latest", title: "Latest", text: card.latest },
    { id: "tldr", title: "TLDR", text: card.tldr },
    { id: "action", title: "Recommended Action", text: actionText, action },
    { id: "response", title: "Response", text: card.response },
    { id: "also", title: "Also", text: formatNotes(card.notes ?? []) },
  ];
  return [{ type: "card", sections: sections.filter(({ text }) => text), questions }];
}

function remarks({ card, reason, end }: TurnView, showsCard: boolean): Part[] {
  const isRewritten = card && showsCard && reason === "rewritten";
  return [isRewritten ? REWRITTEN_REMARK : "", END_REMARKS[end]].filter(Boolean)
    .map((text) => ({ type: "remark", text }));
}

/** A card replaces the final answer, and no other block. */
function splitBlocks(
  { blocks, card }: TurnView,
  cardOnly: boolean,
): Record<"shown" | "hidden", Part[]> {
  const isHidden = ({ kind }: Block): boolean => Boolean(card) && cardOnly && kind === "answer";
  return {
    shown: blocks.filter((block) => !isHidden(block)).map(partOf),
    hidden: blocks.filter(isHidden).map(partOf),
  };
}

/**
 * Lays out a turn for the page and its Copy menu. The chosen side comes first, and the questions
 * are on both sides. `everything` adds the other side.
 */
export function pageLayout(
  turn: TurnView,
  { side, emojis, everything = false }: { side: Side; emojis: boolean; everything?: boolean },
): Part[] {
  const showsCard = side === "card" || everything;
  const card = cardParts(turn.card, emojis).map((part) =>
    showsCard ? part : { ...part, sections: [] }
  );
  const { shown } = splitBlocks(turn, side === "card" && !everything);
  const sides = side === "card" ? [...card, ...shown] : [...shown, ...card];
  return [...sides, ...remarks(turn, showsCard)];
}

/**
 * Lays out a turn for `show`. Printed text cannot be flipped, so a turn that opens on its original
 * has its card underneath. `hidden` is the answer that the card replaces.
 */
export function printLayout(
  turn: TurnView,
  { side, everything, emojis }: PrintOptions & { emojis: boolean },
): { parts: Part[]; hidden: Part[] } {
  const cardOnly = side ? side === "card" : turn.openOn === "card" && !everything;
  const { shown, hidden } = splitBlocks(turn, cardOnly);
  const showsCard = side !== "original";
  const card = showsCard ? cardParts(turn.card, emojis) : [];
  return { parts: [...shown, ...card, ...remarks(turn, showsCard)], hidden };
}

/** Whether a part is an unanswered question or plan that is also shown as an open request. */
export function repeatsRequest(part: Part, row?: Pick<Row, "request" | "queued">): boolean {
  return part.type === "asked" && part.waiting && row !== undefined &&
    [row.request, ...row.queued].some((request) =>
      request?.kind === part.kind && request.hasContent
    );
}
