import type { VNode } from "preact";
import { formatNotes } from "../../card/format.ts";
import { actionEmoji } from "../../card/ladder.ts";
import type { Card } from "../../card/types.ts";
import { actionLine } from "../../render/words.ts";
import { groupOf } from "../../session/status.ts";
import { Inline, Markdown } from "./markdown.tsx";

/** A card, but for its questions, which stay in view on both sides. */
export function CardView(
  { card, notes, emojis }: { card: Card; notes: string[]; emojis: boolean },
): VNode {
  const { latest, tldr, action, response } = card;
  const emoji = emojis && action ? actionEmoji(action.id) : "";
  return (
    <dl class="card">
      {latest && (
        <div class="latest">
          <dt class="label">Latest</dt>
          <dd dir="auto">
            <Inline text={latest} />
          </dd>
        </div>
      )}
      <div class="tldr">
        <dt class="label">TLDR</dt>
        <dd dir="auto">
          <Inline text={tldr} />
        </dd>
      </div>
      {action && (
        <div>
          <dt class="label">Recommended action</dt>
          <dd class="action" data-tone={groupOf({ status: "replied", action })}>
            {emoji && <span aria-hidden="true">{emoji}</span>}
            {actionLine(action)}
          </dd>
        </div>
      )}
      {response && (
        <div>
          <dt class="label">Response</dt>
          <dd>
            <Markdown text={response} />
          </dd>
        </div>
      )}
      {notes.length > 0 && (
        <div>
          <dt class="label">Also</dt>
          <dd>
            <Markdown text={formatNotes(notes)} />
          </dd>
        </div>
      )}
    </dl>
  );
}
