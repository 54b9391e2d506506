import type { RefObject, VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { oneLine } from "../../card/plain.ts";
import { agentName } from "../../render/words.ts";
import type { Row } from "../../session/types.ts";
import { useCopy } from "./copy.tsx";
import { Text } from "./markdown.tsx";
import { post } from "./api.ts";
import { useAnnounce } from "./toast.tsx";

/** Clears a session's New mark whenever `element` is visible. */
function useLooked(row: Row, element: RefObject<HTMLElement | null>): void {
  const { host, session, news, isNew } = row;
  useEffect(() => {
    if (!isNew) return;
    function look(): void {
      if (document.hidden || !element.current?.checkVisibility()) return;
      post("looked", { host, session, news }).catch(() => {});
    }
    // On a narrow screen the session has no size until it is chosen.
    const shown = new ResizeObserver(look);
    shown.observe(element.current!);
    document.addEventListener("visibilitychange", look);
    return () => {
      shown.disconnect();
      document.removeEventListener("visibilitychange", look);
    };
  }, [host, session, news, isNew]);
}

/** Archives a session and offers Undo, or restores an archived session. */
function ArchiveButton({ row }: { row: Row }): VNode {
  const announce = useAnnounce();
  const { host, session, title, archived } = row;
  const send = (news: string | null, done: () => void): Promise<void> =>
    post("archive", { host, session, news }).then(done, (error) => announce(error.message));
  const unarchive = (): Promise<void> => send(null, () => announce(`Back in the inbox: ${title}`));
  const archive = (): Promise<void> =>
    send(row.news, () => announce(`Archived: ${title}`, unarchive));
  function onClick({ detail: clicks }: MouseEvent): void {
    // The second click of a double click would undo the first.
    if (clicks < 2) (archived ? unarchive : archive)();
  }
  return (
    <button type="button" onClick={onClick}>
      {archived ? "Unarchive" : "Archive"}
    </button>
  );
}

/** Brings a session's terminal to the front, and shows what came of that. */
function GoButton({ row: { host, session } }: { row: Row }): VNode {
  const announce = useAnnounce();
  const show = ({ message }: { message: string }): void => announce(message);
  const go = (): Promise<void> =>
    post<{ message: string }>("go", { host, session }).then(show, show);
  return <button type="button" onClick={go}>Go to window</button>;
}

interface SessionHeadProps {
  row: Row;
  resume: string | null;
  /** Whether the user chose this session. If so, its title takes the focus. */
  chosen: boolean;
}

/** A session's title, folder and buttons. */
export function SessionHead({ row, resume, chosen }: SessionHeadProps): VNode {
  const title = useRef<HTMLHeadingElement>(null);
  const copy = useCopy();
  const facts = [agentName(row), oneLine(row.cwd ?? ""), row.closed && "Closed"];
  useLooked(row, title);
  useLayoutEffect(() => {
    if (chosen) title.current!.focus();
  }, [chosen]);
  return (
    <div class="session-head">
      <a class="back" href="#">All sessions</a>
      <div class="titles">
        <h1 ref={title} tabIndex={-1}>
          <Text text={row.title} />
        </h1>
        <p class="aside">
          {facts.filter(Boolean).join(" · ")}
        </p>
      </div>
      {resume && (
        <button
          type="button"
          title={resume}
          onClick={() => copy("resume command", { text: resume })}
        >
          Copy resume command
        </button>
      )}
      {row.live && !row.scripted && <GoButton row={row} />}
      <ArchiveButton row={row} />
    </div>
  );
}
