// Commands and diffs. They wrap and never scroll, so no part of one is out of sight.

import type { ComponentChild, VNode } from "preact";
import type { DiffLine } from "../../render/diff.ts";
import { RTL_WORD } from "../../render/direction.ts";
import { HIDDEN_MARK } from "../../render/hidden.ts";

/** Highlights revealed characters, and stops right-to-left words from reordering their line. */
function marked(text: string): ComponentChild[] {
  return text.split(HIDDEN_MARK).map((piece, index) =>
    index % 2
      ? <mark key={index}>{piece}</mark>
      : piece.split(RTL_WORD).map((run, index) => index % 2 ? <bdi key={index}>{run}</bdi> : run)
  );
}

/** Text whose hidden characters have been revealed, exactly as it is. */
export function Code({ text }: { text: string }): VNode {
  return <pre class="code" dir="ltr">{marked(text)}</pre>;
}

/** A diff, with added and removed lines in colour. */
export function Diff({ lines }: { lines: DiffLine[] }): VNode {
  return (
    <div class="code diff" dir="ltr">
      {lines.map(({ kind, text }, index) => {
        const line = /^@@ -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@$/.exec(text)?.[1];
        return (
          <pre key={index} class={kind}>{line ? `From line ${line}` : marked(text || " ")}</pre>
        );
      })}
    </div>
  );
}
