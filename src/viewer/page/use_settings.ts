import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { PanelKey, PanelValue } from "../panel.ts";
import type { SettingsView } from "../settings.ts";
import { post } from "./post.ts";

/** The user's settings, and the way to change them. */
interface PageSettings {
  /** `null` until the server has answered. */
  view: SettingsView | null;
  /** Reads the file again, which a command or an editor may have changed. */
  refresh(): void;
  /** Gives why the change was not made, or `null` if it was. */
  set(key: PanelKey, value: PanelValue): Promise<string | null>;
}

/** Holds what {@linkcode useSettingsState} gives, for the whole page. */
export const SettingsContext = createContext<PageSettings>(null!);

/** The user's settings. */
export function useSettings(): PageSettings {
  return useContext(SettingsContext);
}

/** Loads the settings, and again whenever the user comes back to the page. */
export function useSettingsState(): PageSettings {
  const [view, setView] = useState<SettingsView | null>(null);
  // Requests go one at a time, and only the last is shown, so quick clicks end as the user left them.
  const last = useRef<Promise<unknown>>(Promise.resolve());

  function refresh(): void {
    const read = last.current.then(() => post<SettingsView>("settings", {})).catch(() => null);
    last.current = read;
    read.then((fresh) => fresh && last.current === read && setView(fresh));
  }

  function set(key: PanelKey, value: PanelValue): Promise<string | null> {
    const show = (value: PanelValue): void =>
      setView((view) => view && { ...view, values: { ...view.values, [key]: value } });
    const before = view!.values[key];
    show(value);
    const written = last.current.then(() => post<string | null>("set-setting", { key, value }))
      .catch((error: Error) => error.message);
    written.then((refusal) => refusal && show(before));
    last.current = written;
    refresh();
    return written;
  }

  useEffect(() => {
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  return { view, refresh, set };
}
