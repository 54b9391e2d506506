import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { cardParts } from "../../render/layout.ts";
import { rowLabel } from "../../render/words.ts";
import type { Row } from "../../session/types.ts";
import type { ReplyAddress } from "../address.ts";
import { AnswerForm } from "./answer_form.tsx";
import { Leftovers } from "./answer_status.tsx";
import { goToTop } from "./focus.ts";
import { Log } from "./log.tsx";
import { NextUp } from "./next_up.tsx";
import { Parts } from "./parts.tsx";
import { Banner, Requests } from "./requests.tsx";
import { SessionHead } from "./session_head.tsx";
import { Turn } from "./turn.tsx";
import { formIds, useHeldRow } from "./use_held_row.ts";
import { useOpenTurn } from "./use_open_turn.ts";
import { findReply, useSession } from "./use_session.ts";
import { useSettings } from "./use_settings.ts";

interface BehindProps {
  shown: Row;
  latest: Row;
  isBehind: boolean;
  catchUp(): void;
}

/** Tells a user who is answering that the session has changed, without moving anything. */
function BehindNotice({ shown, latest, isBehind, catchUp }: BehindProps): VNode {
  const isNewReply = latest.status === "replied" && latest.openCard?.id !== shown.openCard?.id;
  function show(): void {
    catchUp();
    goToTop();
  }
  return (
    <div class="behind" role="status">
      {isBehind && (
        <p>
          {isNewReply
            ? "A newer reply has arrived."
            : `This session has changed: ${rowLabel(latest).label}.`}
          <button type="button" onClick={show}>Show it</button>
        </p>
      )}
    </div>
  );
}

interface Props {
  row: Row;
  /** The whole inbox. */
  rows: Row[];
  chosen: boolean;
  /** The reply to scroll to. */
  reply?: ReplyAddress;
  now: number;
}

/** One conversation, its newest turn first. */
export function Session({ row: latest, rows, chosen, reply, now }: Props): VNode {
  const { shown: row, isBehind, catchUp } = useHeldRow(latest);
  const [logFor, setLogFor] = useState<{ record: string | null } | null>(null);
  const system = useSettings().view?.values.systemMessages === true;
  const { view, failed, loadEarlier } = useSession(latest, { system, reply });
  const resume = row.closed === false ? null : row.resume;
  const { turns, openTurn, isOutOfView } = useOpenTurn(row, view);
  const target = reply && findReply(turns, reply);
  const { openCard } = row;
  const form = openCard
    ? (
      <AnswerForm
        key={openCard.id}
        row={latest}
        id={openCard.id}
        kind="card"
        questions={openCard.card?.questions ?? []}
        action={openCard.card?.action}
      />
    )
    : undefined;
  return (
    <div class="session">
      <BehindNotice shown={row} latest={latest} isBehind={isBehind} catchUp={catchUp} />
      <SessionHead
        row={{ ...latest, title: row.title, isNew: latest.isNew && row === latest }}
        resume={resume}
        chosen={chosen}
      />
      <Banner row={row} />
      <NextUp rows={rows} current={latest} isHidden={row !== latest} />
      <Leftovers row={row} shown={formIds(row)} turns={turns} />
      <Requests row={row} latest={latest} />
      {isOutOfView && (
        <div class="sheet">
          <Parts
            parts={cardParts(openCard!.card, row.emojis)}
            questions={form}
          />
        </div>
      )}
      {failed && !view && <p class="notice">This session could not be loaded. Trying again…</p>}
      {reply && view && !view.more && !target && (
        <p class="notice">That reply is no longer in this conversation. It may have been undone.</p>
      )}
      {view?.notices.map((notice) => <p key={notice} class="notice">{notice}</p>)}
      {view?.turns.length === 0 && <p class="aside">There is no reply to show yet.</p>}
      {turns.map((turn, index) => (
        <Fragment key={turn.id}>
          {index === 1 && (
            <p class="label earlier">
              {turns[0]!.id === view?.turns.at(-1)?.id ? "Earlier" : "Other turns"}, newest first
            </p>
          )}
          <Turn
            turn={turn}
            row={row}
            form={turn === openTurn ? form : undefined}
            isTarget={turn === target}
            now={now}
            openLog={() => setLogFor({ record: turn.record })}
          />
        </Fragment>
      ))}
      {view?.more && (
        <button
          type="button"
          class="more"
          onClick={loadEarlier}
        >
          Show earlier turns
        </button>
      )}
      {logFor && (
        <Log
          row={row}
          current={logFor.record}
          onClose={() => setLogFor(null)}
        />
      )}
    </div>
  );
}
