// The decisions log of one session, in everyday words.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { tornNotice } from "../../base/words.ts";
import type { Row } from "../../session/types.ts";
import type { LoggedDecision, SessionLog } from "../api.ts";
import { get } from "./api.ts";
import { describe } from "./log_words.ts";
import { Text } from "./markdown.tsx";
import { Modal } from "./modal.tsx";
import { ClockTime } from "./time.tsx";

function LogRow({ entry, isCurrent }: { entry: LoggedDecision; isCurrent: boolean }): VNode {
  const { title, why, notes } = describe(entry);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) row.current!.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li ref={row} aria-current={isCurrent || undefined}>
      <p class="line">
        <strong>{title}</strong>
        {isCurrent && <span class="tag">This reply</span>}
        <ClockTime ts={entry.ts} />
      </p>
      {entry.about && <Text as="p" class="about" text={entry.about} />}
      <p>{why}</p>
      {notes.length > 0 && <p class="aside">{notes.join(" · ")}</p>}
    </li>
  );
}

interface Props {
  row: Row;
  /** The id of the record of the reply that the log was opened from. */
  current: string | null;
  onClose(): void;
}

/** A dialog that lists what Plain Speak did with each of a session's replies and answers. */
export function Log({ row: { host, session, ts, status }, current, onClose }: Props): VNode {
  const [log, setLog] = useState<SessionLog | "failed" | null>(null);
  useEffect(() => {
    get<SessionLog>("decisions", { host, session }).then(setLog, () => setLog("failed"));
  }, [host, session, ts, status]);
  return (
    <Modal
      title="Log"
      about="What Plain Speak did with each reply and answer in this session, newest first."
      onClose={onClose}
    >
      <div class="log" tabIndex={0} role="group" aria-label="Log entries">
        {log === "failed" && (
          <p class="notice">
            The log could not be read. To find out why, run <code>plain-speak doctor</code>
          </p>
        )}
        {log && log !== "failed" && (
          <>
            {log.torn > 0 && <p class="notice">{tornNotice(log.torn)}</p>}
            {!log.decisions.length && <p class="notice">Nothing is logged for this session.</p>}
            <ol>
              {log.decisions.map((entry) => (
                <LogRow key={entry.id} entry={entry} isCurrent={entry.id === current} />
              ))}
            </ol>
          </>
        )}
      </div>
    </Modal>
  );
}
