import { Fragment, type VNode } from "preact";
import { useState } from "preact/hooks";
import { cardParts } from "../../render/layout.ts";
import type { Row } from "../../session/types.ts";
import { AnswerForm, Leftovers } from "./answer_form.tsx";
import { Banner, heldFor } from "./banner.tsx";
import { Decisions } from "./decisions.tsx";
import { NextUp } from "./next_up.tsx";
import { Parts } from "./parts.tsx";
import { SessionHead } from "./session_head.tsx";
import { Turn } from "./turn.tsx";
import { useOpenTurn } from "./use_open_turn.ts";
import { useSession } from "./use_session.ts";
import { useSettings } from "./use_settings.ts";

const FIRST_TURNS = 3;
const MORE_TURNS = 10;

interface Props {
  row: Row;
  /** The whole inbox. */
  rows: Row[];
  chosen: boolean;
  now: number;
}

/** One conversation, its newest turn first. */
export function Session({ row, rows, chosen, now }: Props): VNode {
  const [count, setCount] = useState(FIRST_TURNS);
  const [decisionsFor, setDecisionsFor] = useState<{ record: string | null } | null>(null);
  const system = useSettings().view?.values.systemMessages === true;
  const { view, failed } = useSession(row, { count, system });
  const resume = row.closed === false ? null : row.resume;
  const { turns, openTurn, isOutOfView } = useOpenTurn(row, view);
  const form = row.open ? <AnswerForm key={row.open.id} row={row} open={row.open} /> : undefined;
  return (
    <div class="session">
      <SessionHead row={row} resume={resume} chosen={chosen} />
      <Banner row={row} turn={view?.turns.at(-1)} />
      <NextUp rows={rows} current={row} />
      <Leftovers row={row} />
      {isOutOfView && (
        <div class="sheet">
          <Parts
            parts={cardParts({ card: row.open!.card, notes: [] }, row.emojis)}
            questions={form}
          />
        </div>
      )}
      {failed && !view && <p class="notice">This session could not be loaded. Trying again…</p>}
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
            inBanner={turn === view?.turns.at(-1) && heldFor(row, turn).length > 0}
            form={turn === openTurn ? form : undefined}
            emojis={row.emojis}
            now={now}
            openDecisions={() => setDecisionsFor({ record: turn.record })}
          />
        </Fragment>
      ))}
      {view?.more && (
        <button
          type="button"
          class="more"
          onClick={() => setCount(count + MORE_TURNS)}
        >
          Show earlier turns
        </button>
      )}
      {decisionsFor && (
        <Decisions
          row={row}
          current={decisionsFor.record}
          onClose={() => setDecisionsFor(null)}
        />
      )}
    </div>
  );
}
