// Draws each reply in the conversation, and switches between a card and its original reply.

import { stripControls } from "../../card/controls.ts";
import { processReply } from "../../card/process.ts";
import type { Settings } from "../../config/schema.ts";
import { isDrawn } from "../../display/compact_card.ts";
import { drawCardAlone } from "../../display/draw.ts";
import { piecesOf } from "../../display/pieces.ts";
import { drawBatch } from "../../display/screen.ts";
import { type Element, element, type Engine, type Next, type ReplySite } from "./api.ts";
import { messageOfRow } from "./messages.ts";
import { replyRepairedBy } from "./repair.ts";
import { cachedSettings } from "./settings.ts";
import type { Drawing, Message, Screen, State } from "./state.ts";
import { drawOptions, MAX_REDRAWN, showsCardsAlone } from "./stream.ts";

type Source = Pick<Message, "text" | "firstReply"> & Partial<Message>;

/** Draws a whole message. */
export async function drawMessage(
  source: Source,
  settings: Settings,
  isCardAlone: boolean,
): Promise<Drawing> {
  const text = stripControls(source.text);
  if (source.isCutShort) {
    // If half a card were mended, it would look complete.
    const pieces = piecesOf(text, { from: 0, final: true });
    return { text: pieces.map((piece) => piece.text).join(""), original: null };
  }
  const options = drawOptions(settings, source);
  const card = isCardAlone ? drawCardAlone(text, options) : null;
  if (card) return { text: card, original: processReply(text, options).reply.trim() || null };
  const whole = { before: "", delta: text, final: true, display: "both" } as const;
  return { text: await drawBatch(whole, () => options), original: null };
}

async function cachedDrawing(
  $: Engine,
  state: State,
  { row, text, message }: { row: string; text: string; message: Message | null },
): Promise<Drawing> {
  const { screen, conversation } = state;
  const asWritten = { text, original: null };
  const settings = await cachedSettings($, state).catch(() => null);
  if (!settings || settings.display === "raw") return asWritten;
  const isCardAlone = showsCardsAlone(screen, settings);
  const cacheKey = JSON.stringify(
    [settings, isCardAlone, message?.isCutShort, message?.hasBackgroundWork],
  );
  const cached = screen.drawings.get(row);
  if (cached?.source === text && cached.cacheKey === cacheKey) return cached.drawing;
  const source = message ??
    { text, firstReply: await replyRepairedBy($, conversation, text).catch(() => null) };
  const drawing = await drawMessage(source, settings, isCardAlone).catch(() => asWritten);
  screen.drawings.set(row, { source: text, cacheKey, drawing });
  return drawing;
}

function flipRow($: Engine, { flippedRows }: Screen, row: string): void {
  if (!flippedRows.delete(row)) flippedRows.add(row);
  $.ui.invalidate("ui.render");
}

/** Switches every reply to its original, or back to its card. */
export function flipAll($: Engine, screen: Screen): void {
  screen.showsOriginals = !screen.showsOriginals;
  screen.flippedRows.clear();
  $.ui.invalidate("ui.render");
}

/** Draws one reply. */
export async function drawRow(
  $: Engine,
  state: State,
  site: ReplySite,
  next: Next<ReplySite, Element>,
): Promise<Element> {
  const { screen } = state;
  const { requestId: row, props } = site;
  const message = messageOfRow(screen, row, props.text);
  const { text } = message ?? props;
  // The display hook may have drawn this card. If the module streamed it, the reply only quotes one.
  const isAlreadyDrawn = !message?.settings && isDrawn(text);
  if (isAlreadyDrawn || text.length > MAX_REDRAWN) return await next(site);
  const { text: drawn, original } = await cachedDrawing($, state, { row, text, message });
  if (original !== null && !screen.hasOriginals) {
    screen.hasOriginals = true;
    $.ui.invalidate("ui.render");
  }
  const isFlipped = original !== null && screen.flippedRows.has(row) !== screen.showsOriginals;
  const body = await next({ ...site, props: { ...props, text: isFlipped ? original : drawn } });
  // The main screen has no mouse, and the keyboard reaches only the band.
  if (original === null || !site.viewport?.isFullscreen) return body;
  const { Box, Button } = $.ui.resolve(site);
  const button = element(Button, {
    key: "flip",
    label: isFlipped ? "Show card" : "Show original",
    dimColor: true,
    onPress: () => flipRow($, screen, row),
  });
  return element(Box, { flexDirection: "column" }, body, element(Box, { marginLeft: 2 }, button));
}
