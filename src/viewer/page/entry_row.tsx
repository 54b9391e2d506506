import type { VNode } from "preact";
import { plainLine } from "../../card/plain.ts";
import { agentName, ago, entryLabel, projectName } from "../../render/words.ts";
import type { Entry } from "../../session/types.ts";
import { type Group, groupOf, isBusy, isHeld } from "../../session/status.ts";
import { hashOf } from "./route.ts";

/** The colour that a session's state is drawn in. */
export function toneOf(entry: Entry): Group | "held" {
  return isHeld(entry.status) || entry.action?.id === "unblock" ? "held" : groupOf(entry);
}

interface Props {
  entry: Entry;
  current: boolean;
  emojis: boolean;
  now: number;
}

/** One session in the inbox: who, what it needs, and why. */
export function EntryRow({ entry, current, emojis, now }: Props): VNode {
  const { emoji, label } = entryLabel(entry);
  const [question, ...others] = entry.questions;
  return (
    <li>
      <a class="entry" href={hashOf(entry)} aria-current={current || undefined}>
        <span class="who">
          <strong dir="auto">{projectName(entry.cwd)}</strong> <span>{agentName(entry)}</span>{" "}
          <time dateTime={entry.ts}>{ago(entry.ts, now)}</time>
        </span>
        {!isBusy(entry.status) && (
          <>
            <span class="needs" data-tone={toneOf(entry)}>
              {emojis && emoji && <span aria-hidden="true">{emoji}</span>}
              {label}
            </span>
            <span class="summary" dir="auto">{entry.summary}</span>
          </>
        )}
        {question && (
          <span class="asks">
            <span dir="auto">{plainLine(question.text)}</span>
            {others.length > 0 && <span class="count">+{others.length} more</span>}
          </span>
        )}
      </a>
    </li>
  );
}
