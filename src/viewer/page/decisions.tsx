import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { tornNotice } from "../../base/words.ts";
import { ago } from "../../render/words.ts";
import type { Decision } from "../../turn/records.ts";
import type { Row } from "../../session/types.ts";
import { get } from "./api.ts";
import { describe } from "./decision_words.ts";
import { Modal } from "./modal.tsx";

interface Listed {
  decisions: Decision[];
  torn: number;
}

function DecisionRow({ decision, current }: { decision: Decision; current: boolean }): VNode {
  const { title, why, notes } = describe(decision);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current!.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <li ref={row} aria-current={current || undefined}>
      <p class="line">
        <strong>{title}</strong>
        {current && <span class="tag">This reply</span>}
        <time dateTime={decision.ts}>{ago(decision.ts, Date.now())}</time>
      </p>
      <p>{why}</p>
      {notes.length > 0 && <p class="aside">{notes.join(" · ")}</p>}
    </li>
  );
}

interface Props {
  row: Row;
  /** The id of the decision behind the reply that the list was opened from. */
  current: string | null;
  onClose(): void;
}

/** What Plain Speak did with each of a session's replies, in a dialog. */
export function Decisions(
  { row: { host, session, ts, status }, current, onClose }: Props,
): VNode {
  const [listed, setListed] = useState<Listed | "failed" | null>(null);
  useEffect(() => {
    get<Listed>("decisions", { host, session }).then(setListed, () => setListed("failed"));
  }, [host, session, ts, status]);
  return (
    <Modal
      title="Decisions"
      about="What Plain Speak did with each reply in this session, newest first."
      onClose={onClose}
    >
      <div class="decisions" tabIndex={0} role="group" aria-label="List of decisions">
        {listed === "failed" && <p class="notice">The decisions could not be read.</p>}
        {listed && listed !== "failed" && (
          <>
            {listed.torn > 0 && <p class="notice">{tornNotice(listed.torn)}</p>}
            {!listed.decisions.length && <p class="notice">None is logged for this session.</p>}
            <ol>
              {listed.decisions.map((decision) => (
                <DecisionRow
                  key={decision.id}
                  decision={decision}
                  current={decision.id === current}
                />
              ))}
            </ol>
          </>
        )}
      </div>
    </Modal>
  );
}
