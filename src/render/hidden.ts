// Makes invisible characters visible in text that the user is asked to approve. Stripping them
// would show a different command from the one that runs.

/** Matches what {@linkcode revealHidden} writes in place of a character. */
export const HIDDEN_MARK = /(⟨U\+[0-9A-F]{4,6}⟩)/;

/** Replaces each hidden character with its code, as in `⟨U+202E⟩`. */
export function revealHidden(text: string, kind: "code" | "prose"): string {
  const source = kind === "prose" ? text.replaceAll("\r\n", "\n") : text;
  // Each `\p{…}` is slow to create, so the patterns are created only for text that needs them.
  if (!/[^\t\n -~]/.test(source)) return source;
  // Controls, format characters, lone surrogates, and anything else that is drawn as nothing.
  const hidden = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;
  // The selector and the joiner that are part of an emoji.
  const partOfEmoji =
    /(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\ufe0f|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})/uy;
  // Spaces, and the joiners and direction marks that some languages need for ordinary writing.
  const ordinaryInProse = /[\p{Zs}\u200c-\u200f]/u;
  return source.replace(hidden, (char, offset) => {
    partOfEmoji.lastIndex = offset;
    if (partOfEmoji.test(source) || kind === "prose" && ordinaryInProse.test(char)) return char;
    return `⟨U+${char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}
