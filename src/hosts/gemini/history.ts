// No hook reports that Gemini CLI has compressed or rewound its history, so this reads its log.

import { DIRECTIVE_OPENING } from "../../turn/wording.ts";
import { linesBackward, rowOf } from "../../base/json_lines.ts";
import { objectOf, objectsOf, type Payload } from "../../base/json.ts";
import { RECENT_PROMPTS } from "../adapter.ts";

const CUT = /"(removeIds|\$rewindTo)":|"\$set": ?\{.*"messages":/;
/** This field is present only on a prompt to which a hook added context. */
const PROMPT = /"displayContent":/;

function carriesDirective({ type, content }: Payload): boolean {
  const texts = typeof content === "string" ? [content] : objectsOf(content).map((p) => p.text);
  return type === "user" && texts.some((text) => String(text).includes(DIRECTIVE_OPENING));
}

function wasCutLately(path: string | null): boolean {
  let prompts = 0;
  for (const line of linesBackward(path)) {
    if (CUT.test(line)) return true;
    if (PROMPT.test(line) && ++prompts === RECENT_PROMPTS) break;
  }
  return false;
}

/** Whether the message that carried the directive has left the model's history. */
export function lostDirective(path: string | null): boolean {
  if (!wasCutLately(path)) return false;
  const removed = new Set<unknown>();
  let rewoundTo: unknown;
  for (const line of linesBackward(path)) {
    if (rewoundTo) {
      if (line.includes(String(rewoundTo)) && rowOf(line).id === rewoundTo) rewoundTo = undefined;
    } else if (CUT.test(line) || line.includes(DIRECTIVE_OPENING)) {
      const row = rowOf(line);
      const { messages } = objectOf(row.$set);
      const kept = objectsOf(messages ?? [row]).filter(({ id }) => !removed.has(id));
      if (kept.some(carriesDirective)) return false;
      if (messages) break;
      for (const id of [objectOf(row.$patch).removeIds].flat()) removed.add(id);
      rewoundTo = row.$rewindTo;
    }
  }
  return true;
}
