import type { VNode } from "preact";
import { tornNotice } from "../../base/words.ts";
import { headline, OFF_NOTICE } from "../../render/words.ts";
import type { Inbox, Row } from "../../session/types.ts";
import { type Group, groupOf, GROUPS } from "../../session/status.ts";
import { InboxGroup } from "./inbox_group.tsx";
import { Switches } from "./switches.tsx";

interface Props {
  inbox: Inbox;
  current: Row | undefined;
  now: number;
}

/** The inbox: who needs the reader, most pressing first. */
export function Sidebar({ inbox, current, now }: Props): VNode {
  const grouped = Object.groupBy(inbox.rows, groupOf);
  const unlisted: Partial<Record<Group, number>> = inbox.unlisted;
  return (
    <nav class="sidebar" aria-label="Sessions">
      <div class="masthead">
        <p class="brand">
          <img src="icon.svg" alt="" /> Plain Speak{" "}
          {grouped.working && <span class="count">{grouped.working.length} working</span>}
        </p>
        {inbox.off && <p class="notice">{OFF_NOTICE}</p>}
        <h1 aria-live="polite">{headline(inbox.rows)}</h1>
      </div>
      <div class="groups">
        {inbox.torn > 0 && <p class="notice">{tornNotice(inbox.torn)}</p>}
        {GROUPS.filter((group) => grouped[group]).map((group) => (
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
      <Switches />
    </nav>
  );
}
