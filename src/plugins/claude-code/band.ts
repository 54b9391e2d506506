// Draws the band above the prompt: the open card's options, and the way to the originals.
//
// The band takes the keyboard after ctrl+x tab, but also after any click on it, such as one that
// only brings the window forward. So no letter sends: that takes a click on a button, or Enter.

import { type BandSite, type Element, element, type Engine, type Next } from "./api.ts";
import { inBrief, nextQuestion, offersOf, summaryOf } from "./choices.ts";
import { type Asking, asking, pick, send, startOver } from "./open_card.ts";
import { canFlip, flipAll, flipAllLabel } from "./rows.ts";
import { lastSettings } from "./settings.ts";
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

/** One step of answering. */
interface Step {
  heading: string;
  buttons: ButtonProps[];
  /** What a button's letter does, where that is less than a press. */
  onLetter?(button: ButtonProps): unknown;
  /** How to do it by keyboard. */
  keys: string;
}

const SEND = "send";
const TWIN = " plain-speak letter";
const MARGIN = 2;
/** The second click of a double click would land on the next step's button. */
const DOUBLE_CLICK_MS = 300;

let pressedAt = 0;
/** Whether the last press was by a letter, which shows that the band has the keyboard. */
let wasLetter = false;

/** A button as it is drawn. Its letter goes to a hidden twin, which tells a key from a click. */
function drawnButton(button: ButtonProps): ButtonProps {
  function onPress(): unknown {
    if (Math.abs(Date.now() - pressedAt) < DOUBLE_CLICK_MS) return;
    [pressedAt, wasLetter] = [Date.now(), false];
    return button.onPress();
  }
  return { ...button, hotkey: undefined, onPress };
}

function letterButtons({ buttons, onLetter }: Step): ButtonProps[] {
  return buttons.filter(({ hotkey }) => hotkey).map((button) => ({
    ...button,
    key: button.key + TWIN,
    onPress() {
      wasLetter = true;
      return onLetter ? onLetter(button) : button.onPress();
    },
  }));
}

/** Keeps the keyboard's ring off the hidden twins, where tab would lose sight of it. */
export function onDrawnButton(ring: { element?: string }): { element?: string } {
  return ring.element ? { ...ring, element: ring.element.replace(TWIN, "") } : ring;
}

/** Puts the keyboard's ring on a button, so that Enter presses it. */
async function pointAt($: Engine, site: BandSite, key: string): Promise<void> {
  await $.ui.focus({ requestId: site.requestId, key });
}

function optionButtons(
  site: BandSite,
  open: Asking,
  position: number,
  choose: (option: number) => unknown,
): ButtonProps[] {
  const offers = offersOf(open.questions[position]!.options, site.props.bodyColumns - MARGIN);
  return offers.map(({ label, hotkey, recommended }, option) => ({
    key: `${open.id} ${position} ${option}`,
    label,
    hotkey,
    variant: recommended ? "primary" : undefined,
    onPress: () => choose(option),
  }));
}

function headingOf(site: BandSite, { questions }: Asking, position: number): string {
  const { number, text } = questions[position]!;
  const count = questions.length > 1 ? ` (${position + 1} of ${questions.length})` : "";
  const start = `${number}. `;
  const room = site.props.bodyColumns - MARGIN - start.length - count.length;
  return start + inBrief(text, room) + count;
}

/** A card's only question: pressing an option sends it. */
function onlyStep($: Engine, site: BandSite, open: Asking): Step {
  const options = optionButtons(site, open, 0, (option) => send($, open, new Map([[0, option]])));
  return {
    heading: headingOf(site, open, 0),
    buttons: options,
    onLetter: ({ key }) => pointAt($, site, key),
    keys: "ctrl+x tab, then a letter and Enter",
  };
}

/** One question of several. */
function pickStep($: Engine, site: BandSite, open: Asking, position: number): Step {
  const choose = async (option: number | null): Promise<void> => {
    pick($, open, position, option);
    if (nextQuestion(open.questions, open.picks) === null) await pointAt($, site, SEND);
  };
  const pass = {
    key: `pass ${position}`,
    label: "P. Pass",
    hotkey: "p",
    onPress: () => choose(null),
  };
  return {
    heading: headingOf(site, open, position),
    buttons: [...optionButtons(site, open, position, choose), pass],
    keys: "ctrl+x tab, then a letter",
  };
}

function sendStep($: Engine, site: BandSite, open: Asking): Step {
  const { questions, picks } = open;
  const buttons: ButtonProps[] = [
    { key: "redo", label: "R. Redo", hotkey: "r", onPress: () => startOver($, open) },
  ];
  if ([...picks.values()].some((option) => option !== null)) {
    const onPress = (): Promise<void> => send($, open, picks);
    buttons.unshift({ key: SEND, label: "Send", variant: "primary", autoFocus: true, onPress });
  }
  const keys = site.props.isFocused ?? wasLetter ? "Enter" : "ctrl+x tab, then Enter";
  return { heading: `Your answers: ${summaryOf(questions, picks)}`, buttons, keys };
}

function stepOf($: Engine, site: BandSite, open: Asking): Step {
  if (open.questions.length === 1) return onlyStep($, site, open);
  const position = nextQuestion(open.questions, open.picks);
  return position === null ? sendStep($, site, open) : pickStep($, site, open, position);
}

/** Draws the band, or leaves it to others when we have nothing for it. */
export async function drawBand(
  $: Engine,
  site: BandSite,
  next: Next<BandSite, Element>,
): Promise<Element> {
  const { hasSurvey, isWorking, view } = site.props;
  const { open, refusal } = asking();
  // An empty band also gives the keyboard back to the prompt.
  const isInTheWay = hasSurvey || isWorking || view?.agentId;
  // Claude Code waits for the band as it starts, so no file is read for an empty one.
  const settings = !isInTheWay && (open || refusal || canFlip()) && await lastSettings($);
  if (!settings) return await next(site);
  const step = open && settings.answering ? stepOf($, site, open) : null;
  const buttons = step?.buttons.map(drawnButton) ?? [];
  const keys = step ? [step.keys] : [];
  if (canFlip() && showsCardsAlone(settings)) {
    const onPress = (): void => flipAll($);
    buttons.push({ key: "flip", label: flipAllLabel(), hotkey: "o", dimColor: true, onPress });
    keys.push(step ? "o flips" : "ctrl+x tab, then o");
  }
  if (!buttons.length && !refusal) return await next(site);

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
      ...buttons.map((props) => element(Button, props)),
      buttons.length > 0 && element(Text, { dimColor: true }, hint),
    ),
    element(
      Box,
      { display: "none" },
      ...(step ? letterButtons(step) : []).map((props) => element(Button, props)),
    ),
  );
}
