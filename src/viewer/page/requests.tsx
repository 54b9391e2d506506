// What a session waits for, other than a card: dialogs, plans, permissions and stops.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import {
  queueNotice,
  REQUEST_TITLES,
  type RequestPart,
  requestParts,
  requestQuestions,
} from "../../render/request_layout.ts";
import { rowLabel } from "../../render/words.ts";
import type { Request, Row } from "../../session/types.ts";
import { AnswerForm } from "./answer_form.tsx";
import { ApprovalForm } from "./approval_form.tsx";
import { Code, Diff } from "./code.tsx";
import { Fold } from "./fold.tsx";
import { toneOf } from "./inbox_row.tsx";
import { Markdown, Text } from "./markdown.tsx";

function PartBody({ part }: { part: RequestPart }): VNode {
  switch (part.type) {
    case "text":
    case "warning":
      return <Text as="p" class={part.label ? "description" : part.type} text={part.text} />;
    case "code":
      return <Code text={part.text} />;
    case "diff":
      return <Diff lines={part.lines} />;
    case "markdown":
      return (
        <>
          <Markdown text={part.text} />
          <Fold label="Show the plan as plain text">
            <Code text={part.text} />
          </Fold>
        </>
      );
  }
}

interface Props {
  /** The row that is drawn. It lags behind `latest` while the user is answering. */
  row: Row;
  latest: Row;
}

function Form({ latest: row, request, place }: RequestProps): VNode | null {
  const { id, kind, hasContent } = request;
  if (!hasContent) return null;
  if (kind === "permission" || kind === "plan") {
    return <ApprovalForm row={row} id={id} kind={kind} place={place} />;
  }
  return <AnswerForm row={row} id={id} kind={kind} questions={requestQuestions(request)} />;
}

interface RequestProps extends Props {
  request: Request;
  /** The ids of this request and of those above it. */
  place: string;
}

function RequestView(props: RequestProps): VNode {
  const { row, request } = props;
  const parts = useMemo(() => requestParts(request), [request.id, request.detail]);
  const title = request.kind === "stopped" ? rowLabel(row).label : REQUEST_TITLES[request.kind];
  return (
    <div class="sheet request" data-kind={request.kind} data-tone={toneOf(row)}>
      <h2>{title}</h2>
      {parts.length > 0 && (
        <div class="request-parts">
          {parts.map((part, index) => (
            <div key={index}>
              {part.label && <p class="label">{part.label}</p>}
              <PartBody part={part} />
            </div>
          ))}
        </div>
      )}
      <Form {...props} />
    </div>
  );
}

/** The requests that get a panel of their own. A card is shown with its turn instead. */
export function panelRequests({ request, queued, off }: Row): Request[] {
  return [...request ? [request] : [], ...queued]
    .filter(({ kind }) => kind !== "card" && !(off && kind === "stopped"));
}

/** The request that the agent's window shows, followed by the queued requests. */
export function Requests({ row, latest }: Props): VNode {
  const requests = panelRequests(row);
  const views = requests.map((request, index) => {
    const place = requests.slice(0, index + 1).map(({ id }) => id).join();
    return (
      <RequestView key={request.id} row={row} latest={latest} request={request} place={place} />
    );
  });
  const notice = queueNotice(row);
  if (notice) views.splice(row.request ? 1 : 0, 0, <p key="queue" class="queue">{notice}</p>);
  return <>{views}</>;
}

/** Says what a session is doing when there is nothing to answer. */
export function Banner({ row }: { row: Row }): VNode | null {
  if (panelRequests(row).length || row.status === "replied" && row.openCard && !row.stalled) {
    return null;
  }
  return (
    <p class="banner" data-tone={toneOf(row)} role="status">
      <strong>{rowLabel(row).label}.</strong> <Text text={row.summary} />
    </p>
  );
}
