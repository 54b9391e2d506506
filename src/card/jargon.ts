// Finds words that a reader who is not a programmer may not know. A match only adds a warning, and
// never changes the card.

/** The most terms to report. A model needs only a few examples. */
const MAX_FINDS = 12;
/** Only this much of a text is searched. */
const MAX_SEARCHED_CHARS = 16_000;

/** A code span, a link's target or a run of anything but blank space. */
const TOKEN = /`[^`\n]+`|\]\([^\s)]*\)|(?:(?!\]\()[^\s`])+/g;
const PUNCTUATION_AROUND = /^[*_("'[]+|[*_)"'\].,;:!?]{1,6}$/g;
/** A quick first test: every kind of jargon matches this. */
const SIGN = /[`/\\_\d]|--|\(\)|[a-z][.A-Z]/;
const MAX_WORD_CHARS = 200;

const KINDS: Readonly<Record<string, RegExp>> = {
  code: /^`/,
  path: /^(?:[~.]{0,2}\/|[a-z]:\\)[\w.]|^[\w.@-]+\/[\w./-]*\.[a-z]{1,5}(?::\d+)?$/i,
  branch: /^(?:feat|feature|fix|bugfix|hotfix|chore|release|origin)\/[\w-]/,
  file: /^[a-z][\w.-]*\.(?:[jt]sx?|py|rs|go|rb|java|php|sh|sql|json|ya?ml|toml|lock|css)$/,
  flag: /^--[a-z]/,
  commit: /^(?=.*\d)(?=.*[a-f])[\da-f]{7,40}$/,
  identifier: /^[a-z\d]+(?:_[a-z\d]+)+$|^[\w.]+\(\)?$/i,
  camelCase: /^[a-z]{3,}(?:[A-Z][a-z]+)+$/,
};

function isJargon(word: string): boolean {
  if (word.length > MAX_WORD_CHARS || !SIGN.test(word)) return false;
  if (word.includes("://") || word.startsWith("](")) return false;
  return Object.values(KINDS).some((kind) => kind.test(word));
}

/** The paths, commands, branches, ids and names from code in some markdown. */
export function findJargon(markdown: string): string[] {
  const text = markdown.slice(0, MAX_SEARCHED_CHARS);
  const words = (text.match(TOKEN) ?? [])
    .filter((token) => SIGN.test(token))
    .map((token) => token.replace(PUNCTUATION_AROUND, ""));
  return [...new Set(words.filter(isJargon))].slice(0, MAX_FINDS);
}
