// The form for a permission or a plan. It is not a <form>, so no key press can submit it.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { MAX_ANSWER } from "../../answer/compose.ts";
import { stripControls } from "../../card/controls.ts";
import type { Row } from "../../session/types.ts";
import { AnswerStatus, WhyNot } from "./answer_status.tsx";
import { WordsField } from "./questions.tsx";
import { useAnswer, useIsSteady, useRefusal } from "./use_answer.ts";

const LABELS = {
  permission: { allow: "Allow once", deny: "Deny", words: "What to do instead (optional)" },
  plan: { allow: "Approve", deny: "Send back", words: "What to change (optional)" },
};

interface Props {
  row: Row;
  id: string;
  kind: keyof typeof LABELS;
  /** Changes whenever this request takes a new place on the page. */
  place: string;
}

/** Deny with optional words, and Allow where the settings and the content permit it. */
export function ApprovalForm({ row, id, kind, place }: Props): VNode {
  const answer = useAnswer(row, id);
  const { refusal, isSending, isSent, saved: { draft, text } } = answer;
  const allowRefusal = useRefusal(row, id, { decision: "allow" });
  const labels = LABELS[kind];
  const canAnswer = refusal === null && allowRefusal !== undefined && !isSent;
  const isSteady = useIsSteady(`${place} ${canAnswer}`);

  // The field stays once it has been shown, because the user may be typing in it.
  const hasField = useRef(false);
  hasField.current ||= canAnswer || Boolean(text);

  const setWords = (words: string): void =>
    answer.edit(() => ({ draft: { choices: {}, words }, text: stripControls(words).trim() }));

  return (
    <div class="answer" role="group" aria-label="Your decision" data-request={id}>
      <fieldset disabled={isSending}>
        <div class="reply-with">
          {hasField.current && !isSent && (
            <WordsField
              name={answer.key}
              label={labels.words}
              placeholder={labels.words}
              value={draft.words}
              onInput={setWords}
            />
          )}
          {canAnswer && (
            <div class="send">
              <button
                type="button"
                class={text ? "primary" : undefined}
                disabled={!isSteady || text.length > MAX_ANSWER}
                onClick={() => answer.send({ decision: "deny", text })}
              >
                {labels.deny}
              </button>
              {allowRefusal === null && (
                <button
                  type="button"
                  disabled={!isSteady || Boolean(text)}
                  onClick={() => answer.send({ decision: "allow", text: "" })}
                >
                  {labels.allow}
                </button>
              )}
              {isSending && <p role="status">Sending…</p>}
            </div>
          )}
          {canAnswer && text && allowRefusal === null && (
            <p>Your words are sent only with {labels.deny}. Delete them to use {labels.allow}.</p>
          )}
          {text.length > MAX_ANSWER && <p role="alert">That is too long to send. Shorten it.</p>}
          {canAnswer && allowRefusal && <WhyNot refusal={allowRefusal} row={row} />}
          <AnswerStatus answer={answer} row={row} />
        </div>
      </fieldset>
    </div>
  );
}
