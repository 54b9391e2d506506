import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { oneLine } from "../../card/plain.ts";
import { thinkingLabel } from "../../render/words.ts";
import type { FoldedStep } from "../../session/turns/view_types.ts";
import { Clamped, ClampedDiff } from "./clamped.tsx";
import { Markdown } from "./markdown.tsx";

const DETAIL_CLAMP = 180;
const RESULT_CLAMP = 240;

interface FoldProps {
  label: string;
  kind?: "steps" | "divider";
  children: ComponentChildren;
}

/** A collapsed section. Its content is rendered only while it is open. */
export function Fold({ label, kind = "steps", children }: FoldProps): VNode {
  const [open, setOpen] = useState(false);
  return (
    <details class={`fold ${kind}`} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{label}</summary>
      {open && <div class="opened">{children}</div>}
    </details>
  );
}

/** A tool call, a piece of narration or a note that the agent was thinking. */
export function StepView({ step }: { step: FoldedStep }): VNode {
  if (step.kind === "text") return <Markdown text={step.text} />;
  if (step.kind === "thinking") return <p class="aside">{thinkingLabel(step.chars)}</p>;
  return (
    <div class="tool">
      <p class="tool-name">
        {oneLine(step.name)}
        {step.subagent && <span class="tag">handed to a helper</span>}
        {step.failed && <span class="tag alarm">failed</span>}
      </p>
      {step.detail && step.detail !== step.diff && (
        <Clamped code text={step.detail} max={DETAIL_CLAMP} noun="command" />
      )}
      {step.diff && <ClampedDiff diff={step.diff} />}
      {step.result && (
        <div class="result">
          <Clamped code text={step.result} max={RESULT_CLAMP} noun="result" />
        </div>
      )}
    </div>
  );
}
