// Copies a reply's links to its card, each with the passage that the agent wrote around it.

import { formatCard } from "./format.ts";
import { blankCodeSpans } from "./inline.ts";
import { scanLines } from "./lines.ts";
import { passagesOf } from "./passages.ts";
import { holdsSecret, isEligible } from "./secrets.ts";
import type { Card, ReplyContext } from "./types.ts";
import { bareUrls, SCHEME, UNSPACED, urlsIn } from "./urls.ts";

const MAX_LINKS = 3;
/** A longer passage stays in the reply, because cutting it could change what it says. */
const MAX_PASSAGE_CHARS = 600;

/** Whether a passage of the reply is short enough to copy to its card, and holds no secret. */
export function mayBeCarried(text: string): boolean {
  return text.length <= MAX_PASSAGE_CHARS && !holdsSecret(text) &&
    urlsIn(text).every(isEligible);
}

/** A passage as a bullet. A URL gets angle brackets if Chinese or Japanese follows it. */
function bullet(passage: string): string {
  let text = passage;
  for (const { url, index } of [...bareUrls(blankCodeSpans(passage))].reverse()) {
    const rest = text.slice(index + url.length);
    if (UNSPACED.test(rest[0] ?? "")) text = `${text.slice(0, index)}<${url}>${rest}`;
  }
  return `- ${text.replace(/^(?:```|~~~)/, "\\$&")}`;
}

/** Adds to Response the passage around each of the reply's first links that the card lacks. */
export function carryLinks(card: Card, { reply, replaced = [] }: ReplyContext): Card {
  const lines = [...replaced, ...reply];
  if (!lines.some(({ clean }) => SCHEME.test(clean))) return card;
  const held = new Set(urlsIn(formatCard(card)));
  const seen = new Set<string>();
  const bullets: string[] = [];
  for (const { text, urls } of passagesOf(lines)) {
    if (!mayBeCarried(text)) continue;
    if (urls.some((url) => !held.has(url) && !seen.has(url))) bullets.push(bullet(text));
    for (const url of urls) seen.add(url);
    if (seen.size >= MAX_LINKS) break;
  }
  if (bullets.length === 0) return card;
  const carried = bullets.join("\n");
  const appended = card.response ? `${card.response}\n${carried}` : carried;
  // After an unclosed fence the bullets would be code, so there they go first.
  const isSwallowed = scanLines(appended).at(-1)!.code;
  return { ...card, response: isSwallowed ? `${carried}\n\n${card.response}` : appended };
}
