import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Question } from "../../card/types.ts";
import { plainLine } from "../../card/plain.ts";
import { composeAnswer } from "../../render/words.ts";
import { CopyLine } from "./copy_line.tsx";
import { Inline } from "./markdown.tsx";

interface QuestionProps {
  question: Question;
  chosen: string | undefined;
  /** `null` once the conversation has moved on. */
  choose: ((key: string | undefined) => void) | null;
}

function QuestionView({ question, chosen, choose }: QuestionProps): VNode {
  const id = useId();
  return (
    <li>
      <div class="stem" id={id} dir="auto">
        <Inline text={question.text} />
      </div>
      <div class="options" role="group" aria-labelledby={id}>
        {question.options.map(({ key, text, recommended }) => (
          <button
            key={key}
            type="button"
            disabled={!choose}
            aria-pressed={chosen === key}
            onClick={() => choose?.(chosen === key ? undefined : key)}
          >
            <span class="key">{key}</span> <span dir="auto">{plainLine(text)}</span>{" "}
            {recommended && <span class="tag">Recommended</span>}
          </button>
        ))}
      </div>
      {choose && !question.options.length && <p class="aside">Answer this in your own words.</p>}
    </li>
  );
}

interface Props {
  questions: Question[];
  /** Whether these are the session's latest questions. */
  open: boolean;
  resume: string | null;
}

/** Questions as buttons, and the answer that the choices make. */
export function Questions({ questions, open, resume }: Props): VNode {
  const [keys, setKeys] = useState(() => questions.map((): string | undefined => undefined));
  const answer = composeAnswer(keys);
  return (
    <div class="questions">
      <h3 class="label">Questions</h3>
      <ol>
        {questions.map((question, index) => (
          <QuestionView
            key={index}
            question={question}
            chosen={keys[index]}
            choose={open ? (key) => setKeys((old) => old.with(index, key)) : null}
          />
        ))}
      </ol>
      {open && answer && (
        <div class="reply-with">
          <p>Paste this into the agent's window:</p>
          <CopyLine primary text={answer} what="answer" />
          {resume && <p>If that window is closed, run this in a terminal first:</p>}
          {resume && <CopyLine text={resume} what="command" />}
        </div>
      )}
    </div>
  );
}
