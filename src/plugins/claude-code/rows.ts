// Draws each reply in the conversation, old ones too, and flips a card to its original and back.

import { stripControls } from "../../card/controls.ts";
import { processReply } from "../../card/process.ts";
import type { Settings } from "../../config/schema.ts";
import { isDrawn } from "../../display/compact_card.ts";
import { drawCardAlone } from "../../display/draw.ts";
import { piecesOf } from "../../display/pieces.ts";
import { drawBatch } from "../../display/screen.ts";
import { type Element, element, type Engine, type Next, type ReplySite } from "./api.ts";
import { type Message, messageBehind } from "./messages.ts";
import { replyRepairedBy } from "./repair.ts";
import { lastSettings } from "./settings.ts";
import { drawOptions, MAX_REDRAWN, showsCardsAlone } from "./stream.ts";

/** A reply, ready for the screen. */
interface Faces {
  front: string;
  /** The reply without its card, where the front is the card alone. */
  original: string | null;
}

type Source = Pick<Message, "text" | "isCutShort" | "firstReply">;

/** Draws a whole message. */
export async function facesOf(source: Source, settings: Settings): Promise<Faces> {
  const text = stripControls(source.text);
  if (source.isCutShort) {
    // Half a card, mended, would pass for a whole one.
    const pieces = piecesOf(text, { from: 0, final: true });
    return { front: pieces.map((piece) => piece.text).join(""), original: null };
  }
  const options = drawOptions(settings, source.firstReply);
  const alone = showsCardsAlone(settings) ? drawCardAlone(text, options) : null;
  if (alone) return { front: alone, original: processReply(text, options).reply.trim() || null };
  const whole = { before: "", delta: text, final: true, display: "both" } as const;
  return { front: await drawBatch(whole, () => options), original: null };
}

/** A row is asked for several times as it settles, and again at each scroll and resize. */
const drawn = new Map<string, { text: string; look: string; faces: Faces }>();
/** The rows that a click has turned the other way from the rest. */
const flipped = new Set<string>();
let showsOriginals = false;
let hasOriginals = false;

async function keptFaces(
  $: Engine,
  { row, text, message }: { row: string; text: string; message: Message | null },
  settings: Settings,
): Promise<Faces> {
  const kept = drawn.get(row);
  const look = JSON.stringify([settings, showsCardsAlone(settings), message?.isCutShort]);
  if (kept?.text === text && kept.look === look) return kept.faces;
  const source = message ??
    { text, isCutShort: false, firstReply: await replyRepairedBy($, text).catch(() => null) };
  const faces = await facesOf(source, settings).catch(() => ({ front: text, original: null }));
  drawn.set(row, { text, look, faces });
  return faces;
}

function flipOne($: Engine, row: string): void {
  if (!flipped.delete(row)) flipped.add(row);
  $.ui.invalidate("ui.render");
}

/** Turns every reply to its original, or every one back to its card. */
export function flipAll($: Engine): void {
  showsOriginals = !showsOriginals;
  flipped.clear();
  $.ui.invalidate("ui.render");
}

/** Whether any reply has been drawn as its card alone. */
export function canFlip(): boolean {
  return hasOriginals;
}

/** The words for a button that calls {@linkcode flipAll}. */
export function flipAllLabel(): string {
  return showsOriginals ? "Show cards" : "Show originals";
}

/** Draws one reply. */
export async function drawRow(
  $: Engine,
  site: ReplySite,
  next: Next<ReplySite, Element>,
): Promise<Element> {
  const { requestId: row, props } = site;
  const message = messageBehind(row, props.text);
  const { text } = message ?? props;
  // A row can hold the display hook's work, or ours so far. A reply that we held only quotes such.
  const isDone = !message?.settings && isDrawn(text);
  if (isDone || text.length > MAX_REDRAWN) return await next(site);
  const settings = await lastSettings($).catch(() => null);
  const { front, original } = settings && settings.display !== "raw"
    ? await keptFaces($, { row, text, message }, settings)
    : { front: text, original: null };
  if (original !== null && !hasOriginals) {
    hasOriginals = true;
    $.ui.invalidate("ui.render");
  }
  const isFlipped = original !== null && flipped.has(row) !== showsOriginals;
  const body = await next({ ...site, props: { ...props, text: isFlipped ? original : front } });
  // The main screen has no mouse, and the keyboard reaches only the band.
  if (original === null || !site.viewport?.isFullscreen) return body;
  const { Box, Button } = $.ui.resolve(site);
  const button = element(Button, {
    key: "flip",
    label: isFlipped ? "Show card" : "Show original",
    dimColor: true,
    onPress: () => flipOne($, row),
  });
  return element(Box, { flexDirection: "column" }, body, element(Box, { marginLeft: 2 }, button));
}
