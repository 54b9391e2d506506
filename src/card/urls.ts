// Finds URLs in text.

/** A quick test for a text that may hold a URL. */
export const SCHEME = /https?:|omniscio:/i;

const URL_START = /(?<![a-z\d])(?:https?:\/\/|omniscio:)/gi;
/** White space, and the characters that markdown or a sentence puts around a URL. */
const URL_END = /[\s<>"`|\\–—‘’“”«»…،؛؟]/;
/** Chinese, Japanese and Korean, in which no space need follow a URL. */
export const UNSPACED = /[\u2e80-\u9fff\uac00-\ud7af\ud840-\ud8bf\uf900-\ufaff\uff00-\uffef]/;
const CLOSING_PUNCTUATION = ".,;:!?*_~'";

/** Where a URL ends. Brackets in it must balance. */
function urlEnd(text: string, start: number, isWrapped: boolean): number {
  let end = start;
  for (let depth = 0; end < text.length; end++) {
    const char = text[end]!;
    if (URL_END.test(char) || (char > "~" && !isWrapped && UNSPACED.test(char))) break;
    if ("([".includes(char)) depth++;
    else if (")]".includes(char) && --depth < 0) break;
  }
  while (end > start && CLOSING_PUNCTUATION.includes(text[end - 1]!)) end--;
  return end;
}

/** Each `http(s):` or `omniscio:` URL in a text, without the punctuation after it. */
export function* bareUrls(text: string): Generator<{ url: string; index: number }> {
  const starts = new RegExp(URL_START);
  for (let start; (start = starts.exec(text));) {
    const { index } = start;
    const isWrapped = text[index - 1] === "<" || text.endsWith("](", index);
    const end = urlEnd(text, starts.lastIndex, isWrapped);
    if (end > starts.lastIndex) yield { url: text.slice(index, end), index };
    starts.lastIndex = end;
  }
}

export function urlsIn(text: string): string[] {
  return Array.from(bareUrls(text), ({ url }) => url);
}
