// Judges a repair reply, and joins its card to the first reply.

import { markedCandidates } from "../card/find.ts";
import { joinLines, type Line, scanLines } from "../card/lines.ts";
import { applyCard, dropCloser, replyContext } from "../card/mend.ts";
import { unrepeatedNotes } from "../card/notes.ts";
import { isTooLarge, processReply } from "../card/process.ts";
import { splitMessage } from "../card/split.ts";
import type { CardOptions, Question, Result } from "../card/types.ts";

/** A reply that was sent back for repair, and the agent's next message. Both as written. */
export interface Exchange {
  /** The reply that lacked its card or its questions. */
  firstReply: string;
  /** The repair reply: what the agent sent when it was asked. */
  answer: string;
  /** The agent called a tool before it answered. */
  usedTool: boolean;
}

/** What a repair reply holds. `repairReply` is its text without the card and repeated sentences. */
export type Judgement =
  | { kind: "card"; result: Result; repairReply: string }
  | { kind: "declined" | "nothing"; repairReply: string }
  | { kind: "new-content" };

/** A repair reply with more new text than this is a reply of its own. */
const MAX_LEAD_IN_CHARS = 200;

const COMMON_WORD = /^(?:.{0,3}|should|shall|would|want|like|this|that|with|your|also)$/;

/** Sentences and lines, without the spacing and emphasis that change when a reply is repeated. */
function sentencesOf(text: string): string[] {
  return text.replace(/[*_`]/g, "").split(/\n|(?<=[.!?])\s|(?<=[。！？])/)
    .map((sentence) => sentence.replace(/\s+/g, " ").trim()).filter(Boolean);
}

/** A repeat may be wrapped at other places than the first time. */
function unwrapped(text: string): string {
  return text.replace(/(?<!\n)\n(?!\n)/g, " ");
}

/** Counts the characters of a text that do not repeat the first reply. */
function newCharCounter(firstReply: string): (text: string) => number {
  const said = new Set([firstReply, unwrapped(firstReply)].flatMap(sentencesOf));
  const count = (text: string) =>
    [...sentencesOf(text).filter((sentence) => !said.has(sentence)).join(" ")].length;
  return (text) => Math.min(count(text), count(unwrapped(text)));
}

/** The lines of a reply that lie in no card, not even in a draft or a malformed one. */
function outsideCards(lines: readonly Line[], reply: readonly Line[]): Line[] {
  const inCard = new Set(markedCandidates(lines).flatMap(({ from, to }) => lines.slice(from, to)));
  return reply.filter((line) => !inCard.has(line));
}

function keyWords({ text, options }: Question): string[] {
  const all = [text, ...options.map((option) => option.text)].join(" ").toLowerCase();
  return all.split(/[\s!-/:-@[-`]+/).filter((word) => !COMMON_WORD.test(word));
}

/** The repair's questions, and any of the first card's that it left out, under their numbers. */
function keepQuestions(first: readonly Question[], repaired: Question[]): Question[] {
  if (repaired.length >= first.length) return repaired;
  const said = new Set(repaired.flatMap(keyWords));
  const missing = first.filter((question) => {
    const words = keyWords(question);
    return words.filter((word) => said.has(word)).length * 2 <= words.length;
  });
  return [...repaired, ...missing];
}

/** Judges a repair reply, and joins any card in it to the first reply. */
export function judgeAnswer(exchange: Exchange, options: CardOptions = {}): Judgement {
  const { firstReply, answer, usedTool } = exchange;
  if (usedTool || isTooLarge(answer) || isTooLarge(firstReply)) return { kind: "new-content" };
  const [firstLines, answerLines] = [scanLines(firstReply), scanLines(answer)];
  const split = splitMessage(answerLines, true);
  const countNew = newCharCounter(joinLines(firstLines));
  if (countNew(joinLines(outsideCards(answerLines, split.reply))) > MAX_LEAD_IN_CHARS) {
    return { kind: "new-content" };
  }
  const repairReply = joinLines(split.reply).split(/\n{2,}/)
    .filter((paragraph) => countNew(paragraph) > 0).join("\n\n").trim();
  if (!split.written) return { kind: split.hasSkipLine ? "declined" : "nothing", repairReply };
  const first = splitMessage(firstLines);
  const { card } = split.written;
  const old = first.written;
  // "Anything else?" does not count as an open question.
  const open = old ? dropCloser(old.card).questions : [];
  if (open.length > 0 && card.questions.length === 0) {
    // Such a card would close a question that nobody answered. Only its new text is kept.
    const news = [card.tldr, ...card.response.split("\n"), ...card.notes ?? []].filter(countNew)
      .join("\n");
    return { kind: "nothing", repairReply: [repairReply, news].filter(Boolean).join("\n\n") };
  }
  const replaced = scanLines(old ? `${old.card.tldr}\n\n${old.card.response}\n` : "");
  const result = applyCard(
    { ...split.written, card: { ...card, questions: keepQuestions(open, card.questions) } },
    { ...replyContext(first.reply, options), replaced },
  );
  if (old && result.card) {
    const notes = [...result.card.notes ?? [], ...unrepeatedNotes(old.card, result.card)];
    Object.assign(result, { card: { ...result.card, notes }, replacedCard: old.raw });
  }
  return { kind: "card", result: { ...result, reason: "repaired" }, repairReply };
}

/** How a repair ended. */
export interface Repaired {
  kind: "card" | "declined" | "nothing";
  /** The turn's reply and card after the repair. */
  result: Result;
  /** What the agent sent besides the card. */
  repairReply: string;
}

/** Completes a repair. Returns `null` if the agent's message is a reply of its own. */
export function joinRepair(exchange: Exchange, options: CardOptions = {}): Repaired | null {
  const judged = judgeAnswer(exchange, options);
  if (judged.kind === "new-content") return null;
  if (judged.kind === "card") return judged;
  const first = processReply(exchange.firstReply, options);
  if (judged.kind === "nothing") return { ...judged, result: first };
  const reason = first.card ? first.reason : "declined";
  return { ...judged, result: { ...first, reason, repair: null } };
}
