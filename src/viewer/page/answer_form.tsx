import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { approvalOf, type Draft, MAX_ANSWER, unanswered } from "../../answer/compose.ts";
import { type Refusal, REFUSALS } from "../../answer/refusal.ts";
import { clip, plainLine } from "../../card/plain.ts";
import type { Question } from "../../card/types.ts";
import type { OpenCard, Row } from "../../session/types.ts";
import { CopyLine, useCopy } from "./copy.tsx";
import { draftKey, keep, type Kept, sending, useDrafts } from "./drafts.ts";
import { Text } from "./markdown.tsx";
import { QuestionList, QuestionView, WordsField } from "./questions.tsx";
import { useAnswer, useRefusal } from "./use_answer.ts";

const MAX_NAMED = 60;
const SEND_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘ Enter" : "Ctrl+Enter";

function Unanswered({ questions }: { questions: Question[] }): VNode {
  const names = questions.map(({ number, text }) =>
    `${number}. ${clip(plainLine(text), MAX_NAMED)}`
  );
  return (
    <div class="unanswered" role="status">
      {names.map((name) => <Text key={name} as="p" text={`Not answered: ${name}`} />)}
    </div>
  );
}

/** Why Send is missing, and for a session out of reach, the way back into it. */
function WhyNot({ refusal, row }: { refusal: Refusal; row: Row }): VNode {
  const isOutOfReach = refusal === "no-route" || refusal === "not-listening";
  const resume = (refusal === "closed" || (isOutOfReach && row.closed !== false)) && row.resume;
  return (
    <div class="why-not">
      <p>{REFUSALS[refusal]}</p>
      {resume && isOutOfReach && <p>If its window is closed, run this in a terminal first:</p>}
      {resume && <CopyLine text={resume} what="command" />}
    </div>
  );
}

/** The open card's questions, a field for anything else, and Send. */
export function AnswerForm({ row, open }: { row: Row; open: OpenCard }): VNode {
  const answer = useAnswer(row, open);
  const { draft, text, withAction, failure, isSending, edit, send, noteCopied } = answer;
  const found = useRefusal(row, open);
  const refusal = isSending ? null : found;
  const copy = useCopy();
  const { questions = [], action = null } = open.card ?? {};
  const approval = approvalOf(action);
  // The action has a button only while the form is empty. After that it is a checkbox.
  const actionOnly = text ? null : approval;
  const preview = actionOnly ?? text;
  const isTooLong = preview.length > MAX_ANSWER;
  const canSend = refusal === null && !isTooLong;

  function copyAnswer(text: string): void {
    copy("answer", { text });
    noteCopied();
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (canSend && text) send(text);
  }

  // On the whole page, since a click on an option's text leaves the focus outside the form.
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const isChord = event.key === "Enter" && (event.ctrlKey || event.metaKey);
      const isElsewhere = (event.target as Element).closest("a, dialog") || event.isComposing;
      if (isChord && !isElsewhere && !event.repeat) submit(event);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <form class="answer" aria-label="Your answer" onSubmit={submit}>
      <fieldset disabled={isSending}>
        {questions.length > 0 && (
          <QuestionList>
            {questions.map((question, position) => (
              <QuestionView
                key={position}
                question={question}
                choice={draft.choices[position]}
                choose={(choice) =>
                  edit((old) => ({ ...old, choices: { ...old.choices, [position]: choice } }))}
              />
            ))}
          </QuestionList>
        )}
        <div class="reply-with">
          <WordsField
            label={questions.length ? "Anything else" : "Your reply"}
            placeholder={questions.length ? "Anything else" : "Your reply"}
            value={draft.words}
            onInput={(words) => edit((old) => ({ ...old, words }))}
          />
          {approval && text && (
            <label class="check">
              <input type="checkbox" checked={withAction} onChange={answer.toggleAction} />
              Also tell the agent to go ahead: {action!.label}
            </label>
          )}
          <Unanswered questions={preview ? unanswered(questions, draft) : []} />
          {isTooLong && <p role="alert">That is over {MAX_ANSWER} characters, too long to send.</p>}
          {failure && failure !== REFUSALS[refusal!] && <p role="alert">{failure}</p>}
          <div class="send">
            {actionOnly && refusal !== undefined && (
              <button
                type="button"
                class="primary"
                disabled={isTooLong}
                onClick={() => refusal ? copyAnswer(preview) : send(preview)}
              >
                {refusal ? `Copy “${action!.label}”` : action!.label}
              </button>
            )}
            {refusal === null && (
              <button
                type="submit"
                class={actionOnly ? undefined : "primary"}
                disabled={!canSend || !text}
                aria-keyshortcuts="Control+Enter Meta+Enter"
              >
                {isSending ? "Sending…" : "Send"}
              </button>
            )}
            <button
              type="button"
              class={refusal && !actionOnly ? "primary" : undefined}
              disabled={!text}
              onClick={() => copyAnswer(text)}
            >
              Copy answer
            </button>
            {refusal === null && <kbd title="Sends the answer">{SEND_KEYS}</kbd>}
          </div>
          {refusal && <WhyNot refusal={refusal} row={row} />}
          {preview && (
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

function hasOwnWords({ words, choices }: Draft): boolean {
  return [words, ...Object.values(choices).map(({ words }) => words)].some((text) => text.trim());
}

/** Answers whose card closed before they were sent. A few clicks are not worth bringing back. */
export function Leftovers({ row }: { row: Row }): VNode {
  const copy = useCopy();
  const isLeft = ([key, { draft, failure, copied }]: [string, Kept]): boolean =>
    key !== draftKey(row, row.open?.id ?? "") && !sending.has(key) &&
    (Boolean(failure) || (hasOwnWords(draft) && !copied));
  return (
    <>
      {[...useDrafts(row)].filter(isLeft).map(([key, { text, failure, tried }]) => (
        <div key={key} class="notice leftover" role="status">
          <p>
            {failure ??
              (tried ? REFUSALS.unconfirmed : "The conversation moved on before you sent this.")}
          </p>
          {text && <Text as="pre" text={text} />}
          <div class="send">
            {text && (
              <button
                type="button"
                onClick={() => copy("answer", { text })}
              >
                Copy it
              </button>
            )}
            <button
              type="button"
              onClick={() =>
                keep(key, null)}
            >
              Discard
            </button>
          </div>
        </div>
      ))}
    </>
  );
}
