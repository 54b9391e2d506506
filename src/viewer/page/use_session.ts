import { useEffect, useState } from "preact/hooks";
import type { Row, SessionView } from "../../session/types.ts";

/** A transcript grows without any record changing, so an open session is asked about often. */
const POLL_MS = 1500;

/** Asks the server about one session. Gives `null` when it has nothing new. */
export async function ask<T>(
  path: "session" | "decisions",
  params: Record<string, string>,
): Promise<T | null> {
  const response = await fetch(`${path}?${new URLSearchParams(params)}`);
  if (!response.ok) throw new Error(await response.text());
  return response.status === 204 ? null : await response.json();
}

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
        const rests = document.hidden && params.revision;
        const news = rests
          ? null
          : await ask<{ revision: string; view: SessionView }>("session", params);
        if (!current) return;
        if (news) {
          params.revision = news.revision;
          setView(news.view);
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
