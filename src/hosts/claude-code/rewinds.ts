// Each row names its parent. `/rewind` deletes nothing: the next prompt takes an earlier row as
// its parent, and the turns in between are left on a dead branch.

import { objectOf, textOf } from "../../base/json.ts";
import type { TurnLog } from "../shared/transcript/log.ts";
import type { Row } from "../shared/transcript/reader.ts";

/** Stands for the parent of a session's first row. */
const ROOT = "root";

function parentOf(row: Row): string | null {
  // Before version 2, `/clear` and `/compact` also began a new chain in the same file.
  const isRoot = row.parentUuid === null && parseInt(textOf(row.version) ?? "") >= 2;
  return isRoot && !row.isCompactSummary ? ROOT : textOf(row.parentUuid);
}

/** Takes back the turns that a prompt or a command leaves behind. Call it before reading the row. */
export function followBranch(log: TurnLog, row: Row): void {
  const { turns } = log;
  const parent = parentOf(row);
  // A row that is written a second time is no branch.
  if (!parent || turns.countAt(textOf(row.uuid) ?? "") !== undefined) return;
  log.rewindTo(parent);
  turns.mark(parent);
}

/** Notes a row that has been read as a point to go back to. */
export function markRow(log: TurnLog, row: Row): void {
  const id = textOf(row.uuid);
  if (id && log.turns.countAt(id) === undefined) log.turns.mark(id);
}

/** Marks the point before a message typed in mid-turn, which `/rewind` can also go back to. */
export function markParent(log: TurnLog, row: Row): void {
  markRow(log, { uuid: row.parentUuid });
}

/** Goes back to the last row that a compaction kept. Some of the rows that it names are not saved. */
export function followKept(log: TurnLog, { logicalParentUuid, compactMetadata }: Row): void {
  const { uuids } = objectOf(objectOf(compactMetadata).preservedMessages);
  const kept = [uuids, logicalParentUuid].flat().flatMap((id) => textOf(id) ?? []);
  if (!kept.length) return log.rewind(0);
  log.rewindTo(kept.findLast((id) => log.turns.countAt(id) !== undefined) ?? kept[0]!);
}

/** Goes back to the row that an editor's rewind names, which it does before the next prompt. */
export function followLeaf(log: TurnLog, { leafUuid }: Row): void {
  log.rewind(leafUuid === null ? 0 : log.turns.countAt(textOf(leafUuid) ?? ""));
}
