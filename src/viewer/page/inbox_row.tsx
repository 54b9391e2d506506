import type { VNode } from "preact";
import { plainLine } from "../../card/plain.ts";
import { agentName, ago, projectName, rowLabel } from "../../render/words.ts";
import type { Row } from "../../session/types.ts";
import { type Group, groupOf, isAtDialog, isBusy } from "../../session/status.ts";
import { Text } from "./markdown.tsx";
import { hashOf } from "./route.ts";

/** The colour that a session's state is drawn in. */
export function toneOf(row: Row): Group | "held" {
  return isAtDialog(row.status) || row.status === "error" || row.action?.id === "unblock"
    ? "held"
    : groupOf(row);
}

interface Props {
  row: Row;
  current: boolean;
  emojis: boolean;
  now: number;
}

/** One session in the inbox: who, what it needs, and why. */
export function InboxRow({ row, current, emojis, now }: Props): VNode {
  const { emoji, label } = rowLabel(row);
  const [question, ...others] = row.questions;
  return (
    <li>
      <a class="entry" href={hashOf(row)} aria-current={current || undefined}>
        <span class="who">
          <Text as="strong" text={projectName(row.cwd)} /> <span>{agentName(row)}</span>{" "}
          <time dateTime={row.ts}>{ago(row.ts, now)}</time>
        </span>
        {!isBusy(row.status) && (
          <>
            <span class="needs" data-tone={toneOf(row)}>
              {emojis && emoji && <span aria-hidden="true">{emoji}</span>}
              {label}
            </span>
            <Text class="summary" text={row.summary} />
          </>
        )}
        {question && (
          <span class="asks">
            <Text text={plainLine(question.text)} />
            {others.length > 0 && <span class="count">+{others.length} more</span>}
          </span>
        )}
      </a>
    </li>
  );
}
