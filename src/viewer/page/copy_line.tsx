import type { VNode } from "preact";
import { useCopy } from "./clipboard.ts";

interface Props {
  text: string;
  /** What it is, as in "Copy command". */
  what: string;
}

/** A line to take elsewhere, with its button. */
export function CopyLine({ text, what }: Props): VNode {
  const copy = useCopy();
  return (
    <div class="copy-line">
      <code>{text}</code>
      <button type="button" onClick={() => copy(what, { text })}>Copy {what}</button>
    </div>
  );
}
