// Where an address ends, and whether it may be copied to a card.

/** The cheap test for a text that may hold an address. */
export const SCHEME = /https?:|omniscio:/i;

const ADDRESS_START = /(?<![a-z\d])(?:https?:\/\/|omniscio:)/gi;
/** Besides blank space: what markdown or a sentence puts around an address. */
const ADDRESS_END = /[\s<>"`|\\–—‘’“”«»…،؛؟]/;
/** Chinese, Japanese and Korean, in which no space need follow an address. */
export const UNSPACED = /[\u2e80-\u9fff\uac00-\ud7af\ud840-\ud8bf\uf900-\ufaff\uff00-\uffef]/;
const CLOSING_PUNCTUATION = ".,;:!?*_~'";

/** Where an address ends. Brackets in it must balance. */
function addressEnd(text: string, start: number, isWrapped: boolean): number {
  let end = start;
  for (let depth = 0; end < text.length; end++) {
    const char = text[end]!;
    if (ADDRESS_END.test(char) || (char > "~" && !isWrapped && UNSPACED.test(char))) break;
    if ("([".includes(char)) depth++;
    else if (")]".includes(char) && --depth < 0) break;
  }
  while (end > start && CLOSING_PUNCTUATION.includes(text[end - 1]!)) end--;
  return end;
}

/** Each `http(s):` or `omniscio:` address in a text, without the punctuation after it. */
export function* bareUrls(text: string): Generator<{ url: string; index: number }> {
  const starts = new RegExp(ADDRESS_START);
  for (let start; (start = starts.exec(text));) {
    const { index } = start;
    const isWrapped = text[index - 1] === "<" || text.endsWith("](", index);
    const end = addressEnd(text, starts.lastIndex, isWrapped);
    if (end > starts.lastIndex) yield { url: text.slice(index, end), index };
    starts.lastIndex = end;
  }
}

/** The addresses in a text. */
export function urlsIn(text: string): string[] {
  return Array.from(bareUrls(text), ({ url }) => url);
}
