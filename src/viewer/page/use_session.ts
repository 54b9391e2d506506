import { useEffect, useState } from "preact/hooks";
import type { Row, SessionView } from "../../session/types.ts";
import { get } from "./api.ts";

/** A transcript can grow without the inbox changing, so the open session is polled. */
const POLL_MS = 1500;

/** The last `count` turns of a session, kept up to date. */
export function useSession(
  { host, session, status, ts, summary }: Row,
  { count, system }: { count: number; system: boolean },
): { view: SessionView | null; failed: boolean } {
  const [view, setView] = useState<SessionView | null>(null);
  const [failed, setFailed] = useState(false);
  useEffect(() => {
    const params = { host, session, count: String(count), system: String(system), revision: "" };
    let timer: ReturnType<typeof setTimeout> | undefined;
    let current = true;
    async function load(): Promise<void> {
      try {
        const isPaused = document.hidden && params.revision;
        const update = isPaused
          ? null
          : await get<{ revision: string; view: SessionView }>("session", params);
        if (!current) return;
        if (update) {
          params.revision = update.revision;
          setView(update.view);
        }
        setFailed(false);
      } catch {
        if (!current) return;
        setFailed(true);
      }
      timer = setTimeout(load, POLL_MS);
    }
    load();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [host, session, count, system, status, ts, summary]);
  return { view, failed };
}
