// Finds who sent a prompt, and which part of it the user typed. Used by the hook and the reader.

import { objectOf, type Payload } from "../../base/json.ts";
import type { Turn } from "../../transcript/model.ts";

/** The tag around a notice. A line of introduction may stand before another agent's message. */
const NOTICE = new RegExp(
  String.raw`^\s*(?:(?:Another Claude|A peer) session sent a message[^\n:]*:\s*)?` +
    String.raw`<(?:task-notification|(?:teammate|agent|cross-session)-message|channel|tick)[\s>]`,
);
const ADDED_TAG = /^<(ide_\w+|system-reminder)(?:\s[^<>]*)?>/;
const PASTE_TAG = /^<pasted_content(?: id="\w+")?>\n?|\n?<\/pasted_content(?: id="\w+")?>$/gm;

/** Who started a turn. A hook has only the text; a transcript's row may also name its origin. */
export function originOf(text: string, row: Payload = {}): Turn["origin"] {
  const { kind = "human", asUser } = objectOf(row.origin);
  // A plugin relays what the user answered elsewhere.
  if (asUser === true) return "user";
  // Most prompts have no tag, which avoids compiling the pattern.
  const isNotice = text.includes("<") && NOTICE.test(text);
  return kind !== "human" || row.isMeta || isNotice ? "system" : "user";
}

/** A text without what an editor or Claude Code put before it, or around a paste. */
export function typedText(text: string): string {
  let rest = text;
  for (let tag; (tag = ADDED_TAG.exec(rest));) {
    const closing = `</${tag[1]}>`;
    const end = rest.indexOf(closing);
    if (end < 0) break;
    rest = rest.slice(end + closing.length).trimStart();
  }
  return rest.includes("<pasted_content") ? rest.replace(PASTE_TAG, "").trim() : rest;
}
