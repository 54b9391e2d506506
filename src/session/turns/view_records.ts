// Matches stored records to a transcript's turns. The record's card takes precedence. The two share
// no reliable id, and either may be written first.

import { stripControls } from "../../card/controls.ts";
import { processReply } from "../../card/process.ts";
import { judgeTurn } from "../../turn/judge.ts";
import type { OutputRecord } from "../../turn/records.ts";
import { findFinal, textAt } from "../../transcript/final.ts";
import type { Turn } from "../../transcript/model.ts";
import { afterwordBlocks, cardSide, type ViewOptions, viewTurn } from "./view.ts";
import type { Block, TurnView } from "./view_types.ts";

/** The shortest ending that identifies a reply. Different replies can share a shorter one. */
const MIN_ENDING_CHARS = 40;

/** A turn known only from its record. */
export function viewRecord(record: OutputRecord, options: ViewOptions): TurnView {
  const { id, ts, reply, gate, repairReply } = record;
  const blocks: Block[] = reply ? [{ kind: "answer", text: reply, gate }] : [];
  const added = afterwordBlocks(repairReply);
  blocks.push(...added);
  if (options.system && repairReply && added.length === 0) {
    blocks.push({ kind: "system", label: "The agent sent with its card", text: repairReply });
  }
  return { id, ts, prompt: "", end: "completed", blocks, ...cardSide(record, options), record: id };
}

/** Hosts join a message's blocks one way for a hook and another way in the transcript. */
function withoutSpace(text: string | null): string {
  return stripControls(text ?? "").replace(/\s+/g, "");
}

/** What a record and a turn are compared by. */
interface MatchKey {
  id: string;
  time: number;
  reply: string;
  rawCard: string;
}

function turnKey(turn: Turn, options: ViewOptions): MatchKey {
  const result = judgeTurn(turn, options)?.result ??
    processReply(textAt(turn, findFinal(turn).reply) ?? "", options);
  const time = Date.parse(turn.ts ?? "");
  return {
    id: turn.id,
    time,
    reply: withoutSpace(result.reply),
    rawCard: withoutSpace(result.rawCard),
  };
}

function recordKey({ turn, ts, reply, rawCard }: OutputRecord): MatchKey {
  return {
    id: turn,
    time: Date.parse(ts),
    reply: withoutSpace(reply),
    rawCard: withoutSpace(rawCard),
  };
}

function fits(record: MatchKey, turn: MatchKey): boolean {
  if (record.time < turn.time && record.id !== turn.id) return false;
  if (record.reply) {
    // Some hosts give a hook all of a turn's messages, or only the last block of one.
    const [shorter, longer] = [record.reply, turn.reply].sort((a, b) => a.length - b.length);
    if (shorter === longer) return true;
    const minChars = record.id === turn.id ? 1 : MIN_ENDING_CHARS;
    return shorter!.length >= minChars && longer!.endsWith(shorter!);
  }
  return record.rawCard && turn.rawCard ? record.rawCard === turn.rawCard : record.id === turn.id;
}

/** Each turn's record. Matching goes from newest to oldest, so that equal replies pair in order. */
function pair(
  turns: readonly Turn[],
  records: readonly OutputRecord[],
  options: ViewOptions,
): (OutputRecord | undefined)[] {
  // Keys are slow to make, and most of a long session's records are older than all these turns.
  const earliest = turns.reduce((time, { ts }) => Math.min(time, Date.parse(ts ?? "")), Infinity);
  const ids = new Set(turns.map(({ id }) => id));
  let free = records.filter(({ ts, turn }) => !(Date.parse(ts) < earliest) || ids.has(turn))
    .map((record) => ({ record, ...recordKey(record) }));
  return turns.toReversed().map((turn) => {
    const key = turnKey(turn, options);
    const fitting = free.filter((record) => fits(record, key));
    const found = fitting.findLast(({ id }) => id === turn.id) ??
      fitting.findLast(({ rawCard }) => rawCard === key.rawCard) ?? fitting.at(-1);
    free = free.filter((record) => !(fitting.includes(record) && record.id === found?.id));
    return found?.record;
  }).reverse();
}

function withRecord(view: TurnView, record: OutputRecord, options: ViewOptions): TurnView {
  // A repair's card reaches the transcript before it reaches the record.
  const side = record.card || !view.card ? cardSide(record, options) : {};
  const end = view.end === "open" && !record.pending ? "completed" : view.end;
  // Not every host keeps the repair in its transcript.
  const isTold = view.blocks.some(({ kind }) => kind === "afterword");
  const blocks = isTold ? view.blocks : [...view.blocks, ...afterwordBlocks(record.repairReply)];
  return { ...view, ...side, blocks, end, record: record.id };
}

function textOf(block: Block): string {
  return block.kind === "fold" ? "" : withoutSpace(block.text);
}

/** Adds a stored reply that is not in the transcript yet, to its own turn if that has begun. */
function withLatest(views: TurnView[], latest: TurnView): TurnView[] {
  const last = views.at(-1)!;
  const [reply] = latest.blocks.map(textOf);
  // The transcript may hold the reply already, if another hook then made the agent continue.
  if (reply && last.blocks.some((block) => textOf(block) === reply)) return views;
  if (last.end !== "open" || last.record) return [...views, latest];
  const { id, ts, prompt } = last;
  return views.with(-1, { ...latest, id, ts, prompt, blocks: [...last.blocks, ...latest.blocks] });
}

/** The views of a session's last turns, of which there is at least one, with the stored cards. */
export function viewTurns(
  turns: readonly Turn[],
  records: readonly OutputRecord[],
  options: ViewOptions,
): TurnView[] {
  const paired = pair(turns, records, options);
  const views = turns.map((turn, index) => {
    const record = paired[index];
    const view = viewTurn(turn, options);
    return record ? withRecord(view, record, options) : view;
  });
  const latest = records.at(-1);
  const began = Date.parse(turns.at(-1)!.ts ?? "");
  if (!latest?.reply && !latest?.card) return views;
  const isPaired = paired.some((record) => record?.turn === latest.turn);
  const isAhead = !isPaired && Date.parse(latest.ts) >= began;
  // A record that is newer than the last turn may belong to a turn that was undone.
  return isAhead && !turns.at(-1)!.undoneAfter
    ? withLatest(views, viewRecord(latest, options))
    : views;
}
