// Draws the band above the prompt: the open card's buttons, and the switch to the original replies.
//
// The band gets the keyboard after ctrl+x tab, and also after any click on it, including a click
// that only raises the window. So a letter never sends an answer. That takes a click or Enter.

import { approvalOf } from "../../answer/compose.ts";
import { type BandSite, type Element, element, type Engine, type Next } from "./api.ts";
import { answerText, nextQuestion, optionButtons, shorten, summaryOf } from "./choices.ts";
import { sendAnswer } from "./open_card.ts";
import { flipAll } from "./rows.ts";
import { cachedSettings } from "./settings.ts";
import type { OfferedCard, Picks, State } from "./state.ts";
import { showsCardsAlone } from "./stream.ts";

interface ButtonProps {
  key: string;
  label: string;
  hotkey?: string;
  variant?: "primary";
  autoFocus?: true;
  dimColor?: true;
  onPress(): unknown;
}

/** A button that picks an option, or else sends `text`. */
type Choice = Omit<ButtonProps, "onPress"> & ({ text: string } | { change(picks: Picks): void });

/** One step of answering. */
interface Step {
  heading: string;
  choices: Choice[];
  /** How to do it by keyboard. */
  keys: string;
}

const SEND = "send";
/** Ends the key of a hidden button that takes a visible button's letter. */
const HIDDEN_SUFFIX = " plain-speak letter";
const MARGIN = 2;
/** The second click of a double click would land on the next step's button. */
const DOUBLE_CLICK_MS = 300;
const LETTER_AND_ENTER = "ctrl+x tab, then a letter and Enter";

/** The button for the card's action, until the user starts to pick options. */
function actionChoices({ id, action, questions, picks }: OfferedCard): Choice[] {
  const approval = approvalOf(action);
  if (!approval || picks.size) return [];
  const text = answerText(questions, picks, approval);
  return [{ key: `${id} action`, label: `Y. ${action!.label}`, hotkey: "y", text }];
}

function actionStep(card: OfferedCard, columns: number): Step {
  const { label, detail } = card.action!;
  const heading = shorten(`Recommended: ${label}${detail && ` — ${detail}`}`, columns);
  return { heading, choices: actionChoices(card), keys: "ctrl+x tab, then y and Enter" };
}

/** An option of a card's only question sends at once. With several questions, it is a pick. */
function questionStep(card: OfferedCard, position: number, columns: number): Step {
  const { id, questions } = card;
  const { number, text, options } = questions[position]!;
  const isOnly = questions.length === 1;
  const pick = (option: number | null) => (picks: Picks): void => void picks.set(position, option);
  const choices = optionButtons(options, columns).map((button, option): Choice => ({
    key: `${id} ${position} ${option}`,
    label: button.label,
    hotkey: button.hotkey,
    variant: button.recommended ? "primary" : undefined,
    ...isOnly ? { text: answerText(questions, new Map([[0, option]])) } : { change: pick(option) },
  }));
  if (!isOnly) {
    choices.push({ key: `pass ${position}`, label: "P. Pass", hotkey: "p", change: pick(null) });
  }
  const [start, count] = [`${number}. `, isOnly ? "" : ` (${position + 1} of ${questions.length})`];
  return {
    heading: start + shorten(text, columns - start.length - count.length) + count,
    choices: [...choices, ...actionChoices(card)],
    keys: isOnly ? LETTER_AND_ENTER : "ctrl+x tab, then a letter",
  };
}

function sendStep({ questions, picks }: OfferedCard, hasKeyboard: boolean): Step {
  const choices: Choice[] = [
    { key: "redo", label: "R. Redo", hotkey: "r", change: (picks) => picks.clear() },
  ];
  if ([...picks.values()].some((option) => option !== null)) {
    const text = answerText(questions, picks);
    choices.unshift({ key: SEND, label: "Send", variant: "primary", autoFocus: true, text });
  }
  const keys = hasKeyboard ? "Enter" : "ctrl+x tab, then Enter";
  return { heading: `Your answers: ${summaryOf(questions, picks)}`, choices, keys };
}

function stepOf(card: OfferedCard, { props }: BandSite, wasLetter: boolean): Step {
  const columns = props.bodyColumns - MARGIN;
  const position = nextQuestion(card.questions, card.picks);
  if (position !== null) return questionStep(card, position, columns);
  return card.picks.size ? sendStep(card, props.isFocused ?? wasLetter) : actionStep(card, columns);
}

/** Moves the keyboard focus to a button, so that Enter presses it. */
async function focusButton($: Engine, site: BandSite, key: string): Promise<void> {
  await $.ui.focus({ requestId: site.requestId, key });
}

/**
 * A choice as a visible button, and as a hidden button for its letter. Claude Code does not say
 * whether a click or a hotkey pressed a button.
 */
function buttonsFor(
  $: Engine,
  state: State,
  { site, card, choice }: { site: BandSite; card: OfferedCard; choice: Choice },
): { visible: ButtonProps; hidden: ButtonProps } {
  const { buttons } = state.conversation;
  const { key, label, hotkey, variant, autoFocus } = choice;
  async function press(): Promise<void> {
    if ("text" in choice) return await sendAnswer($, state, { card, text: choice.text });
    choice.change(card.picks);
    $.ui.invalidate("ui.render");
    if (nextQuestion(card.questions, card.picks) === null) await focusButton($, site, SEND);
  }
  function onPress(): unknown {
    if (Math.abs(state.now() - buttons.pressedAt) < DOUBLE_CLICK_MS) return;
    Object.assign(buttons, { pressedAt: state.now(), wasLetter: false });
    return press();
  }
  function onLetter(): unknown {
    buttons.wasLetter = true;
    return "text" in choice ? focusButton($, site, key) : press();
  }
  return {
    visible: { key, label, variant, autoFocus, onPress },
    hidden: { key: key + HIDDEN_SUFFIX, label, hotkey, onPress: onLetter },
  };
}

/** Redirects the keyboard focus from a hidden button to its visible one. */
export function focusVisible(focus: { element?: string }): { element?: string } {
  return focus.element ? { ...focus, element: focus.element.replace(HIDDEN_SUFFIX, "") } : focus;
}

/** Draws the band, or leaves it to other plugins when we have nothing to show. */
export async function drawBand(
  $: Engine,
  state: State,
  site: BandSite,
  next: Next<BandSite, Element>,
): Promise<Element> {
  const { hasSurvey, isWorking, view } = site.props;
  const { screen, conversation: { buttons: { card, refusal, wasLetter } } } = state;
  // An empty band also gives the keyboard back to the prompt.
  const isHidden = hasSurvey || isWorking || view?.agentId;
  // Claude Code waits for the band as it starts, so no file is read for an empty band.
  const isWanted = !isHidden && (card || refusal || screen.hasOriginals);
  const settings = isWanted && await cachedSettings($, state);
  if (!settings) return await next(site);
  const step = card && settings.answering ? stepOf(card, site, wasLetter) : null;
  const pairs = step?.choices.map((choice) => buttonsFor($, state, { site, card: card!, choice }));
  const visible = pairs?.map(({ visible }) => visible) ?? [];
  const hidden = pairs?.map(({ hidden }) => hidden).filter(({ hotkey }) => hotkey) ?? [];
  const keys = step ? [step.keys] : [];
  if (screen.hasOriginals && showsCardsAlone(screen, settings)) {
    const label = screen.showsOriginals ? "Show cards" : "Show originals";
    const onPress = (): void => flipAll($, screen);
    visible.push({ key: "flip", label, hotkey: "o", dimColor: true, onPress });
    keys.push(step ? "o flips" : "ctrl+x tab, then o");
  }
  if (!visible.length && !refusal) return await next(site);

  const { Box, Button, Text } = $.ui.resolve(site);
  const hint = `${site.viewport?.isFullscreen ? "Click, or press" : "Press"} ${keys.join("; ")}`;
  return element(
    Box,
    { flexDirection: "column", marginLeft: MARGIN },
    refusal !== null && element(Text, { color: "warning" }, refusal),
    step !== null && element(Text, { bold: true }, step.heading),
    element(
      Box,
      { flexWrap: "wrap", columnGap: 1 },
      ...visible.map((props) => element(Button, props)),
      visible.length > 0 && element(Text, { dimColor: true }, hint),
    ),
    element(Box, { display: "none" }, ...hidden.map((props) => element(Button, props))),
  );
}
