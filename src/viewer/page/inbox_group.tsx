import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Entry } from "../../session/types.ts";
import type { Group } from "../../session/status.ts";
import { EntryRow } from "./entry_row.tsx";
import { hashOf } from "./route.ts";

const PAGE_SIZE = 20;

const TITLES: Readonly<Record<Group, string>> = {
  waiting: "Waiting for you",
  replied: "Your turn",
  finished: "Finished, worth a read",
  archived: "Ready to archive",
  working: "Working",
};

interface Props {
  group: Group;
  entries: Entry[];
  current: Entry | undefined;
  emojis: boolean | null;
  now: number;
}

/** One part of the inbox. What can be closed unread starts folded. */
export function InboxGroup({ group, entries, current, emojis, now }: Props): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [open, setOpen] = useState(group !== "archived");
  return (
    <details class="group" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {TITLES[group]} <span class="count">{entries.length}</span>
      </summary>
      <ul>
        {entries.slice(0, limit).map((entry) => (
          <EntryRow
            key={hashOf(entry)}
            entry={entry}
            current={entry === current}
            emojis={emojis ?? entry.emojis}
            now={now}
          />
        ))}
      </ul>
      {entries.length > limit && (
        <button
          type="button"
          class="more"
          onClick={() => setLimit(limit * 2)}
        >
          Show more ({entries.length - limit} left)
        </button>
      )}
    </details>
  );
}
