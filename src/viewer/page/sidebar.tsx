import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tornNotice } from "../../base/words.ts";
import { headline, OFF_NOTICE } from "../../render/words.ts";
import { type Group, groupOf } from "../../session/status.ts";
import type { Inbox, Row } from "../../session/types.ts";
import { hashOf, RECAP_HASH } from "../address.ts";
import { InboxRow } from "./inbox_row.tsx";
import { SettingsBar } from "./settings.tsx";

const PAGE_SIZE = 20;

/** The groups, in order. */
const TITLES = {
  waiting: "Waiting for you",
  unanswered: "Left unanswered",
  working: "Working",
  done: "Done",
  closed: "Closed",
  scripted: "Run by scripts",
  archived: "Archived",
} as const satisfies Record<Group | "unanswered", string>;

type Section = keyof typeof TITLES;

const COLLAPSED: readonly Section[] = ["closed", "scripted", "archived"];

interface InboxGroupProps {
  group: Section;
  rows: Row[];
  /** How many older sessions of this group were not sent to the page. */
  unlisted: number;
  current: Row | undefined;
  now: number;
}

/** One group of the inbox. */
function InboxGroup({ group, rows, unlisted, current, now }: InboxGroupProps): VNode {
  const [limit, setLimit] = useState(PAGE_SIZE);
  const [open, setOpen] = useState(!COLLAPSED.includes(group));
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
          For {unlisted} older sessions, run <code>plain-speak inbox --all</code>
        </p>
      )}
    </details>
  );
}

interface SidebarProps {
  inbox: Inbox;
  current: Row | undefined;
  now: number;
}

/** The inbox, most urgent session first. */
export function Sidebar({ inbox, current, now }: SidebarProps): VNode {
  const grouped = Object.groupBy(inbox.rows, (row) => row.unanswered ? "unanswered" : groupOf(row));
  const unlisted: Partial<Record<Section, number>> = inbox.unlisted;
  return (
    <nav class="sidebar" aria-label="Sessions">
      <div class="masthead">
        <p class="brand">
          <img src="icon.svg" alt="" /> Plain Speak{" "}
          {grouped.working && <span class="count">{grouped.working.length} working</span>}
        </p>
        {inbox.off && <p class="notice">{OFF_NOTICE}</p>}
        {inbox.notices.map((notice) => <p key={notice} class="notice">{notice}</p>)}
        <div class="headline">
          <h1 aria-live="polite" tabIndex={-1}>{headline(inbox.rows)}</h1>
          <a href={RECAP_HASH}>Recap and search</a>
        </div>
      </div>
      <div class="groups">
        {inbox.torn > 0 && <p class="notice">{tornNotice(inbox.torn)}</p>}
        {(Object.keys(TITLES) as Section[]).filter((group) => grouped[group]).map((group) => (
          <InboxGroup
            key={group}
            group={group}
            rows={grouped[group]!}
            unlisted={unlisted[group] ?? 0}
            current={current}
            now={now}
          />
        ))}
      </div>
      <SettingsBar />
    </nav>
  );
}
