import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Row } from "../../session/types.ts";
import type { Group } from "../../session/status.ts";
import { hashOf } from "../address.ts";
import { InboxRow } from "./inbox_row.tsx";

const PAGE_SIZE = 20;

const TITLES: Readonly<Record<Group, string>> = {
  waiting: "Waiting for you",
  working: "Working",
  done: "Done",
  closed: "Closed",
  scripted: "Run by scripts",
  archived: "Archived",
};

interface Props {
  group: Group;
  rows: Row[];
  /** How many older sessions it has besides. */
  unlisted: number;
  current: Row | undefined;
  now: number;
}

/** One part of the inbox. Those below the live sessions start folded. */
export function InboxGroup({ group, rows, unlisted, current, now }: Props): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [open, setOpen] = useState(group === "waiting" || group === "working" || group === "done");
  return (
    <details class="group" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {TITLES[group]} <span class="count">{rows.length + unlisted}</span>
      </summary>
      <ul>
        {rows.slice(0, limit).map((row) => (
          <InboxRow
            key={hashOf(row)}
            row={row}
            current={row === current}
            now={now}
          />
        ))}
      </ul>
      {rows.length > limit && (
        <button
          type="button"
          class="more"
          onClick={() => setLimit(limit * 2)}
        >
          Show more ({rows.length - limit} left)
        </button>
      )}
      {rows.length <= limit && unlisted > 0 && (
        <p class="aside">
          For {unlisted} older ones, run <code>plain-speak inbox --all</code>
        </p>
      )}
    </details>
  );
}
