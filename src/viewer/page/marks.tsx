// What the reader does to a session without answering it: looking at it, and archiving it.

import type { RefObject, VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Row } from "../../session/types.ts";
import { post } from "./post.ts";
import { useAnnounce } from "./toast.tsx";

/** Takes the "New" mark off a session for as long as an element of it is really in view. */
export function useLooked(row: Row, element: RefObject<HTMLElement | null>): void {
  const { host, session, news, isNew } = row;
  useEffect(() => {
    if (!isNew) return;
    function look(): void {
      if (document.hidden || !element.current?.checkVisibility()) return;
      post("looked", { host, session, news }).catch(() => {});
    }
    // A narrow screen shows the session only once it is chosen, which gives it a size.
    const shown = new ResizeObserver(look);
    shown.observe(element.current!);
    document.addEventListener("visibilitychange", look);
    return () => {
      shown.disconnect();
      document.removeEventListener("visibilitychange", look);
    };
  }, [host, session, news, isNew]);
}

/** Archives a session, with a way back, or puts an archived one back. */
export function ArchiveButton({ row }: { row: Row }): VNode {
  const announce = useAnnounce();
  const { host, session, title, archived } = row;
  const send = (news: string | null, done: () => void): Promise<void> =>
    post("archive", { host, session, news }).then(done, (error) => announce(error.message));
  const putBack = (): Promise<void> => send(null, () => announce(`Put back: ${title}`));
  const archive = (): Promise<void> =>
    send(row.news, () => announce(`Archived: ${title}`, putBack));
  return (
    <button type="button" onClick={archived ? putBack : archive}>
      {archived ? "Put back" : "Archive"}
    </button>
  );
}
