import type { VNode } from "preact";
import { directionOf } from "../../render/direction.ts";
import type { CardSection } from "../../render/layout.ts";
import { groupOfAction } from "../../session/status.ts";
import { Inline, Markdown } from "./markdown.tsx";

function SectionBody({ id, text, action }: CardSection): VNode {
  if (id === "response" || id === "also") return <Markdown text={text} />;
  if (!action) return <Inline text={text} />;
  return (
    <div class="action" data-tone={groupOfAction(action)}>
      <Inline text={text} />
    </div>
  );
}

/** A card's sections, without its questions. */
export function CardView({ sections }: { sections: CardSection[] }): VNode | null {
  if (!sections.length) return null;
  const tldr = sections.find(({ id }) => id === "tldr")?.text;
  // An action's label is always English, so its direction comes from the words around it.
  const wordsOf = ({ action, text }: CardSection): string =>
    action ? action.detail || tldr || text : text;
  return (
    <dl class="card">
      {sections.map((section) => (
        <div
          key={section.id}
          class={section.id === "action" ? undefined : section.id}
          dir={directionOf(wordsOf(section))}
        >
          <dt class="label">{section.title}</dt>
          <dd>
            <SectionBody {...section} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
