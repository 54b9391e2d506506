// Each row names its parent. `/rewind` deletes nothing: the next prompt takes an earlier row as
// its parent, and the turns in between are left on a dead branch.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import type { TurnBuilder } from "../shared/transcript/turn_builder.ts";

/** The id used for the parent of a session's first row. */
const ROOT = "root";

function parentOf(row: Payload): string | null {
  // Before version 2, `/clear` and `/compact` also began a new chain in the same file.
  const isRoot = row.parentUuid === null && parseInt(textOf(row.version) ?? "") >= 2;
  return isRoot && !row.isCompactSummary ? ROOT : textOf(row.parentUuid);
}

/** Undoes the turns after a prompt's or a command's parent. Call it before reading the row. */
export function followBranch(builder: TurnBuilder, row: Payload): void {
  const { turns } = builder;
  const parent = parentOf(row);
  // A row that is written a second time does not start a branch.
  if (!parent || turns.countAt(textOf(row.uuid) ?? "") !== undefined) return;
  builder.rewindTo(parent);
  turns.mark(parent);
}

/** Marks a row as a point that a rewind can go back to. */
export function markRow(builder: TurnBuilder, row: Payload): void {
  const id = textOf(row.uuid);
  if (id && builder.turns.countAt(id) === undefined) builder.turns.mark(id);
}

/** Marks the point before a message typed in mid-turn, which `/rewind` can also go back to. */
export function markParent(builder: TurnBuilder, row: Payload): void {
  markRow(builder, { uuid: row.parentUuid });
}

/** Goes back to the last row that a compaction kept. Some of the rows that it names are not saved. */
export function followKept(
  builder: TurnBuilder,
  { logicalParentUuid, compactMetadata }: Payload,
): void {
  const { uuids } = objectOf(objectOf(compactMetadata).preservedMessages);
  const kept = [uuids, logicalParentUuid].flat().flatMap((id) => textOf(id) ?? []);
  if (!kept.length) return builder.rewind(0);
  builder.rewindTo(kept.findLast((id) => builder.turns.countAt(id) !== undefined) ?? kept[0]!);
}

/** Goes back to the row that an editor's rewind names. An editor writes this row at once. */
export function followLeaf(builder: TurnBuilder, { leafUuid }: Payload): void {
  builder.rewind(leafUuid === null ? 0 : builder.turns.countAt(textOf(leafUuid) ?? ""));
}
