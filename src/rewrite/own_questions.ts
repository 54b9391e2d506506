// An outside model's questions are kept only if they are made of the agent's words. Pure.

import type { Question } from "../card/types.ts";

/** Words are compared by their start, so that "pushing" is found in "OK to push?". */
const STEM_CHARS = 4;
/** The share of a question's words that must be the agent's, if its reply has a question mark. */
const SHARE_IF_ASKED = 0.5;
const SHARE_OTHERWISE = 0.75;
/** A shorter option, such as "Not yet", is always kept. */
const MIN_OPTION_WORDS = 3;
const OPTION_SHARE = 1 / 3;

/** Common words that are left out of the comparison. */
const FILLER = new Set(
  `a about ahead all also an and approve are as at be by can choose could do does first for from go
  how i if in into is it its keep later leave let like me my no not now of ok okay on one option or
  our pick please prefer proceed shall should that the them then these this to use wait want we
  what when where which who will with would yes yet you your`.split(/\s+/),
);

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

function stems(text: string): string[] {
  // Line by line: the segmenter slows down on long texts.
  return text.toLowerCase().replace(/[_.'’]/g, " ").split("\n")
    .flatMap((line) =>
      Array.from(segmenter.segment(line), (word) => word.isWordLike && word.segment)
    )
    .flatMap((word) => word && !FILLER.has(word) ? [word.slice(0, STEM_CHARS)] : []);
}

/** The questions that `reply` asks, without the options that it does not offer. */
export function keepOwnQuestions(questions: readonly Question[], reply: string): Question[] {
  if (!questions.length) return [];
  const known = new Set(stems(reply));
  const share = (words: string[]): number =>
    words.filter((word) => known.has(word)).length / words.length;
  const asked = /[?？؟](?!\w)/.test(reply);
  return questions.flatMap(({ number, text, options }) => {
    const offered = options.filter((option) => {
      const words = stems(option.text);
      return words.length < MIN_OPTION_WORDS || share(words) >= OPTION_SHARE;
    });
    // "Which do you prefer?" has no words of its own, and is judged by its options.
    const own = stems(text);
    const words = own.length ? own : stems(options.map((option) => option.text).join(" "));
    const kept = words.length ? share(words) >= (asked ? SHARE_IF_ASKED : SHARE_OTHERWISE) : asked;
    return kept ? [{ number, text, options: offered.length > 1 ? offered : [] }] : [];
  });
}
