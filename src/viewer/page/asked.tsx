import type { VNode } from "preact";
import { directionOf } from "../../render/direction.ts";
import type { AskedBlock } from "../../session/turns/view_types.ts";
import { Markdown, Text } from "./markdown.tsx";

/** A question or a plan that the agent put to the user with a tool, and what came of it. */
export function AskedView({ block }: { block: AskedBlock }): VNode {
  const { kind, label, text, outcome, words } = block;
  return (
    <div class="asked" data-kind={kind} dir={directionOf(text)}>
      <p class="label">{label}</p>
      <Markdown text={text} />
      {outcome && (
        <div class="outcome">
          <strong>{outcome}</strong>
          {words && <Text as="div" text={words} />}
        </div>
      )}
    </div>
  );
}
