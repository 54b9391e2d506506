import { blankCodeSpans, hasQuestionMark, isNothingWord, unbold } from "./inline.ts";
import { isProse, type Line, scanLines } from "./lines.ts";
import { inlineOptions, optionText, toOption } from "./options.ts";
import { isSignOff, remarkAfter, saysNothing, withoutWaiting } from "./remarks.ts";
import { readStems, type Stem } from "./stems.ts";
import { isCatchAll, isThrowawayQuestion } from "./throwaways.ts";
import type { Question } from "./types.ts";

/** What the Questions section holds. */
export interface QuestionsRead {
  questions: Question[];
  /** Some question was a throwaway and is left out. */
  dropped: boolean;
  /** The first line of each trailing paragraph that belongs to the reply. */
  strays: ReadonlySet<Line>;
  /** Statements that are in no question and do not go back to the reply. */
  remarks: string[];
}

type Unnumbered = Omit<Question, "number">;

/** A stem's words, before it is known to be a question. */
interface Draft extends Unnumbered {
  stem: Stem;
  /** It has a question mark or options. */
  asks: boolean;
}

const NOTHING_SENTENCE =
  /^[*_(]{0,3}(?:none|n\/a|nothing|not?|no(?: (?:open|further|more|other|outstanding|pending))? questions?|(?:i have|there are) no(?: \w+)? questions|ninguna|nenhuma|aucune|keine|nessuna|нет|なし|无)(?: (?:for|from|right|at|this|the|now|time|moment|point|stage|you|me|yet|today|so|far|here|open|pending|outstanding|needed|required|else|further|to|ask|currently|remaining)){0,6}[*_)]{0,3}(?:[.!。;:,][*_)]{0,3}(?:\s+|$)| ?[–—] ?| - | (?=\()| *\n\s*|$)/i;
const LEAD_IN = /^[^.\n]{0,40}\b(?:questions?|things|decisions?|choices|confirm)\b[^.\n]{0,30}:$/i;
const REQUEST =
  /(?:^|[.,:] )(?:please(?! note)|tell|send|give|share|describe|provide|paste|confirm|choose|pick|say|explain|list|name|decide|approve)\b|\b(?:i(?:'ll| will| still)? need|tell me|send me)\b/i;
const ABOUT_A_QUESTION =
  /\b(?:questions?|option (?:[a-f]|\d)|(?:both|either|each|first|second|last|these|other) (?:options?|choices?)|(?<!\()recommend\w*|(?:your|you|to) (?:answers?|choice)|either (?:way|one|is|works)|whichever|reply with|(?:say|pick|choose|prefer) (?:yes|no)|you (?:pick|choose|decide|approve|confirm)|i(?:'d| would) (?:go|pick|choose)|i lean)\b/i;
const NAMES_A_KEY =
  /(?<=[a-z,] |\d|\()[A-F]\b(?!\/)|(?:^|\. )(?:[B-F] |A (?:is|was|has|would|will|costs|means|keeps|takes) )/;

function toDraft(stem: Stem): Draft {
  const written = unbold(stem.lines.join("\n").trim());
  const inline = stem.options.length === 0 && stem.lines.length === 1 && inlineOptions(written);
  const text = inline ? unbold(inline.stem) : written;
  const options = inline
    ? inline.options
    : stem.options.map(({ key, lines }) => toOption({ key, text: optionText(lines) }));
  return { stem, text, options, asks: options.length > 0 || holdsQuestion(text) };
}

function holdsQuestion(text: string): boolean {
  return hasQuestionMark(text) &&
    scanLines(text).some((line) => isProse(line) && hasQuestionMark(line.clean));
}

function isListed({ stem }: Draft): boolean {
  return stem.form === "numbered" || stem.form === "bulleted";
}

/** Whether it is a question by itself: a stem in the form of the first needs no question mark. */
function isQuestion(draft: Draft, drafts: readonly Draft[]): boolean {
  const { form } = draft.stem;
  if (draft !== drafts[0] && signsOff(draft)) return false;
  return draft.asks || REQUEST.test(draft.text) || form === "numbered" ||
    (form === "bulleted" && drafts[0]!.stem.form !== "numbered");
}

function isAboutAQuestion({ text }: Draft): boolean {
  const prose = withoutWaiting(blankCodeSpans(text));
  return !isThrowawayQuestion(text) && (ABOUT_A_QUESTION.test(prose) || NAMES_A_KEY.test(prose));
}

/** A closing paragraph that belongs to no one question, and asks for nothing of its own. */
function signsOff(draft: Draft): boolean {
  return !draft.asks && !isListed(draft) && isSignOff(draft.text) &&
    !REQUEST.test(withoutWaiting(draft.text).replace(/^please (?:reply|answer)/i, ""));
}

/** Takes off an opening "None.". What follows it is a `remark` unless it asks something. */
function afterNothing(drafts: readonly Draft[]): { drafts: Draft[]; remark: string } | null {
  const [first, ...rest] = drafts;
  if (!first || first.options.length > 0 && !hasQuestionMark(first.text)) return null;
  const nothing = isNothingWord(first.text) ? first.text : NOTHING_SENTENCE.exec(first.text)?.[0];
  if (nothing === undefined) return null;
  const remark = remarkAfter(nothing, first.text);
  // "None. It expires in March. Anything else?" asks nothing once its closer is gone.
  const onlyTells = remark && first.options.length === 0 && !holdsQuestion(remark);
  if (!first.asks || onlyTells) return { drafts: rest, remark };
  const endsSentence = /[.!。\n]/.test(nothing);
  const asking = endsSentence ? { ...first, text: first.text.slice(nothing.length) } : first;
  return { drafts: [asking, ...rest], remark: "" };
}

/** Folds each paragraph that asks nothing into the question that it is written beside. */
function gather(drafts: readonly Draft[]): { questions: Unnumbered[]; remarks: string[] } {
  const questions: Unnumbered[] = [];
  const remarks: string[] = [];
  let leadIn = "";
  drafts.forEach((draft, index) => {
    const { text, options } = draft;
    const above = questions.at(-1);
    const isNote = !isListed(draft) && !holdsQuestion(text);
    if (isNote && !draft.asks && index < drafts.length - 1 && (!above || text.endsWith(":"))) {
      if (LEAD_IN.test(text)) remarks.push(text.replace(/:$/, "…"));
      else leadIn += `${text}\n\n`;
    } else if (above && !leadIn && signsOff(draft) && !/\brecommend/i.test(text)) {
      remarks.push(text);
    } else if (isNote && above && !leadIn && belongsTo(above, draft)) {
      above.text += `\n\n${text}`;
      if (options.length > 0) above.options = options;
    } else {
      questions.push({ text: leadIn + text, options });
      leadIn = "";
    }
  });
  return { questions, remarks };
}

function belongsTo(question: Unnumbered, note: Draft): boolean {
  if (note.stem.form === "bold") return false;
  return note.asks
    ? question.options.length === 0
    : !REQUEST.test(note.text) || isAboutAQuestion(note);
}

function withoutCatchAlls({ text, options }: Unnumbered, index: number): Question {
  return { number: index + 1, text, options: options.filter((option) => !isCatchAll(option.text)) };
}

/**
 * Reads the Questions section. `last` says that it ends the card, so that stray prose may follow
 * it; `expected` that the action calls for an answer, so that even a statement is a question.
 */
export function readQuestions(
  lines: readonly Line[],
  { last, expected }: { last: boolean; expected: boolean },
): QuestionsRead {
  const written = readStems(lines).map(toDraft);
  const rest = afterNothing(written);
  const drafts = rest?.drafts ?? written;
  const opensAsStem = expected || !last || drafts[0]?.stem.form === "bold";
  const asked = drafts.map((draft, index) =>
    rest
      ? draft.asks || draft.stem.form === "numbered"
      : isQuestion(draft, drafts) || (index === 0 && opensAsStem)
  );
  const idle = drafts.map(({ text }, index) => asked[index] && isThrowawayQuestion(text));
  let end = asked.findLastIndex((asks, index) => asks && !idle[index]) + 1;
  if (end > 0) {
    end = last ? end + drafts.slice(end).findLastIndex(isAboutAQuestion) + 1 : drafts.length;
  }
  while (idle[end]) end++;
  const real = drafts.slice(0, end).filter((_, index) => !idle[index]);
  const { questions, remarks } = gather(real);
  const unplaced = last ? [] : drafts.slice(end).map(({ text }) => text);
  return {
    remarks: [rest?.remark ?? "", ...remarks, ...unplaced].filter((text) => !saysNothing(text)),
    questions: questions.filter(({ text, options }) => text || options.length > 0)
      .map(withoutCatchAlls),
    dropped: real.length < end,
    strays: new Set(last ? drafts.slice(end).map(({ stem }) => stem.first) : []),
  };
}
