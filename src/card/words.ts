// Counts words. Creating an Intl.Segmenter costs about as much as starting the process, so Latin
// text is counted here by the same rules, and only other scripts use the segmenter.

const LATIN = /^[!-^`-~À-ÖØ-öø-ſ–—‘’“”…]+$/;
const LATIN_WORD = /[a-zA-Z\dÀ-ſ]+/g;
const WITHIN_A_WORD = /(?<=[a-zA-ZÀ-ſ])['‘’](?=[a-zA-ZÀ-ſ])|(?<=\d)[.,;'‘’](?=\d)/g;
/** The segmenter slows down with the length of its input. */
const MAX_PIECE_CHARS = 500;

let segmenter: Intl.Segmenter | undefined;

function latinWords(run: string): number {
  return run.replace(WITHIN_A_WORD, "").match(LATIN_WORD)?.length ?? 0;
}

function wordsIn(piece: string): number {
  if (LATIN.test(piece)) return latinWords(piece);
  if (!/[\p{L}\p{N}]|__/u.test(piece)) return 0;
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  return [...segmenter.segment(piece)].filter((segment) => segment.isWordLike).length;
}

/** The word count of each piece of a text. Latin pieces go first, as they often suffice. */
function* wordCounts(text: string): Generator<number> {
  const others: string[] = [];
  for (const [run] of text.matchAll(/\S+/g)) {
    if (LATIN.test(run)) yield latinWords(run);
    else others.push(run);
  }
  for (const run of others) {
    for (let at = 0; at < run.length; at += MAX_PIECE_CHARS) {
      yield wordsIn(run.slice(at, at + MAX_PIECE_CHARS));
    }
  }
}

/** The words of a text, as `Intl.Segmenter` counts them. Counting stops once past `limit`. */
export function countWords(text: string, limit: number): number {
  let count = 0;
  for (const words of wordCounts(text)) {
    count += words;
    if (count > limit) break;
  }
  return count;
}
