// Helpers for the text within a line. Each runs in linear time.

/** Emoji and pictographs, as the body of a character class for a `u` pattern. */
export const EMOJI =
  "\\u2300-\\u23ff\\u2600-\\u27bf\\u2b00-\\u2bff\\u{1f000}-\\u{1faff}\\ufe0f\\u200d";

const LEADING_EMOJI = new RegExp(`^[${EMOJI}\\s]+`, "u");
const NOTHING = /^(?:none|n\/a|nothing|no(?: open| further| more| other)? questions?|[-–—]{1,3})/;
const NOTHING_IN_OTHER_LANGUAGES =
  /^(?:ninguna|nenhuma|aucune|keine|nessuna|нет|なし|无|없음)(?: (?:pregunta|question|fragen))?$/;
const FOR_NOW =
  /^(?: needed| required| yet| (?:for|right) now| at (?:this time|the moment)| from me| to ask)*$/;
const MAX_NOTHING_CHARS = 60;
/** Stars and underscores that markdown would take for emphasis: 2**3, src/*.ts, __init__.py. */
const LITERAL_MARKS = /(?<=[a-z\d)])\*+(?=[a-z\d(])|(?<=\/)\*+(?=[./])|\b__[a-z]+__(?=\.?[a-z(])/gi;

/**
 * Question marks other than `?`: full-width, Arabic, Ethiopic, Armenian, combined and emoji marks.
 * Greek has its own, but is usually typed with a semicolon.
 */
const OTHER_QUESTION_MARK = /[？﹖؟፧՞‽⁇⁈⁉❓❔\u037e]|[ά-ώ]{2};/;
const MAX_ENDING_CHARS = 500;

/** The text without the emoji and blank space that open it. */
export function dropLeadingEmoji(text: string): string {
  return text.replace(LEADING_EMOJI, "");
}

/** Whether a whole text is only "None", "No questions" or the like. */
export function isNothingWord(text: string): boolean {
  if (text.length > MAX_NOTHING_CHARS) return false;
  const words = text.replace(/^[-*+•] |[*_`().!。]/g, "").trim().toLowerCase();
  const nothing = NOTHING.exec(words)?.[0];
  return nothing
    ? FOR_NOW.test(words.slice(nothing.length))
    : NOTHING_IN_OTHER_LANGUAGES.test(words);
}

/** The text without bold that wraps all of it. */
export function unbold(text: string): string {
  const inner = /^\*\*(.+)\*\*$/s.exec(text)?.[1];
  return inner && !inner.includes("**") ? inner.trim() : text;
}

/** The text with each code span turned into spaces, so that offsets still hold. */
export function blankCodeSpans(text: string): string {
  if (!text.includes("`")) return text;
  const runs = [...text.matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run.index]));
  let result = "";
  let open: RegExpExecArray | null = null;
  for (const run of runs) {
    if (!open) {
      const closes = lastOfLength.get(run[0].length)! > run.index;
      if (closes && text[run.index - 1] !== "\\") open = run;
    } else if (run[0] === open[0]) {
      result += text.slice(result.length, open.index) +
        " ".repeat(run.index + run[0].length - open.index);
      open = null;
    }
  }
  return result + text.slice(result.length);
}

/** A line of markdown with a backslash before each mark that is part of a formula or a name. */
export function escapeLiteralMarks(line: string): string {
  if (!/[*_]/.test(line)) return line;
  const prose = blankCodeSpans(line);
  return line.replace(
    LITERAL_MARKS,
    (marks, at: number) => prose[at] === " " ? marks : marks.replace(/[*_]/g, "\\$&"),
  );
}

/** Whether a text asks something: it has a question mark outside code spans and URLs. */
export function hasQuestionMark(text: string): boolean {
  if (!/[?;\u037e-\uffff]/.test(text)) return false;
  const prose = blankCodeSpans(text);
  return /\?(?![\w=&.?/%-])/.test(prose) ||
    (/[^ -~\n]/.test(prose) && OTHER_QUESTION_MARK.test(prose));
}

/** Whether a text's last sentence is a question, in any script. */
export function endsInQuestion(text: string): boolean {
  const ending = blankCodeSpans(text.slice(-MAX_ENDING_CHARS)).trimEnd();
  // Most replies end in plain ASCII, which avoids creating the patterns below.
  if (!/\?|[^ -~]/.test(ending)) return false;
  const questionEnding = new RegExp(
    [
      "[?？﹖؟፧‽⁇⁈⁉❓❔\u037e][!！]*$",
      "[ά-ώ][^.!;]*;$",
      // Armenian marks the word that is asked about, and Spanish marks the start too.
      "[՞¿][^։.!:?]*[։.:]?$",
      // Chinese, Japanese, Korean and Thai can ask with a particle alone.
      "(?:[吗嗎か]|까요|나요|니까)[。.]?$",
      "(?:ไหม|มั้ย|หรือไม่|หรือเปล่า)(?:ครับ|คะ|ค่ะ)?$",
    ].join("|"),
  );
  // Emphasis, quotes, brackets and emoji that may stand after a sentence's last mark.
  const closingDecoration = new RegExp(
    `(?:(?![❓❔])[\\s*_~"'”’»)）」』\\u200e\\u200f${EMOJI}])+$`,
    "u",
  );
  // An aside may follow the question, as in "Shall I? (y/n)".
  const endings = [ending, ending.replace(/\s[*_]*[([][^()[\]]*[)\]][*_.]*$/, "")];
  return endings.some((text) => questionEnding.test(text.replace(closingDecoration, "")));
}
