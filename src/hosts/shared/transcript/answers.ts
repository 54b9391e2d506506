// Reads what the user did at a question or a plan. A host's structured result is used where it has
// one. Otherwise the answer is parsed from the text that the host sent to the model.

import { objectOf, objectsOf, textOf } from "../../../base/json.ts";
import type { Asked } from "../../../transcript/model.ts";
import { decoded } from "./fields.ts";

/** A tool's result. */
export interface ToolResult {
  /** The text that the model got. */
  result: string;
  failed: boolean;
  /** The host's structured form of the result, such as `{answers, annotations}`. */
  data?: unknown;
  /** What the user typed while approving the call. */
  note?: string;
}

const APPROVED = /^(User (has )?approved|Plan approved|Exited plan mode)/;
const UNREVIEWED = "this plan was auto-approved";
const REFUSED = new RegExp(
  "^(The user (doesn't want|dismissed|did not answer)|User (rejected|requested|declined|dismissed)" +
    "|Plan (rejected|not approved)|The agent proposed a plan that was rejected" +
    "|The user rejected permission|\\[Operation Cancelled\\] Reason: User)",
);
/** What hosts put before and after the user's own words in a refusal. */
const BEFORE_WORDS = /(?:the user said|User feedback|following feedback|\. Feedback):\s*/;
const AFTER_WORDS = /\n\n(?:The plan is stored at|Please update the plan|Note: The user's next)/;

/** What hosts record in place of an answer when no option was picked. */
const NO_PICK = ["Unanswered", "(notes only)", "(no option selected)"];
/** Codex lists a note among the picks, with this prefix. */
const CODEX_NOTE = "user_note: ";
/** How Claude Code's and OpenCode's sentence continues after the last answer. */
const AFTER_ANSWERS = /(, |\. (You can now continue|Read the answers carefully)[^"]*)$/;

/** The user's own words in a refused call's result, or `""`. */
export function refusalWords(result: string): string {
  const prefix = REFUSED.test(result) && BEFORE_WORDS.exec(result);
  const words = prefix ? result.slice(prefix.index + prefix[0].length).split(AFTER_WORDS)[0]! : "";
  // Claude Code puts its own instruction here when the user picks "Chat about this".
  return words.startsWith("The user wants to clarify") ? "" : words.trim();
}

/** One question's answer: a text or a list of texts, and the user's note. */
interface Answer {
  value: unknown;
  note?: unknown;
}

/** The answers in a structured result, which are keyed by question, id or position. */
function structuredAnswers(data: unknown, questions: readonly Asked[]): Answer[] | null {
  const fields = objectOf(data);
  const { answers, annotations } = fields;
  if (!answers || typeof answers !== "object") {
    const responses = "user_response" in fields ? [fields] : objectsOf(fields.responses);
    return responses.length ? responses.map(({ user_response: value }) => ({ value })) : null;
  }
  const keyed = new Map<unknown, unknown>(Object.entries(answers));
  const pairs = objectsOf(answers).filter(({ question }) => question);
  for (const { question, answer } of pairs) keyed.set(question, answer);
  return questions.map(({ id, text }, position) => {
    const value = keyed.get(text) ?? keyed.get(id) ??
      (pairs.length ? undefined : keyed.get(String(position)));
    const note = objectOf(objectOf(annotations)[text]).notes;
    return { value: objectOf(value).answers ?? value, note };
  });
}

/** The text after each prefix, up to the next prefix that is present. */
function afterPrefixes(text: string, prefixes: readonly string[]): (string | undefined)[] {
  let from = 0;
  const starts = prefixes.map((prefix) => {
    const start = text.indexOf(prefix, from);
    if (start >= 0) from = start + prefix.length;
    return start;
  });
  return starts.map((start, at) => {
    const end = starts.find((other) => other > start);
    return start < 0 ? undefined : text.slice(start + prefixes[at]!.length, end);
  });
}

/** Parses `"ANSWER" selected preview: … notes: NOTE`. */
function quotedAnswer(text = ""): Answer {
  const [answer = "", note] = text.replace(AFTER_ANSWERS, "").split(/ (?:user )?notes: /);
  return { value: answer.split(" selected preview:")[0]!.replace(/^"|"$/g, ""), note };
}

/** The answers in the text that the model got, or `null` if it has none. */
function answersInText(result: string, questions: readonly Asked[]): Answer[] | null {
  const quoted = afterPrefixes(result, questions.map(({ text }) => `"${text}"=`));
  if (quoted.some(Boolean)) return quoted.map(quotedAnswer);
  if (!/^User (has provided|responded|selected)/.test(result)) return null;
  const labels = questions.map(({ id }, at) => `\n${id ?? `Question ${at + 1}`}: `);
  const labelled = afterPrefixes(result.replace(/^\*\*(.+?)\*\*: /gm, "$1: "), labels);
  const values = labelled.some(Boolean) ? labelled : [result.slice(result.indexOf(":") + 1)];
  return values.map((value) => ({ value }));
}

/**
 * The options in a text that joins picks with commas. Claude Code quotes a label that has a comma.
 * Only a multiple choice can have own words after its picks, so "Yes, but later" picks nothing.
 */
function picksIn(text: string, { options, multiple }: Asked): string[] {
  const forms = options.flatMap(({ label, id = label }) =>
    [label, id, JSON.stringify(label)].map((form) => ({ form: `${form}, `, label }))
  ).sort((a, b) => b.form.length - a.form.length);
  const picks: string[] = [];
  for (let rest = `${text}, `; rest;) {
    const found = forms.find(({ form }) => rest.startsWith(form));
    if (!found) return multiple ? picks : [];
    picks.push(found.label);
    rest = rest.slice(found.form.length);
  }
  return picks;
}

function withAnswer(question: Asked, { value, note }: Answer = { value: null }): Asked {
  const texts = [value].flat().flatMap((item) => textOf(item)?.trim() || []);
  const notes = texts.filter((text) => text.startsWith(CODEX_NOTE));
  const given = texts.filter((text) => !notes.includes(text) && !NO_PICK.includes(text))
    .map((text) => question.options.find(({ id }) => id === text)?.label ?? text);
  const picked = Array.isArray(value)
    ? given.filter((text) => question.options.some(({ label }) => label === text))
    : picksIn(given.join(", "), question);
  const words = [given.join(", "), ...notes.map((text) => text.slice(CODEX_NOTE.length)), note]
    .filter(textOf).join("\n");
  return { ...question, outcome: words ? "answered" : "declined", words, picked };
}

function approvedPlan(plan: Asked, { result, data, note }: ToolResult): Asked {
  // The user may have edited the plan before approving it.
  const text = textOf(objectOf(data).plan) ?? /\n## Approved Plan.*\n([^]+)/.exec(result)?.[1];
  const words = [/Selected approach: (.+)/.exec(result)?.[1], note].filter(Boolean).join("\n");
  return { ...plan, text: text ?? plan.text, outcome: "approved", words };
}

/** A call's questions or plan, with what the user did. A result of unknown form is kept whole. */
export function withResult(asked: readonly Asked[], outcome: ToolResult): Asked[] {
  const { result, data } = outcome;
  const last = asked.at(-1)!;
  const endWith = (outcome: Asked["outcome"], words: string): Asked[] =>
    asked.map((item) => ({ ...item, outcome, words: item === last ? words : "" }));
  if (REFUSED.test(result)) return endWith("declined", refusalWords(result));
  if (last.kind === "question") {
    const answers = structuredAnswers(data, asked) ?? structuredAnswers(decoded(result), asked) ??
      answersInText(result, asked);
    if (answers) return asked.map((question, at) => withAnswer(question, answers[at]));
  } else if (APPROVED.test(result) && !result.includes(UNREVIEWED)) {
    return [approvedPlan(last, outcome)];
  }
  return endWith("other", result);
}
