// The form for a card, a question dialog or a stopped session.

import type { RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { approvalOf, composeAnswer, MAX_ANSWER, unanswered } from "../../answer/compose.ts";
import { stripControls } from "../../card/controls.ts";
import { clip, plainLine } from "../../card/plain.ts";
import type { Action, Question } from "../../card/types.ts";
import type { Row } from "../../session/types.ts";
import type { DialogQuestion } from "../../turn/dialog.ts";
import { AnswerStatus } from "./answer_status.tsx";
import { useCopy } from "./copy.tsx";
import type { SavedDraft } from "./drafts.ts";
import { Text } from "./markdown.tsx";
import { QuestionList, QuestionView, WordsField } from "./questions.tsx";
import { useAnswer, useIsSteady } from "./use_answer.ts";

const MAX_QUESTION_NAME = 60;
const SEND_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl+Enter";
const CONTINUE = { label: "Continue", text: "Continue" };

function Unanswered({ questions }: { questions: Question[] }): VNode {
  const names = questions.map(({ number, text }) =>
    `${number}. ${clip(plainLine(text), MAX_QUESTION_NAME)}`
  );
  return (
    <div class="unanswered" role="status">
      {names.map((name) => <Text key={name} as="p" text={`Not answered: ${name}`} />)}
    </div>
  );
}

/**
 * Submits a form on Ctrl+Enter. A click on an option's text leaves the focus outside every form,
 * and then the keys go to the first form on the page.
 */
function useSendKeys(form: RefObject<HTMLFormElement | null>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      const isChord = event.key === "Enter" && (event.ctrlKey || event.metaKey);
      if (!isChord || event.repeat || event.isComposing || target.closest("a, dialog")) return;
      if ((target.closest(".answer") ?? document.querySelector(".answer")) !== form.current) return;
      event.preventDefault();
      form.current!.requestSubmit();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}

interface Props {
  row: Row;
  id: string;
  kind: "card" | "question" | "stopped";
  questions: DialogQuestion[];
  /** A card's recommended action. */
  action?: Action | null;
}

/** A request's questions, a field for the user's own words, Send, and the words that are sent. */
export function AnswerForm({ row, id, kind, questions, action = null }: Props): VNode {
  const answer = useAnswer(row, id);
  const { refusal, isSending, isSent, saved: { draft, text, withAction, several } } = answer;
  const copy = useCopy();
  const isSteady = useIsSteady(id);
  const form = useRef<HTMLFormElement>(null);
  useSendKeys(form);

  const isDialog = kind === "question";
  const approval = stripControls(approvalOf(action) ?? "").trim();
  const offered = approval
    ? { label: action!.label, text: approval }
    : kind === "stopped" && CONTINUE;
  // A one-click answer is offered only while the form is empty, so it never overrides the user.
  const oneClick = !text && offered;
  const preview = oneClick ? oneClick.text : text;
  const isTooLong = preview.length > MAX_ANSWER;

  // A dialog cannot take a pasted answer, so it gets fields only if it can be answered from here.
  const hasFields = useRef(!isDialog);
  hasFields.current ||= refusal === null || Boolean(text);

  function edit(change: (saved: SavedDraft) => Partial<SavedDraft>): void {
    answer.edit((saved) => {
      const next = { ...saved, ...change(saved) };
      const words = composeAnswer(questions, next.draft);
      const withAction = Boolean(words && approval && next.withAction);
      return {
        ...next,
        copied: false,
        withAction,
        text: withAction ? `${words}\n\n${approval}` : words,
      };
    });
  }

  function copyAnswer(): void {
    copy("answer", { text: preview });
    answer.edit(() => ({ copied: true }));
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (refusal !== null || isSent || !text || isTooLong) return;
    answer.send(isDialog ? { text: "", choices: draft.choices } : { text });
  }

  const wordsLabel = questions.length ? "Anything else" : "Your reply";
  const buttons = (
    <div class="send">
      {oneClick && refusal !== undefined && (
        <button
          type="button"
          class="primary"
          disabled={isTooLong || !isSteady}
          onClick={() => refusal ? copyAnswer() : answer.send({ text: preview })}
        >
          {refusal ? `Copy “${oneClick.label}”` : oneClick.label}
        </button>
      )}
      {refusal === null && (
        <button
          type="submit"
          class={oneClick ? undefined : "primary"}
          disabled={!text || isTooLong}
          aria-keyshortcuts="Control+Enter Meta+Enter"
        >
          {isSending ? "Sending…" : "Send"}
        </button>
      )}
      {(!isDialog || refusal) && (
        <button
          type="button"
          class={refusal && !oneClick ? "primary" : undefined}
          disabled={!text}
          onClick={copyAnswer}
        >
          Copy answer
        </button>
      )}
      {refusal === null && <kbd title="Sends the answer">{SEND_KEYS}</kbd>}
    </div>
  );

  return (
    <form class="answer" aria-label="Your answer" data-request={id} ref={form} onSubmit={submit}>
      <fieldset disabled={isSending || isSent}>
        {questions.length > 0 && (
          <QuestionList>
            {questions.map((question, position) => (
              <QuestionView
                key={position}
                question={question}
                choice={draft.choices[position]}
                editor={hasFields.current
                  ? {
                    name: `${answer.key} ${position}`,
                    several: isDialog ? question.multiple === true : several?.[position],
                    isFixed: isDialog,
                    change: (choice, isSeveral) =>
                      edit(({ draft, several }) => ({
                        draft: { ...draft, choices: { ...draft.choices, [position]: choice } },
                        several: { ...several, [position]: isSeveral },
                      })),
                  }
                  : undefined}
              />
            ))}
          </QuestionList>
        )}
        <div class="reply-with">
          {!isDialog && !isSent && (
            <WordsField
              name={answer.key}
              label={wordsLabel}
              placeholder={wordsLabel}
              value={draft.words}
              onInput={(words) => edit(({ draft }) => ({ draft: { ...draft, words } }))}
            />
          )}
          {approval && text && (
            <label class="check">
              <input
                type="checkbox"
                checked={withAction}
                onChange={() => edit(({ withAction }) => ({ withAction: !withAction }))}
              />
              Also tell the agent to go ahead: {action!.label}
            </label>
          )}
          <Unanswered questions={preview && !isSent ? unanswered(questions, draft) : []} />
          {isTooLong && (
            <p role="alert">
              That is too long to send. Shorten it to {MAX_ANSWER.toLocaleString("en")} characters.
            </p>
          )}
          {hasFields.current && !isSent && buttons}
          {row.mode && !isDialog && refusal === null && (
            <p>The agent will run this in {row.mode} mode, like your last message.</p>
          )}
          <AnswerStatus answer={answer} row={row} />
          {preview && !isDialog && !isSent && (
            <div class="preview">
              <p>The agent will get these words:</p>
              <Text as="pre" text={preview} />
            </div>
          )}
        </div>
      </fieldset>
    </form>
  );
}
