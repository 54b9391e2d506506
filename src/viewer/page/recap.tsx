// What happened while the user was away: each card's TLDR, by project and session.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted, tornNotice } from "../../base/words.ts";
import { oneLine, plainLine } from "../../card/plain.ts";
import { agentName, projectName, rowLabel } from "../../render/words.ts";
import type { Recap, RecapSession } from "../../session/recap_types.ts";
import type { Row } from "../../session/types.ts";
import { hashOf } from "../address.ts";
import { get } from "./api.ts";
import { toneOf } from "./inbox_row.tsx";
import { Text } from "./markdown.tsx";
import { ClockTime } from "./time.tsx";

/** How long to wait for more typing before searching. */
const TYPING_MS = 250;
const MAX_SEARCH = 500;

const PERIODS = [[1, "Last 24 hours"], [7, "Last 7 days"], [0, "Any time"]] as const;

/** What the recap shows. `days` is 0 for any time, and `null` until the user picks a period. */
interface Query {
  search: string;
  days: number | null;
}

/** The query that the recap opens with. */
export const FIRST_QUERY: Query = { search: "", days: null };

function StillOpen({ row }: { row: Row }): VNode {
  const details = row.status === "replied"
    ? row.questions.map(({ number, text }) => `${number}. ${plainLine(text)}`)
    : [row.summary];
  return (
    <a class="still-open" data-tone={toneOf(row)} href={hashOf(row)}>
      <strong>Still open: {rowLabel(row).label}{row.closed && " (its window is closed)"}</strong>
      {details.map((text) => <Text key={text} text={text} />)}
    </a>
  );
}

function SessionRecap({ session, rows }: { session: RecapSession; rows: Row[] }): VNode {
  // The inbox is live and the recap is not, so the inbox says what is still open.
  const live = rows.find((row) => hashOf(row) === hashOf(session));
  const open = live ? (live.needsYou || live.unanswered) && live : session.open;
  return (
    <div>
      <h3>
        <Text text={session.title} /> <span class="aside">{agentName(session)}</span>
      </h3>
      <ol>
        {session.entries.map((entry) => (
          <li key={entry.id}>
            <a href={hashOf(session, entry)}>
              <ClockTime ts={entry.ts} />
              <span>
                <Text text={entry.tldr || "A reply without a card"} />
                {entry.excerpt && <Text class="aside excerpt" text={entry.excerpt} />}
              </span>
            </a>
          </li>
        ))}
      </ol>
      {open && <StillOpen row={open} />}
    </div>
  );
}

function statusText({ projects, outputOff, omitted }: Recap, search: string): string {
  if (outputOff) return "There is nothing to show, because Settings says to keep no text.";
  const count =
    projects.flatMap(({ sessions }) => sessions.flatMap(({ entries }) => entries)).length;
  if (!count) {
    return search ? "No stored reply has those words." : "No cards were written in this period.";
  }
  const shown = counted(count, search ? "result" : "card");
  return omitted
    ? `The newest ${shown} of ${count + omitted}. Search to find the others.`
    : `${shown}.`;
}

interface Props {
  /** The whole inbox. */
  rows: Row[];
  query: Query;
  setQuery(query: Query): void;
}

/** The recap, with a search field. It reloads only when asked, so that its lines stay in place. */
export function RecapView({ rows, query, setQuery }: Props): VNode {
  const search = query.search.trim();
  const days = query.days ?? (search ? 0 : 1);
  const news = rows.map(({ news }) => news).sort().join();
  const [loaded, setLoaded] = useState<{ recap: Recap; search: string; news: string }>();
  const [hasFailed, setFailed] = useState(false);
  const [reloads, setReloads] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const recap = await get<Recap>("recap", { search, days: String(days) }).catch(() => null);
      if (!isCurrent) return;
      setFailed(!recap);
      setLoaded(recap ? { recap, search, news } : undefined);
    }, loaded ? TYPING_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [search, days, reloads]);

  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current!.focus(), []);
  return (
    <div class="session recap">
      <div class="session-head">
        <a class="back" href="#">All sessions</a>
        <h1 ref={heading} tabIndex={-1}>Recap</h1>
      </div>
      <div class="recap-tools" role="search">
        <input
          class="words"
          type="search"
          dir="auto"
          maxLength={MAX_SEARCH}
          aria-label="Search cards and replies"
          placeholder="Search cards and replies"
          value={query.search}
          onInput={({ currentTarget }) => setQuery({ ...query, search: currentTarget.value })}
        />
        <select
          aria-label="Period"
          value={days}
          onChange={({ currentTarget }) =>
            setQuery({ ...query, days: Number(currentTarget.value) })}
        >
          {PERIODS.map(([value, label]) => <option key={value} value={value}>{label}</option>)}
        </select>
        <p class="aside" role="status">
          {hasFailed
            ? "The recap could not be loaded."
            : loaded && statusText(loaded.recap, loaded.search)}{" "}
          {(hasFailed || loaded && loaded.news !== news) && (
            <button
              type="button"
              class="link"
              onClick={() => setReloads(reloads + 1)}
            >
              {hasFailed ? "Try again" : "Update"}
            </button>
          )}
        </p>
      </div>
      {Boolean(loaded?.recap.torn) && <p class="notice">{tornNotice(loaded!.recap.torn)}</p>}
      {loaded?.recap.projects.toReversed().map(({ cwd, sessions }) => (
        <div key={cwd} class="sheet">
          <h2>
            <Text text={projectName(cwd)} /> <Text class="aside" text={oneLine(cwd ?? "")} />
          </h2>
          {sessions.toReversed().map((session) => (
            <SessionRecap key={hashOf(session)} session={session} rows={rows} />
          ))}
        </div>
      ))}
    </div>
  );
}
