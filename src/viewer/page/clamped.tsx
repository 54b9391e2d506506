import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { stripControls } from "../../card/controls.ts";
import { clip } from "../../card/plain.ts";
import { Text } from "./markdown.tsx";

interface Props {
  text: string;
  max: number;
  /** The noun on the button, as in "Show full command". */
  noun: string;
  code?: boolean;
}

/** Plain text, truncated until the user expands it. */
export function Clamped({ text, max, noun, code }: Props): VNode {
  const [whole, setWhole] = useState(false);
  const clean = stripControls(text).trim();
  const shown = whole ? clean : clip(clean, max);
  return (
    <div class="clamped">
      {code ? <pre>{shown}</pre> : <Text as="p" text={shown} />}
      {clean.length > max && (
        <button
          type="button"
          class="link"
          aria-expanded={whole}
          onClick={() => setWhole(!whole)}
        >
          {whole ? "Show less" : `Show full ${noun}`}
        </button>
      )}
    </div>
  );
}
