import type { VNode } from "preact";
import { plainLine } from "../../card/plain.ts";
import { agentName, ago, rowLabel } from "../../render/words.ts";
import type { Row } from "../../session/types.ts";
import { type Group, groupOf, isAtDialog, isBusy } from "../../session/status.ts";
import { hashOf } from "../address.ts";
import { CopyLine } from "./copy.tsx";
import { Text } from "./markdown.tsx";

/** The colour that a session's state is drawn in. */
export function toneOf(row: Row): Group | "held" {
  const isStuck = isAtDialog(row.status) || row.status === "error" || row.action?.id === "unblock";
  if (row.unanswered) return "waiting";
  return row.needsYou && isStuck ? "held" : groupOf(row);
}

interface Props {
  row: Row;
  current: boolean;
  now: number;
}

/** One session in the inbox. */
export function InboxRow({ row, current, now }: Props): VNode {
  const { emoji, label } = rowLabel(row);
  const [question, ...others] = row.questions;
  return (
    <li>
      <a
        class="entry"
        href={hashOf(row)}
        data-focus={hashOf(row)}
        aria-current={current || undefined}
      >
        <span class="who">
          <Text as="strong" text={row.title} />{" "}
          <span class="age">
            {row.isNew && <span class="tag">New</span>}{" "}
            <time dateTime={row.ts}>{ago(row.ts, now)}</time>
          </span>
        </span>
        <span class="where">
          {row.folder !== row.title && <Text class="folder" text={row.folder} />}{" "}
          <span>{agentName(row)}</span>{" "}
          {!isBusy(row.status) && (
            <span class="needs" data-tone={toneOf(row)}>
              {row.emojis && emoji && <span aria-hidden="true">{emoji}</span>}
              {label}
            </span>
          )}
        </span>
        {!isBusy(row.status) && <Text class="summary" text={row.summary} />}
        {question && (row.needsYou || row.unanswered) && (
          <span class="asks">
            <Text text={plainLine(question.text)} />
            {others.length > 0 && <span class="count">+{others.length} more</span>}
          </span>
        )}
      </a>
      {row.unanswered && row.resume && <CopyLine text={row.resume} what="command" />}
    </li>
  );
}
