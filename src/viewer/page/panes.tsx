import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Inbox, Row } from "../../session/types.ts";
import type { SessionKey } from "../../store/layout.ts";
import { hashOf, parseHash, RECAP_HASH } from "../address.ts";
import { get } from "./api.ts";
import { FIRST_QUERY, RecapView } from "./recap.tsx";
import { Session } from "./session.tsx";
import { Sidebar } from "./sidebar.tsx";
import { useNow } from "./use_inbox.ts";
import { Welcome } from "./welcome.tsx";

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return hash;
}

/**
 * A session's row, `null` if there is no such session, or `undefined` while it loads. The inbox
 * leaves out old sessions, so their rows are fetched one at a time.
 */
function useRow(inbox: Inbox, key: SessionKey | undefined): Row | null | undefined {
  const hash = key && hashOf(key);
  const listed = inbox.rows.find((row) => hashOf(row) === hash);
  const last = useRef<{ hash?: string; row: Row | null }>({ row: null });
  const [, setLoads] = useState(0);
  useEffect(() => {
    if (!key || listed) return undefined;
    let isCurrent = true;
    get<Row>("row", { host: key.host, session: key.session }).then((row) => {
      if (!isCurrent) return;
      last.current = { hash, row };
      setLoads((count) => count + 1);
    }, () => {});
    return () => isCurrent = false;
  }, [hash, inbox]);
  if (listed) last.current = { hash, row: listed };
  return !key ? null : last.current.hash === hash ? last.current.row : undefined;
}

function NoSuchSession(): VNode {
  return (
    <div class="session">
      <h1 tabIndex={-1}>This session was not found</h1>
      <p>It may have been deleted, or the address may be mistyped.</p>
      <a href="#">Show all sessions</a>
    </div>
  );
}

/** The inbox beside one session or the recap. A narrow screen shows one of them at a time. */
export function Panes({ inbox }: { inbox: Inbox }): VNode {
  const hash = useHash();
  const now = useNow();
  const [query, setQuery] = useState(FIRST_QUERY);
  const isRecap = hash === RECAP_HASH;
  const address = parseHash(hash);

  // With no address, the last session stays on show however the list reorders.
  const lastShown = useRef<Row | null>(null);
  const found = useRow(inbox, hash ? address?.key : lastShown.current ?? inbox.rows[0]);
  const row = found === null && !hash ? inbox.rows[0] : found;
  const wasShown = lastShown.current;
  if (row !== undefined && !isRecap) lastShown.current = row;
  useLayoutEffect(() => {
    if (!hash && wasShown) document.querySelector<HTMLElement>(".entry[aria-current]")?.focus();
  }, [hash]);

  if (!inbox.rows.length && !hash) return <Welcome inbox={inbox} />;
  const skip = (): void => document.querySelector<HTMLElement>(".pane h1")?.focus();
  return (
    <main class="panes" data-pane={hash ? "session" : "inbox"}>
      <button type="button" class="skip" onClick={skip}>Skip to the session</button>
      <Sidebar inbox={inbox} current={row ?? undefined} now={now} />
      <section
        class="pane"
        aria-label={isRecap ? "Recap" : "Session"}
        key={row ? hashOf(row) : hash}
      >
        {isRecap && <RecapView rows={inbox.rows} query={query} setQuery={setQuery} />}
        {row && (
          <Session
            row={row}
            rows={inbox.rows}
            chosen={Boolean(hash)}
            reply={address?.reply}
            now={now}
          />
        )}
        {row === null && !isRecap && <NoSuchSession />}
      </section>
    </main>
  );
}
