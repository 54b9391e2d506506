import type { ComponentChildren, VNode } from "preact";
import { formatNotes } from "../../card/format.ts";
import { actionEmoji } from "../../card/ladder.ts";
import type { Action, Card } from "../../card/types.ts";
import { directionOf } from "../../render/direction.ts";
import { groupOfAction } from "../../session/status.ts";
import { Inline, Markdown } from "./markdown.tsx";

interface SectionProps {
  title: string;
  /** What decides its direction, so that the title stands over the start of the text. */
  text: string;
  class?: string;
  children: ComponentChildren;
}

function Section({ title, text, class: name, children }: SectionProps): VNode | null {
  if (!text) return null;
  return (
    <div class={name} dir={directionOf(text)}>
      <dt class="label">{title}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function ActionView({ action, emojis }: { action: Action; emojis: boolean }): VNode {
  const emoji = emojis && actionEmoji(action.id);
  return (
    <div class="action" data-tone={groupOfAction(action)}>
      {emoji && <span aria-hidden="true">{emoji}</span>}
      <Inline text={action.label} />
      {action.detail && " — "}
      <Inline text={action.detail} />
    </div>
  );
}

/** A card, but for its questions, which stay in view on both sides. */
export function CardView(
  { card, notes, emojis }: { card: Card; notes: string[]; emojis: boolean },
): VNode {
  const { latest, tldr, action, response } = card;
  const also = formatNotes(notes);
  return (
    <dl class="card">
      <Section title="Latest" text={latest} class="latest">
        <Inline text={latest} />
      </Section>
      <Section title="TLDR" text={tldr} class="tldr">
        <Inline text={tldr} />
      </Section>
      {action && (
        <Section title="Recommended action" text={action.detail || tldr || action.label}>
          <ActionView action={action} emojis={emojis} />
        </Section>
      )}
      <Section title="Response" text={response}>
        <Markdown text={response} />
      </Section>
      <Section title="Also" text={also}>
        <Markdown text={also} />
      </Section>
    </dl>
  );
}
