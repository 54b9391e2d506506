import { useEffect, useRef, useState } from "preact/hooks";
import type { TurnView } from "../../session/turns/view_types.ts";
import type { Row, SessionView } from "../../session/types.ts";

/** How long to wait for a new card's turn, which loads a moment after the row does. */
const CATCH_UP_MS = 1500;

interface Arranged {
  /** The open card's turn, and then the others, newest first. */
  turns: TurnView[];
  openTurn: TurnView | undefined;
  /** Whether a card is open whose turn is not among them. */
  isOutOfView: boolean;
}

/** Keeps the open card on top, so that turns which the user did not start never move its form. */
export function useOpenTurn({ openCard }: Row, view: SessionView | null): Arranged {
  const loaded = view?.turns.toReversed() ?? [];
  const held = useRef<TurnView | undefined>(undefined);
  const openTurn = [...loaded, held.current].find((turn) =>
    openCard && turn?.record === openCard.id
  );
  held.current = openTurn;

  const missing = openTurn ? undefined : openCard?.id;
  const [overdue, setOverdue] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(missing), CATCH_UP_MS);
    return () => clearTimeout(timer);
  }, [missing]);

  return {
    turns: openTurn ? [openTurn, ...loaded.filter(({ id }) => id !== openTurn.id)] : loaded,
    openTurn,
    isOutOfView: missing !== undefined && missing === overdue,
  };
}
