import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Row } from "../../session/types.ts";
import { hashOf } from "../address.ts";
import { Text } from "./markdown.tsx";

function isTyping({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const fields = "textarea, select, dialog, input:not([type=checkbox])";
  return ctrlKey || metaKey || altKey || (target as Element).closest(fields) !== null;
}

/** Binds N to the next session that needs the user. Shows a link once this session does not. */
export function NextUp(
  { rows, current, isHidden }: { rows: Row[]; current: Row; isHidden: boolean },
): VNode | null {
  const waiting = rows.filter(({ needsYou }) => needsYou);
  const next = waiting[(waiting.indexOf(current) + 1) % waiting.length];
  const hash = next && hashOf(next);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // On a keyboard without Latin letters, use the key in the same position.
      const isN = /^[a-z]$/i.test(event.key) ? /n/i.test(event.key) : event.code === "KeyN";
      if (isN && hash && !isTyping(event)) location.hash = hash;
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [hash]);
  if (!next || current.needsYou || isHidden) return null;
  return (
    <a class="next-up" href={hash} aria-keyshortcuts="N">
      <span class="label">Next</span> <Text text={next.title} /> <kbd>N</kbd>
    </a>
  );
}
