import { useEffect, useRef, useState } from "preact/hooks";
import type { TurnView } from "../../session/turns/view_types.ts";
import type { Row, SessionView } from "../../session/types.ts";
import type { ReplyAddress } from "../address.ts";
import { get } from "./api.ts";

/** A transcript can grow without the inbox changing, so the open session is polled. */
const POLL_MS = 1500;

const FIRST_TURNS = 3;
const MORE_TURNS = 10;

/** The turn that holds a reply. */
export function findReply(
  turns: TurnView[],
  reply: ReplyAddress | undefined,
): TurnView | undefined {
  return turns.find(({ record }) => record === reply?.id) ??
    turns.find(({ id }) => id === reply?.turn);
}

/** How many more turns to load so that no turn on the page is pushed off by newer turns. */
function pushedOff({ turns }: SessionView, before: TurnView[]): number {
  const [oldest] = before;
  if (!oldest || turns.some(({ id }) => id === oldest.id)) return 0;
  // A turn that was undone is missing too, but then the new view begins earlier.
  if (Date.parse(turns[0]?.ts ?? "") < Date.parse(oldest.ts ?? "")) return 0;
  return Math.max(1, turns.filter(({ id }) => !before.some((turn) => turn.id === id)).length);
}

interface LoadedSession {
  view: SessionView | null;
  failed: boolean;
  loadEarlier(): void;
}

/** The last turns of a session, kept up to date. They reach back as far as `reply`, if given. */
export function useSession(
  { host, session, status, ts, summary }: Row,
  { system, reply }: { system: boolean; reply?: ReplyAddress },
): LoadedSession {
  const [view, setView] = useState<SessionView | null>(null);
  const [failed, setFailed] = useState(false);
  const [earlierLoads, setEarlierLoads] = useState(0);
  const loaded = useRef({ count: FIRST_TURNS, turns: [] as TurnView[] });

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isCurrent = true;
    let revision = "";

    async function load(): Promise<void> {
      const { count, turns } = loaded.current;
      const params = { host, session, count: String(count), system: String(system), revision };
      const update = await get<{ revision: string; view: SessionView }>("session", params);
      if (!update || !isCurrent) return;
      const isReplyMissing = reply && !findReply(update.view.turns, reply);
      const extra = !update.view.more
        ? 0
        : isReplyMissing
        ? 3 * count
        : pushedOff(update.view, turns);
      if (extra) {
        loaded.current.count += extra;
        return await load();
      }
      revision = update.revision;
      loaded.current.turns = update.view.turns;
      setView(update.view);
    }

    async function poll(): Promise<void> {
      const isPaused = document.hidden && revision;
      const hasFailed = !isPaused && await load().then(() => false, () => true);
      if (!isCurrent) return;
      setFailed(hasFailed);
      timer = setTimeout(poll, POLL_MS);
    }

    poll();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [host, session, earlierLoads, system, status, ts, summary, reply?.id]);

  function loadEarlier(): void {
    loaded.current.count += MORE_TURNS;
    setEarlierLoads(earlierLoads + 1);
  }
  return { view, failed, loadEarlier };
}
