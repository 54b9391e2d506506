// Long text and diffs, truncated until the user expands them.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { stripControls } from "../../card/controls.ts";
import { clip } from "../../card/plain.ts";
import { diffLines } from "../../render/diff.ts";
import { Diff } from "./code.tsx";
import { Text } from "./markdown.tsx";

const MAX_DIFF_LINES = 20;

interface ExpandableProps {
  /** The noun on the button, as in "Show full command". */
  noun: string;
  isLong: boolean;
  draw(isWhole: boolean): VNode;
}

function Expandable({ noun, isLong, draw }: ExpandableProps): VNode {
  const [isWhole, setWhole] = useState(false);
  return (
    <div class="clamped">
      {draw(isWhole)}
      {isLong && (
        <button
          type="button"
          class="link"
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        >
          {isWhole ? "Show less" : `Show full ${noun}`}
        </button>
      )}
    </div>
  );
}

/** Plain text, cut to `max` characters at first. */
export function Clamped(
  { text, max, noun, code }: { text: string; max: number; noun: string; code?: boolean },
): VNode {
  const clean = stripControls(text).trim();
  function draw(isWhole: boolean): VNode {
    const shown = isWhole ? clean : clip(clean, max);
    return code ? <pre>{shown}</pre> : <Text as="p" text={shown} />;
  }
  return <Expandable noun={noun} isLong={clean.length > max} draw={draw} />;
}

/** The diff of an earlier step, cut to its first lines at first. */
export function ClampedDiff({ diff }: { diff: string }): VNode {
  const lines = useMemo(() => diffLines(diff), [diff]);
  const draw = (isWhole: boolean): VNode => (
    <Diff lines={isWhole ? lines : lines.slice(0, MAX_DIFF_LINES)} />
  );
  return <Expandable noun="change" isLong={lines.length > MAX_DIFF_LINES} draw={draw} />;
}
