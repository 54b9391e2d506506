// Answers from the phone. The topic can only pick among tokens that we made: the words that reach
// the agent are always the card's own.

import { composeAnswer } from "../answer/compose.ts";
import type { CardRef } from "../answer/claim.ts";
import { REFUSALS } from "../answer/refusal.ts";
import { sendAnswer, whyNotSend } from "../answer/send.ts";
import { readJson, writeJson } from "../base/files.ts";
import { fingerprint } from "../base/fingerprint.ts";
import { randomSecret } from "../base/random.ts";
import { clip, plainLine } from "../card/plain.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { readRow } from "../session/list.ts";
import type { Row } from "../session/types.ts";
import { alertsFile } from "./files.ts";
import { type Button, MAX_BUTTONS, type Message } from "./ntfy.ts";
import { addressOf, type Topic, topicAt } from "./topic.ts";
import { phoneRow, phoneTitle } from "./wording.ts";

/** How long a button works. */
const LIFE_MS = 2 * 60 * 60_000;
/** For this long afterwards, a press is still told that it came too late. */
const LATE_MS = 12 * 60 * 60_000;
const MAX_LABEL = 30;

/** One button that has gone out. */
interface Offer extends CardRef {
  token: string;
  /** The option's position in the card's one question. */
  option: number;
  /** A fingerprint of the topic's address. */
  topic: string;
  expires: number;
}

function readOffers(env: Env): Offer[] {
  const offers = readJson<Offer[]>(alertsFile(stateDir(env), "buttons")) ?? [];
  return offers.filter(({ expires }) => Date.now() < expires + LATE_MS);
}

function writeOffers(env: Env, offers: Offer[]): void {
  writeJson(alertsFile(stateDir(env), "buttons"), offers);
}

function offersOn(env: Env, topic: Topic): Offer[] {
  const print = fingerprint(addressOf(topic));
  return readOffers(env).filter((offer) => offer.topic === print);
}

/** Whether any button that has gone out on a topic could still be pressed. */
export function hasButtonsOut(env: Env, topic: Topic): boolean {
  return offersOn(env, topic).length > 0;
}

/** Ends the life of every button, so that a press which nobody hears is not acted on later. */
export function expireButtons(env: Env): void {
  const offers = readOffers(env);
  const expire = (offer: Offer): Offer => ({
    ...offer,
    expires: Math.min(offer.expires, Date.now()),
  });
  if (offers.length) writeOffers(env, offers.map(expire));
}

function cardOf({ host, session, open }: Row): CardRef {
  return { host, session, card: open?.id ?? null };
}

/** Whether a row has one question whose options all fit, and an answer would reach its agent. */
export async function suitsButtons(env: Env, row: Row): Promise<boolean> {
  const count = row.questions.length === 1 ? row.questions[0]!.options.length : 0;
  return count > 0 && count <= MAX_BUTTONS && await whyNotSend(env, cardOf(row)) === null;
}

/** The buttons for a row that suits them. An alert that is tried again gets the same ones. */
export function offerButtons(env: Env, topic: Topic, row: Row): Button[] {
  const ref = cardOf(row);
  const { options } = row.questions[0]!;
  const isSameCard = (offer: Offer): boolean =>
    offer.card === ref.card && offer.session === ref.session;
  const earlier = offersOn(env, topic).filter(isSameCard);
  const offers = options.map((_, option) => ({
    ...ref,
    token: earlier.find((offer) => offer.option === option)?.token ?? randomSecret(),
    option,
    topic: fingerprint(addressOf(topic)),
    expires: Date.now() + LIFE_MS,
  }));
  writeOffers(env, [...readOffers(env).filter((offer) => !isSameCard(offer)), ...offers]);
  return options.map(({ key, text }, option) => (
    { label: clip(`${key}. ${plainLine(text)}`, MAX_LABEL), token: offers[option]!.token }
  ));
}

async function deliver(env: Env, offer: Offer, row: Row | null): Promise<string> {
  if (Date.now() >= offer.expires) return "Not sent. That button has expired. Open the inbox.";
  const { host, session, card, option } = offer;
  const questions = row?.open?.id === card ? row.open.card?.questions ?? [] : [];
  const text = composeAnswer(questions, {
    choices: { 0: { options: [option], words: "" } },
    words: "",
  });
  // Without its card an answer has no words, and is sure to be refused.
  const outcome = await sendAnswer(env, { host, session, card: text ? card : null, text });
  if (outcome === "sent") return `Sent: option ${questions[0]!.options[option]!.key}.`;
  return `${outcome === "unconfirmed" ? "Not confirmed" : "Not sent"}. ${REFUSALS[outcome]}`;
}

/** The line to a topic outlasts its settings by a moment, so a press asks them again. */
async function isAnswering(env: Env, topic: Topic): Promise<boolean> {
  const { alerts } = (await loadSettings(env, null)).settings;
  const chosen = topicAt(env, alerts.ntfy);
  return alerts.phoneAnswers && chosen !== null && addressOf(chosen) === addressOf(topic);
}

/** Acts on what was posted, and gives what to tell the phone; `null` if it is to be ignored. */
export async function press(env: Env, topic: Topic, posted: unknown): Promise<Message | null> {
  const offer = offersOn(env, topic).find(({ token }) => token === posted);
  if (!offer) return null;
  // It is spent first, so that not even a crash lets it work twice.
  writeOffers(env, readOffers(env).filter(({ token }) => token !== posted));
  if (!await isAnswering(env, topic)) return null;
  const row = await readRow(env, offer);
  const title = row ? phoneTitle(await phoneRow(env, row)) : "Plain Speak";
  return { title, body: await deliver(env, offer, row), id: randomSecret() };
}
