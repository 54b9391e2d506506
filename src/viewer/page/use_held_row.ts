// Stops the page from changing under a user who is in the middle of an answer.

import { useRef, useState } from "preact/hooks";
import type { Row } from "../../session/types.ts";
import { draftKey, sending, useDrafts } from "./drafts.ts";
import { panelRequests } from "./requests.tsx";

/** The ids of the requests that have a form on a session's page. */
export function formIds(row: Row): string[] {
  return [...panelRequests(row).map(({ id }) => id), ...row.openCard ? [row.openCard.id] : []];
}

interface HeldRow {
  /** The row to draw. */
  shown: Row;
  /** Whether the session has changed since `shown`, and the user should be told. */
  isBehind: boolean;
  /** Switches to the current row. */
  catchUp(): void;
}

/** Keeps showing a session's old requests for as long as the user is answering one of them. */
export function useHeldRow(row: Row): HeldRow {
  const shown = useRef(row);
  const [, setCatchUps] = useState(0);
  const drafts = useDrafts(row);
  const ids = formIds(shown.current);
  const keys = ids.map((id) => draftKey(row, id));
  const isSending = keys.some((key) => sending.has(key));
  const hasDraft = keys.some((key) => drafts.get(key)?.text && !drafts.get(key)!.copied);
  const isTyping = document.hasFocus() && document.activeElement?.matches(".answer textarea");
  const isHeld = ids.join() !== formIds(row).join() && Boolean(isSending || hasDraft || isTyping);
  if (!isHeld) shown.current = row;
  return {
    shown: shown.current,
    isBehind: isHeld && !isSending,
    catchUp(): void {
      shown.current = row;
      setCatchUps((count) => count + 1);
    },
  };
}
