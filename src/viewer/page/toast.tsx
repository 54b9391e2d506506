import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

const SHOWN_MS = { least: 3000, perCharacter: 60, withUndo: 10_000 };

/** Shows a short message, on screen and to screen readers, with an optional Undo button. */
type Announce = (text: string, undo?: () => void) => void;

const AnnounceContext = createContext<Announce>(() => {});

/** Returns the function that shows a toast. */
export function useAnnounce(): Announce {
  return useContext(AnnounceContext);
}

/** Displays the toasts of the components inside it. */
export function Toasts({ children }: { children: ComponentChildren }): VNode {
  const [toast, setToast] = useState<{ text: string; undo?: () => void } | null>(null);
  const [announce] = useState((): Announce => (text, undo) => setToast({ text, undo }));
  useEffect(() => {
    if (!toast) return undefined;
    const toRead = Math.max(SHOWN_MS.least, toast.text.length * SHOWN_MS.perCharacter);
    const timer = setTimeout(() => setToast(null), toast.undo ? SHOWN_MS.withUndo : toRead);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <AnnounceContext.Provider value={announce}>
      {children}
      <div class="toast" role="status">
        {toast && (
          <p>
            {toast.text}
            {toast.undo && <button type="button" onClick={toast.undo}>Undo</button>}
          </p>
        )}
      </div>
    </AnnounceContext.Provider>
  );
}
