// Answer buttons on the phone. A press posts a random token that stands for one option, so
// whoever can write to the topic cannot choose the words that reach the agent.

import { composeAnswer } from "../answer/compose.ts";
import type { RequestRef } from "../answer/route.ts";
import { REFUSALS } from "../answer/refusal.ts";
import { sendAnswer, whyNotSend } from "../answer/send.ts";
import { readJson, remove, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { randomSecret } from "../base/crypto.ts";
import { clip, plainLine } from "../card/plain.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import type { Row } from "../session/types.ts";
import { isSameSession, type SessionKey } from "../store/layout.ts";
import { alertContent } from "./content.ts";
import { alertsFile } from "./files.ts";
import { type Button, MAX_BUTTONS, type Message } from "./ntfy.ts";
import { addressOf, type Topic, topicAt } from "./topic.ts";
import { alertTitle } from "./wording.ts";

/** How long a button works. */
const LIFETIME_MS = 2 * 60 * 60_000;
/** For this long after it expires, a button's press is still told that it came too late. */
const REMEMBERED_MS = 12 * 60 * 60_000;
const MAX_LABEL = 30;

const EXPIRED = "Not sent. That button has expired. Open the inbox to answer.";
const MISSED = "Not sent. Your computer was not listening when you pressed the button. " +
  "Open the inbox to answer.";

/** A button that has been sent to the phone. */
interface SentButton extends RequestRef {
  token: string;
  /** The option's position in the request's only question. */
  option: number;
  /** A fingerprint of the topic's address. */
  topic: string;
  /** The id of the message that holds the button. */
  message?: string;
  expires: number;
}

function readButtons(env: Env): SentButton[] {
  const buttons = readJson<SentButton[]>(alertsFile(stateDir(env), "buttons")) ?? [];
  return buttons.filter(({ expires }) => Date.now() < expires + REMEMBERED_MS);
}

function writeButtons(env: Env, buttons: SentButton[]): void {
  writeJson(alertsFile(stateDir(env), "buttons"), buttons);
}

function buttonsOn(env: Env, topic: Topic): SentButton[] {
  const hash = fingerprint(addressOf(topic));
  return readButtons(env).filter((button) => button.topic === hash);
}

/** Whether any button on a topic could still be pressed. */
export function hasButtons(env: Env, topic: Topic): boolean {
  return buttonsOn(env, topic).length > 0;
}

/** Invalidates one session's buttons, or every button. */
export function forgetButtons(env: Env, key?: SessionKey): void {
  const kept = key ? readButtons(env).filter((button) => !isSameSession(button, key)) : [];
  if (kept.length) writeButtons(env, kept);
  else remove(alertsFile(stateDir(env), "buttons"));
}

function refOf({ host, session, request }: Row): RequestRef {
  return { host, session, card: request?.id ?? null };
}

/** Whether a row has one single-choice question whose options all fit, and it can be answered. */
export async function canHaveButtons(env: Env, row: Row): Promise<boolean> {
  // The phone must never approve a step or a plan.
  const { kind, questions = [] } = row.request ?? {};
  const [question, second] = kind === "card" || kind === "question" ? questions : [];
  if (!question || second || question.multiple) return false;
  const count = question.options.length;
  return count > 0 && count <= MAX_BUTTONS && await whyNotSend(env, refOf(row)) === null;
}

/** Makes and records a row's buttons. An alert that is sent again gets the same tokens. */
export function makeButtons(
  env: Env,
  row: Row,
  { topic, message }: { topic: Topic; message: string },
): Button[] {
  const ref = refOf(row);
  const { options } = row.request!.questions[0]!;
  const isSameRequest = (button: SentButton): boolean =>
    button.card === ref.card && button.session === ref.session;
  const earlier = buttonsOn(env, topic).filter(isSameRequest);
  const buttons = options.map((_, option) => ({
    ...ref,
    token: earlier.find((button) => button.option === option)?.token ?? randomSecret(),
    option,
    topic: fingerprint(addressOf(topic)),
    message,
    expires: Date.now() + LIFETIME_MS,
  }));
  writeButtons(env, [...readButtons(env).filter((button) => !isSameRequest(button)), ...buttons]);
  return options.map(({ key, text }, option) => (
    { label: clip(`${key}. ${plainLine(text)}`, MAX_LABEL), token: buttons[option]!.token }
  ));
}

/** Sends a button's answer, and returns what to tell the phone. */
async function answer(
  env: Env,
  { host, session, card, option, message }: SentButton,
  row: Row | null,
): Promise<Omit<Message, "title">> {
  const request = row && [row.request, ...row.queued].find((request) => request?.id === card);
  const questions = request?.questions ?? [];
  const choices = { 0: { options: [option], words: "" } };
  const words = request?.kind === "question"
    ? { text: "", choices }
    : { text: composeAnswer(questions, { choices, words: "" }) };
  // If the request is gone the answer has no words, and `null` makes sure that it is refused.
  const id = request ? card : null;
  const outcome = await sendAnswer(env, { host, session, card: id, ...words });
  if (outcome === "sent") {
    // The iPhone app leaves a pressed alert on screen, so the result replaces that alert.
    return { body: `Sent: option ${questions[0]!.options[option]!.key}.`, id: message };
  }
  const verdict = outcome === "unconfirmed" ? "Not confirmed" : "Not sent";
  return { body: `${verdict}. ${REFUSALS[outcome]}`, isUrgent: true };
}

/** The connection closes a moment after the settings change, so each press checks them again. */
async function areButtonsOn(env: Env, topic: Topic): Promise<boolean> {
  const { alerts } = (await loadSettings(env, null)).settings;
  const chosen = topicAt(env, alerts.ntfy);
  return alerts.phoneAnswers && chosen !== null && addressOf(chosen) === addressOf(topic);
}

/** What was posted to the answers topic. */
export interface Press {
  token: unknown;
  /** Whether it was posted while this computer was not listening. Such a press is refused. */
  isMissed: boolean;
}

/** Handles a press. Returns the message for the phone, or `null` if the press is ignored. */
export async function handlePress(
  env: Env,
  topic: Topic,
  { token, isMissed }: Press,
): Promise<Message | null> {
  const button = buttonsOn(env, topic).find((button) => button.token === token);
  if (!button) return null;
  // The token is deleted first, so that it cannot work twice even after a crash.
  writeButtons(env, readButtons(env).filter((button) => button.token !== token));
  if (!await areButtonsOn(env, topic)) return null;
  const row = await readRow(env, button);
  const title = row ? alertTitle(await alertContent(env, row)) : "Plain Speak";
  const refusal = Date.now() >= button.expires ? EXPIRED : isMissed ? MISSED : null;
  const result = refusal ? { body: refusal, isUrgent: true } : await answer(env, button, row);
  return { ...result, title, id: result.id ?? randomSecret() };
}
