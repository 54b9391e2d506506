import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { oneLine } from "../../card/plain.ts";
import { agentName } from "../../render/words.ts";
import type { Row } from "../../session/types.ts";
import { useCopy } from "./clipboard.ts";
import { Text } from "./markdown.tsx";
import { ArchiveButton, useLooked } from "./marks.tsx";

interface Props {
  row: Row;
  resume: string | null;
  /** Whether the reader opened the session, so that the keyboard should follow. */
  chosen: boolean;
}

/** Which session this is, and how to get back into it. */
export function SessionHead({ row, resume, chosen }: Props): VNode {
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
      <ArchiveButton row={row} />
    </div>
  );
}
