import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Inbox, Row } from "../../session/types.ts";
import { hashOf } from "../address.ts";
import { Session } from "./session.tsx";
import { Sidebar } from "./sidebar.tsx";
import { useNow } from "./use_inbox.ts";

/** The address's fragment, which names the chosen session. */
function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const update = (): void => setHash(location.hash);
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return hash;
}

/** The inbox beside one session. A narrow screen shows one of them at a time. */
export function Panes({ inbox }: { inbox: Inbox }): VNode {
  const hash = useHash();
  const now = useNow();
  const find = (wanted: string): Row | undefined =>
    inbox.rows.find((row) => hashOf(row) === wanted);
  // The list reorders as sessions change. That must not swap the session that is being read.
  const lastShown = useRef("");
  const chosen = find(hash);
  const current = chosen ?? find(lastShown.current) ?? inbox.rows[0]!;
  const wasShown = lastShown.current;
  lastShown.current = hashOf(current);
  useLayoutEffect(() => {
    if (!chosen && wasShown) document.querySelector<HTMLElement>(".entry[aria-current]")?.focus();
  }, [hash]);
  const skip = (): void => document.querySelector<HTMLElement>(".pane h1")!.focus();
  return (
    <main class="panes" data-pane={chosen ? "session" : "inbox"}>
      <button type="button" class="skip" onClick={skip}>Skip to the session</button>
      <Sidebar inbox={inbox} current={current} now={now} />
      <section class="pane" aria-label="Session" key={hashOf(current)}>
        <Session row={current} rows={inbox.rows} chosen={Boolean(chosen)} now={now} />
      </section>
    </main>
  );
}
