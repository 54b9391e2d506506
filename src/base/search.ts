// Plain-text search that ignores letter case, and how an accented letter is encoded.

/** Letters that regular expressions do not treat as the same in another case. */
const SAME_LETTERS = [["ß", "ss"], ["i", "İ", "ı", "i\u0307"]];

/** A search for texts that contain all of some words. */
export interface Search {
  /** One pattern for each word. */
  patterns: RegExp[];
  /** A quick test of unparsed JSON. It passes whenever the strings inside contain all the words. */
  mayMatchJson(json: string): boolean;
}

function patternFor(word: string): RegExp {
  const letters = word.normalize().toLowerCase().match(/ss|i\u0307|./gsu)!.map((letter) => {
    const forms = SAME_LETTERS.find((group) => group.includes(letter)) ??
      [letter, letter.normalize("NFD")];
    return `(?:${[...new Set(forms)].map((form) => RegExp.escape(form)).join("|")})`;
  });
  return new RegExp(letters.join(""), "iu");
}

/** Prepares a search for the words in a text, or returns `null` if it has none. */
export function searchFor(text: string): Search | null {
  const words = text.match(/\S+/g);
  if (!words) return null;
  const inJson = words.map((word) => patternFor(JSON.stringify(word).slice(1, -1)));
  return {
    patterns: words.map(patternFor),
    mayMatchJson: (json) => inJson.every((pattern) => pattern.test(json)) || json.includes("\\u"),
  };
}
