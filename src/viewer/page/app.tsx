import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Row } from "../../session/types.ts";
import { Panes } from "./panes.tsx";
import { SettingsPanel } from "./settings.tsx";
import { Toasts } from "./toast.tsx";
import { useInbox } from "./use_inbox.ts";
import { SettingsContext, useSettingsState } from "./use_settings.ts";

/** The tab's title: how many agents need the user, and where the newest unread change is. */
function titleOf(rows: readonly Row[]): string {
  const waiting = rows.filter(({ needsYou }) => needsYou).length;
  const [newest] = rows.filter(({ isNew }) => isNew).sort((a, b) => b.ts.localeCompare(a.ts));
  // Browsers save titles in their history, so the title holds none of the agent's words.
  const news = newest &&
    `New in ${newest.folder} at ${new Date(newest.ts).toLocaleTimeString()} · `;
  return `${waiting ? `(${waiting}) ` : ""}${news ?? ""}Plain Speak`;
}

/** The whole page. */
export function App(): VNode {
  const { inbox, lost } = useInbox();
  const settings = useSettingsState();
  const title = titleOf(inbox?.rows ?? []);
  // Unlike other effects, a layout effect also runs in a hidden tab.
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  return (
    <Toasts>
      {lost && (
        <p class="lost" role="alert">
          This page is no longer live. Run <code>plain-speak view</code>{" "}
          in a terminal to open it again. Your unsent answers are kept.
        </p>
      )}
      <SettingsContext.Provider value={settings}>
        {inbox && <Panes inbox={inbox} />}
        {settings.isPanelOpen && <SettingsPanel />}
      </SettingsContext.Provider>
    </Toasts>
  );
}
