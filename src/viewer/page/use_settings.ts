import { createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { PanelKey, PanelValue } from "../panel.ts";
import type { SettingsView } from "../settings.ts";
import { post } from "./api.ts";

/** The user's settings, and functions to change them. */
interface PageSettings {
  /** `null` until the server has answered. */
  view: SettingsView | null;
  isPanelOpen: boolean;
  setPanelOpen(isOpen: boolean): void;
  /** Reads the file again, which a command or an editor may have changed. */
  refresh(): void;
  /** Returns an error message, or `null` if the change was saved. */
  set(key: PanelKey, value: PanelValue): Promise<string | null>;
}

/** Provides the result of {@linkcode useSettingsState} to the whole page. */
export const SettingsContext = createContext<PageSettings>(null!);

export function useSettings(): PageSettings {
  return useContext(SettingsContext);
}

/** Loads the settings, and again whenever the user comes back to the page. */
export function useSettingsState(): PageSettings {
  const [view, setView] = useState<SettingsView | null>(null);
  const [isPanelOpen, setPanelOpen] = useState(false);
  // Calls are made in order and only the last result is shown, so quick clicks cannot race.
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
  return { view, isPanelOpen, setPanelOpen, refresh, set };
}
