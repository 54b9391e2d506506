import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Choice } from "../../answer/compose.ts";
import { stemOf } from "../../card/format.ts";
import type { Option, Question } from "../../card/types.ts";
import { type Direction, directionOf } from "../../render/direction.ts";
import { Inline } from "./markdown.tsx";

const NO_CHOICE: Choice = { options: [], words: "" };

/** Only sets a switch that the user can set too, so a wrong guess costs a click. */
const INVITES_SEVERAL = /\b(all that apply|(pick|choose|select) (any|several|one or more))\b/i;

interface OptionProps {
  option: Option;
  around: Direction;
  chosen: boolean;
  toggle?(): void;
}

/** Its text may hold a link, which a button cannot, so a click anywhere else counts as a press. */
function OptionView({ option, around, chosen, toggle }: OptionProps): VNode {
  const id = useId();
  const onClick = ({ target }: Event): void => {
    if (!(target as Element).closest("a, .menu")) toggle?.();
  };
  return (
    <div class="option" onClick={onClick}>
      <button
        type="button"
        class="key"
        id={`${id}key`}
        disabled={!toggle}
        aria-pressed={chosen}
        aria-labelledby={`${id}key ${id}text ${id}tag`}
      >
        {option.key}
      </button>
      <div id={`${id}text`} class="option-text">
        <Inline text={option.text} around={around} />
      </div>
      {option.recommended && <span id={`${id}tag`} class="tag">Recommended</span>}
    </div>
  );
}

interface FieldProps {
  label: string;
  placeholder: string;
  value: string;
  onInput(value: string): void;
}

/** A field for the user's own words, which grows with them. */
export function WordsField({ label, placeholder, value, onInput }: FieldProps): VNode {
  return (
    <textarea
      class="words"
      rows={1}
      dir="auto"
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}

interface QuestionProps {
  question: Question;
  choice?: Choice;
  /** Left out once the conversation has moved on. */
  choose?(choice: Choice): void;
}

/** One question with its options, and while it is open, the means to answer it. */
export function QuestionView({ question, choice = NO_CHOICE, choose }: QuestionProps): VNode {
  const { number, text, options, after } = question;
  const id = useId();
  const [wantsSeveral, setSeveral] = useState(INVITES_SEVERAL.test(text));
  const several = wantsSeveral || choice.options.length > 1;
  const direction = directionOf(text);
  const pick = (options: number[]): void => choose?.({ ...choice, options });

  function toggle(position: number): void {
    const others = choice.options.filter((chosen) => chosen !== position);
    setSeveral(several);
    if (others.length < choice.options.length) pick(others);
    else pick(several ? [...others, position] : [position]);
  }

  function switchSeveral(): void {
    setSeveral(!several);
    if (several) pick(choice.options.slice(-1));
  }

  return (
    <li value={number} dir={direction}>
      <div class="stem" id={id}>
        <Inline text={stemOf(question)} around={direction} />
      </div>
      <div class="options" role="group" aria-labelledby={id}>
        {options.map((option, position) => (
          <OptionView
            key={position}
            option={option}
            around={direction}
            chosen={choice.options.includes(position)}
            toggle={choose && (() => toggle(position))}
          />
        ))}
      </div>
      {after && (
        <div class="after">
          <Inline text={after} around={direction} />
        </div>
      )}
      {choose && (
        <div class="own-words">
          <WordsField
            label={`Your own words for question ${number}`}
            placeholder={options.length ? "Or in your own words" : "Your answer"}
            value={choice.words}
            onInput={(words) => choose({ ...choice, words })}
          />
          {options.length > 1 && (
            <label class="switch">
              <input type="checkbox" role="switch" checked={several} onChange={switchSeveral} />
              Pick several
            </label>
          )}
        </div>
      )}
    </li>
  );
}

/** The heading and the list that hold a card's questions. */
export function QuestionList({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="questions">
      <h3 class="label">Questions</h3>
      <ol>{children}</ol>
    </div>
  );
}

/** Questions that can no longer be answered. */
export function Questions({ questions }: { questions: Question[] }): VNode {
  return (
    <QuestionList>
      {questions.map((question, position) => <QuestionView key={position} question={question} />)}
    </QuestionList>
  );
}
