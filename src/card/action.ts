import { dropLeadingEmoji, isNothingWord, unbold } from "./inline.ts";
import { isArchiveAction, LADDER, type RungId } from "./ladder.ts";
import type { Action } from "./types.ts";

/** A standard label found in the section. */
interface ListedLabel {
  id: RungId;
  detail: string;
}

const SPELLINGS: readonly (readonly [string, RungId])[] = [
  ...LADDER.map(({ label, id }) => [label.toLowerCase(), id] as const),
  ["merge to local main", "merge"],
  ["understand, then archive", "understand-archive"],
  ["approve or deny", "answer-questions"],
];

const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+/;
const BETWEEN_LABELS = /^\.?\s*(?:(?:[,;/+&|·→]|->|(?:and|or|then)\b)\s*){0,3}/i;
const DETAIL_SIGN = /^(?:\s*[:：–—]|\s*--+|\s+-|-\s)\s*/;
const BRACKETED = /^\s*(?:\(([^()]*)\)|\[([^[\]]*)\](?!\())/;
const BOLD = /(?<![\w)/])\*\*([^*]+)\*\*/g;
/** Words that show that the text after Wait asks for something. Usually it names the running work. */
const ASKS_MORE = /\b(?:but|except|meanwhile|meantime|please|you (?:must|need|should))\b|[?？؟]/i;
const NONE = /^[_`]*(?:none|n\/a|nothing)[_`]*(?: needed| yet| for now)?(?:$|\s*[-–—:.,;([])/i;

/** The action with a standard label. */
export function standardAction(id: RungId, detail = ""): Action {
  return { id, label: LADDER.find((action) => action.id === id)!.label, detail };
}

/** Whether an action says that a question or a choice is open. */
export function asksReader(action: Action | null): boolean {
  return action?.id === "answer-questions" || action?.id === "make-decision";
}

function undecorated(line: string): string {
  return dropLeadingEmoji(unbold(dropLeadingEmoji(line.replace(BULLET, "")).trim()));
}

function leadingLabel(text: string): { id: RungId; rest: string } | null {
  const bare = dropLeadingEmoji(text).replace(/^[*_`]{1,2}/, "");
  for (const [spelling, id] of SPELLINGS) {
    if (bare.slice(0, spelling.length).toLowerCase() !== spelling) continue;
    const rest = bare.slice(spelling.length).replace(/^[*_`]{1,2}/, "");
    if (/^\w/.test(rest)) continue;
    // An emoji may follow the label too.
    const afterEmoji = dropLeadingEmoji(rest);
    return { id, rest: afterEmoji === rest.trimStart() ? rest : ` ${afterEmoji}` };
  }
  return null;
}

function isAtEnd(rest: string): boolean {
  return /^[.。]?$/.test(rest.trim());
}

/** The labels that make up a line, or `null` when it says something else. */
function readLabels(line: string, room: number = LADDER.length): ListedLabel[] | null {
  const label = room > 0 ? leadingLabel(line) : null;
  if (!label) return null;
  const { id, rest } = label;
  const bracket = BRACKETED.exec(rest);
  const detail = (bracket?.[1] ?? bracket?.[2] ?? "").trim();
  const after = rest.slice(bracket?.[0].length ?? 0);
  if (isAtEnd(after)) return [{ id, detail }];
  const others = readLabels(after.replace(BETWEEN_LABELS, ""), room - 1);
  if (others) return [{ id, detail }, ...others];
  if (!DETAIL_SIGN.test(rest) && !/^\s*[([]/.test(rest)) return null;
  const text = rest.replace(DETAIL_SIGN, "").trim().replace(/(?<!\.)\.$/, "");
  return [{ id, detail: /^\(.*\)$/.test(text) && !bracket ? text.slice(1, -1) : text }];
}

/** Every label in the section. A line without a label continues the detail above it. */
function listLabels(lines: readonly string[]): ListedLabel[] {
  const listed: ListedLabel[] = [];
  for (const line of lines) {
    const labels = readLabels(line);
    const above = listed.at(-1);
    if (labels) listed.push(...labels);
    else if (isNothingWord(line)) continue;
    else if (above) above.detail += (above.detail && " ") + line.replace(DETAIL_SIGN, "");
    else break;
  }
  return listed;
}

function highest(listed: readonly ListedLabel[]): ListedLabel | undefined {
  const waiting = listed.some(({ id }) => id === "wait");
  return LADDER.filter(({ id }) => !(waiting && isArchiveAction(id)))
    .map((action) => listed.find(({ id }) => id === action.id)).find(Boolean);
}

function linesOf(text: string): { written: string[]; plain: string[] } {
  const written = text.split("\n").map(undecorated).filter(Boolean);
  return { written, plain: written.map((line) => dropLeadingEmoji(line.replace(BOLD, "$1"))) };
}

/** Reads the Recommended Action section. `note` is the whole section, if the action omits part of it. */
export function readAction(text: string): { action: Action | null; note: string } {
  const { written, plain } = linesOf(text);
  const listed = listLabels(plain);
  const top = highest(listed);
  if (!top && (written.length === 0 || NONE.test(plain[0]!))) return { action: null, note: text };
  // "Archive — but rotate the key" needs the user, so it becomes a custom action.
  const isQualified = listed.some(({ id, detail }) =>
    isArchiveAction(id) ? detail !== "" : id === "wait" && ASKS_MORE.test(detail)
  );
  if (!top || (isQualified && (isArchiveAction(top.id) || top.id === "wait"))) {
    const label = written.join(BULLET.test(text) ? "; " : " ");
    return { action: { id: "custom", label, detail: "" }, note: "" };
  }
  return { action: standardAction(top.id, top.detail), note: listed.length > 1 ? text : "" };
}
