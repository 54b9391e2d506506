import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

const SHOWN_MS = { plain: 3000, withUndo: 10_000 };

/** Says something briefly, on screen and to a screen reader, perhaps with a way to undo it. */
type Announce = (text: string, undo?: () => void) => void;

const AnnounceContext = createContext<Announce>(() => {});

/** Gives the function that announces. */
export function useAnnounce(): Announce {
  return useContext(AnnounceContext);
}

/** Shows what its children announce. */
export function Toasts({ children }: { children: ComponentChildren }): VNode {
  const [toast, setToast] = useState<{ text: string; undo?: () => void } | null>(null);
  const [announce] = useState((): Announce => (text, undo) => setToast({ text, undo }));
  useEffect(() => {
    const timer = setTimeout(() => setToast(null), SHOWN_MS[toast?.undo ? "withUndo" : "plain"]);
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
