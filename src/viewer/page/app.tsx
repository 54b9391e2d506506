import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Panes } from "./panes.tsx";
import { Toasts } from "./toast.tsx";
import { useInbox } from "./use_inbox.ts";
import { SettingsContext, useSettingsState } from "./use_settings.ts";
import { Welcome } from "./welcome.tsx";

/** The whole page. */
export function App(): VNode {
  const { inbox, lost } = useInbox();
  const settings = useSettingsState();
  const waiting = inbox?.rows.filter(({ needsYou }) => needsYou).length;
  // A layout effect runs in a hidden tab too, which is when the count in the title matters.
  useLayoutEffect(() => {
    document.title = waiting ? `(${waiting}) Plain Speak` : "Plain Speak";
  }, [waiting]);
  return (
    <Toasts>
      {lost && (
        <p class="lost" role="alert">
          This page is no longer live. Run <code>plain-speak view</code>{" "}
          for a new one. Answers that you have begun are kept.
        </p>
      )}
      <SettingsContext.Provider value={settings}>
        {inbox && (inbox.rows.length ? <Panes inbox={inbox} /> : <Welcome torn={inbox.torn} />)}
      </SettingsContext.Provider>
    </Toasts>
  );
}
