import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { Choice, Draft } from "../../answer/compose.ts";
import { stemOf } from "../../card/format.ts";
import { type Direction, directionOf } from "../../render/direction.ts";
import type { DialogOption, DialogQuestion } from "../../turn/dialog.ts";
import { Code } from "./code.tsx";
import { Inline } from "./markdown.tsx";

const NO_CHOICE: Choice = { options: [], words: "" };

/** This only sets the default of a switch, so a wrong guess costs one click. */
const INVITES_SEVERAL = /\b(all that apply|(pick|choose|select) (any|several|one or more))\b/i;

interface OptionProps {
  option: DialogOption;
  around: Direction;
  chosen: boolean;
  toggle?(): void;
}

/** An option's text may hold a link, so only its letter is a button. The whole box is clickable. */
function OptionView({ option, around, chosen, toggle }: OptionProps): VNode {
  const id = useId();
  const { key, text, description, preview, recommended } = option;
  function onClick({ target, currentTarget }: Event): void {
    const [clicked, box] = [target as Element, currentTarget as Element];
    const selection = getSelection()!;
    const isSelecting = !selection.isCollapsed && selection.containsNode(box, true);
    if (clicked.closest("a, .menu, :disabled")) return;
    if (!isSelecting || clicked.closest(".key")) toggle?.();
  }
  return (
    <div class={description || preview ? "option detailed" : "option"} onClick={onClick}>
      <button
        type="button"
        class="key"
        id={`${id}key`}
        disabled={!toggle}
        aria-pressed={chosen}
        aria-labelledby={`${id}key ${id}text ${id}tag`}
        aria-describedby={description ? `${id}more` : undefined}
      >
        {key}
      </button>
      <div class="option-text">
        <div id={`${id}text`}>
          <Inline text={text} around={around} />
        </div>
        {description && (
          <div id={`${id}more`} class="aside">
            <Inline text={description} around={around} />
          </div>
        )}
        {preview && <Code text={preview} />}
      </div>
      {recommended && !/\(recommended\)\s*$/i.test(text) && (
        <span id={`${id}tag`} class="tag">Recommended</span>
      )}
    </div>
  );
}

interface FieldProps {
  /** Identifies the field, so that it keeps the focus if it is drawn again elsewhere. */
  name: string;
  label: string;
  placeholder: string;
  value: string;
  onInput(value: string): void;
}

/** A field for the user's own words, which grows with them. */
export function WordsField({ name, label, placeholder, value, onInput }: FieldProps): VNode {
  return (
    <textarea
      class="words"
      rows={1}
      dir="auto"
      data-focus={name}
      aria-label={label}
      placeholder={placeholder}
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}

/** How an open question is answered. */
interface Editor {
  name: string;
  /** Whether several options can be picked. `undefined` until the user has chosen. */
  several: boolean | undefined;
  /** Whether the host decides `several`, so that there is no switch for it. */
  isFixed: boolean;
  change(choice: Choice, several: boolean): void;
}

interface QuestionProps {
  question: DialogQuestion;
  choice?: Choice;
  /** Absent if the question cannot be answered. */
  editor?: Editor;
}

/** One question with its options, and with a field if it can be answered. */
export function QuestionView({ question, choice = NO_CHOICE, editor }: QuestionProps): VNode {
  const { number, text, options, after, multiple, ownWords = true } = question;
  const id = useId();
  const several = editor?.several ?? (INVITES_SEVERAL.test(text) || choice.options.length > 1);
  const direction = directionOf(text);

  function toggle(position: number): void {
    const others = choice.options.filter((chosen) => chosen !== position);
    const added = several ? [...others, position] : [position];
    const wasChosen = others.length < choice.options.length;
    editor!.change({ ...choice, options: wasChosen ? others : added }, several);
  }

  function switchSeveral(): void {
    editor!.change({ ...choice, options: choice.options.slice(several ? -1 : 0) }, !several);
  }

  return (
    <li value={number} dir={direction}>
      <div class="stem" id={id}>
        <Inline text={stemOf(question)} around={direction} />
      </div>
      {multiple && <p class="aside">You can pick several.</p>}
      <div class="options" role="group" aria-labelledby={id}>
        {options.map((option, position) => (
          <OptionView
            key={position}
            option={option}
            around={direction}
            chosen={choice.options.includes(position)}
            toggle={editor && (() => toggle(position))}
          />
        ))}
      </div>
      {after && (
        <div class="after">
          <Inline text={after} around={direction} />
        </div>
      )}
      {editor && ownWords && (
        <div class="own-words">
          <WordsField
            name={editor.name}
            label={`Your own words for question ${number}`}
            placeholder={options.length ? "Or in your own words" : "Your answer"}
            value={choice.words}
            onInput={(words) => editor.change({ ...choice, words }, several)}
          />
          {options.length > 1 && !editor.isFixed && (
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

/** The heading and the list around a request's questions. */
export function QuestionList({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="questions">
      <h3 class="label">Questions</h3>
      <ol>{children}</ol>
    </div>
  );
}

/** Questions that can no longer be answered, with the options that were sent from this browser. */
export function Questions(
  { questions, picks }: { questions: DialogQuestion[]; picks?: Draft["choices"] },
): VNode {
  return (
    <QuestionList>
      {questions.map((question, position) => (
        <QuestionView key={position} question={question} choice={picks?.[position]} />
      ))}
    </QuestionList>
  );
}
