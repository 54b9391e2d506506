import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnnounce } from "./toast.tsx";

/** Plain text, with an optional HTML version. */
export interface ClipboardContent {
  text: string;
  html?: string;
}

function write({ text, html }: ClipboardContent): Promise<void> {
  if (html === undefined) return navigator.clipboard.writeText(text);
  const blob = (content: string, type: string): Blob => new Blob([content], { type });
  return navigator.clipboard.write([
    new ClipboardItem({
      "text/plain": blob(text, "text/plain"),
      "text/html": blob(html, "text/html"),
    }),
  ]);
}

/** Returns a function that copies text and announces the result. Empty text is not copied. */
export function useCopy(): (what: string, clip: ClipboardContent | null) => Promise<void> {
  const announce = useAnnounce();
  return async (what, clip) => {
    if (!clip?.text.trim()) return announce(`The ${what} is empty, so nothing was copied.`);
    try {
      await write(clip);
      announce(`Copied the ${what}.`);
    } catch {
      announce(
        "The browser refused to copy. Allow the clipboard for this page, or select the text.",
      );
    }
  };
}

interface CopyLineProps {
  text: string;
  /** The noun on the button, as in "Copy command". */
  what: string;
}

/** A line of text with a Copy button. */
export function CopyLine({ text, what }: CopyLineProps): VNode {
  const copy = useCopy();
  return (
    <div class="copy-line">
      <code>{text}</code>
      <button type="button" onClick={() => copy(what, { text })}>Copy {what}</button>
    </div>
  );
}

/** An item of a copy menu. */
export interface CopyChoice {
  label: string;
  /** The noun in the announcement, as in "Copied the table". */
  what: string;
  clip(): ClipboardContent | null;
}

/** A button that opens a menu of ways to copy. Escape, Tab or a press outside closes it. */
export function CopyMenu({ label, choices }: { label: string; choices: CopyChoice[] }): VNode {
  const [open, setOpen] = useState(false);
  const frame = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const copy = useCopy();

  function items(): HTMLElement[] {
    return Array.from(frame.current!.querySelectorAll<HTMLElement>("[role=menuitem]"));
  }

  function close(): void {
    button.current!.focus();
    setOpen(false);
  }

  useLayoutEffect(() => {
    if (!open) return undefined;
    items()[0]!.focus();
    const closeIfOutside = ({ target }: Event): void => {
      if (!frame.current!.contains(target as Node)) setOpen(false);
    };
    document.addEventListener("pointerdown", closeIfOutside);
    return () => document.removeEventListener("pointerdown", closeIfOutside);
  }, [open]);

  function onKeyDown(event: KeyboardEvent): void {
    if (open && (event.key === "Escape" || event.key === "Tab")) return close();
    const at = items().indexOf(document.activeElement as HTMLElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = moves[event.key];
    if (next === undefined || !open && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (open) items().at(next % choices.length)!.focus();
    else setOpen(true);
  }

  return (
    <div class="menu" ref={frame} onKeyDown={onKeyDown}>
      <button
        type="button"
        class="quiet opens"
        ref={button}
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {label}
      </button>
      {open && (
        <div role="menu" aria-label={label}>
          {choices.map((choice) => (
            <button
              key={choice.label}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                copy(choice.what, choice.clip());
                close();
              }}
            >
              {choice.label}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
