// The conversation as an outside model sees it. Pure.

import { stripControls } from "../card/controls.ts";
import type { Turn } from "../transcript/model.ts";

/** One message of the conversation. */
interface Message {
  speaker: "operator" | "agent";
  text: string;
}

/** Stands for a line break inside a message. */
export const BREAK = "⏎";

/**
 * The text messages from the latest compaction summary up to a reply. The reply is step `step` of
 * the last turn, and is not included.
 */
export function messagesBefore(turns: readonly Turn[], step: number): Message[] {
  let messages: Message[] = [];
  for (const turn of turns) {
    if (turn.origin === "user") messages.push({ speaker: "operator", text: turn.prompt });
    for (const said of turn === turns.at(-1) ? turn.steps.slice(0, step) : turn.steps) {
      if (said.kind === "text") messages.push({ speaker: "agent", text: said.text });
      else if (said.kind === "steer") messages.push({ speaker: "operator", text: said.text });
      else if (said.kind === "compaction") {
        const text = said.summary && `Summary of the conversation so far: ${said.summary}`;
        messages = [{ speaker: "agent", text }];
      }
    }
  }
  return messages.filter(({ text }) => text.trim());
}

/** Puts a text on one line, and escapes anything that could be read as a tag or a speaker. */
export function escapeLine(text: string): string {
  return stripControls(text).trim()
    .replaceAll("<", "&lt;")
    .replace(/\[(operator|agent)\](?!\()/gi, "($1)")
    .replace(/[\n\u2028\u2029]+/g, ` ${BREAK} `);
}

/** Wraps a reply and as many of the newest messages before it as fit in `budget` characters. */
export function envelope(
  reply: string,
  { before, budget }: { before: readonly Message[]; budget: number },
): string {
  const lines = [`[agent] ${escapeLine(reply)}`];
  let room = budget - lines[0]!.length;
  for (const { speaker, text } of before.toReversed()) {
    const line = `[${speaker}] ${escapeLine(text)}`;
    room -= line.length + 1;
    if (room < 0) break;
    lines.unshift(line);
  }
  return ['<context untrusted="true">', ...lines, "</context>"].join("\n");
}
