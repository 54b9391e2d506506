const OPEN = "<hook_context>";
const CLOSE = "</hook_context>";

/** Splits a user message into what was typed and what hooks added. */
export function splitContext(text: string): { typed: string; context: string } {
  let typed = "";
  let context = "";
  let at = 0;
  for (let start; (start = text.indexOf(OPEN, at)) >= 0;) {
    const end = text.indexOf(CLOSE, start);
    if (end < 0) break;
    typed += text.slice(at, start);
    context += `${text.slice(start + OPEN.length, end)}\n`;
    at = end + CLOSE.length;
  }
  return { typed: (typed + text.slice(at)).trim(), context };
}
