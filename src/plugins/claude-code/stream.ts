// Draws a message while it streams, as the display hook does where the module is not loaded.

import type { Settings } from "../../config/schema.ts";
import { cardAfterRepair, type DrawOptions } from "../../display/draw.ts";
import { checkpointOf, drawBatch } from "../../display/screen.ts";
import type { Batch, Engine, HookOutput, Next } from "./api.ts";
import { type Message, messageOf } from "./messages.ts";
import { refreshSettings } from "./settings.ts";

/**
 * Claude Code cuts a row that a module has changed at 100,000 characters. So a longer reply is
 * never held back behind its card, and its row is left alone.
 */
export const MAX_REDRAWN = 90_000;

/** How a message is drawn under these settings. */
export function drawOptions(settings: Settings, firstReply: string | null): DrawOptions {
  const repaired: DrawOptions["repaired"] = (answer) =>
    firstReply === null ? null : cardAfterRepair(firstReply, answer, settings);
  return { ...settings, hasFlip: true, repaired };
}

let hearsHooks = false;
let batchesBeneath = 0;

/** Notes that the events of command hooks reach the module. An organization's guard stops them. */
export function noteStreaming($: Engine): void {
  if (!hearsHooks) $.ui.invalidate("ui.render");
  hearsHooks = true;
}

/** Whether it is the module that draws a streaming message, and not the display hook. */
export function isStreaming(): boolean {
  return hearsHooks;
}

/**
 * Whether the module shows cards alone. Where the display hook streams them instead, it sends the
 * user to ctrl+o for the reply, so the reply must show there.
 */
export function showsCardsAlone(settings: Settings): boolean {
  return hearsHooks && settings.display === "card";
}

/**
 * Runs the command hooks, ours excepted: the launcher stands aside while this variable names its
 * session. It is set no longer than need be, so that if the module goes, that hook draws again.
 */
async function runOtherHooks(
  $: Engine,
  batch: Batch,
  next: Next<Batch, HookOutput>,
): Promise<{ theirs: HookOutput; stoodAside: boolean }> {
  batchesBeneath++;
  const stoodAside = await $.env.set("PLAIN_SPEAK_DRAWING", batch.session_id)
    .then((result) => !result?.deny, () => false);
  const theirs = await next(batch).catch(() => ({}));
  if (--batchesBeneath === 0) await $.env.set("PLAIN_SPEAK_DRAWING", undefined).catch(() => {});
  return { theirs, stoodAside };
}

/** Draws a batch from the latest point at which nothing was held, so a long reply stays quick. */
async function drawOn(message: Message, batch: Batch, settings: Settings): Promise<string> {
  const { text, read, firstReply } = message;
  const { delta, final } = batch;
  const options = (): DrawOptions => drawOptions(settings, firstReply);
  const start = text.length - delta.length;
  if (settings.display === "card" && start <= MAX_REDRAWN) {
    const display = text.length <= MAX_REDRAWN ? "card" : "both";
    return await drawBatch({ before: "", delta: text, final, display }, options);
  }
  const { at, after } = final ? { at: 0, after: undefined } : read;
  const checkpoint = final ? null : checkpointOf([text.slice(at)], after);
  if (checkpoint) message.read = { at: text.length, after: checkpoint };
  const before = text.slice(at, start);
  return await drawBatch({ before, after, delta, final, display: "both" }, options);
}

async function draw(message: Message, batch: Batch): Promise<string> {
  message.text += batch.delta;
  // After a missed batch, code can no longer be told from a card.
  if (batch.index !== message.batches++) message.settings = null;
  const { settings } = message;
  if (!settings || settings.display === "raw") return batch.delta;
  // If drawing fails, what was held comes back when the message becomes a row.
  return await drawOn(message, batch, settings).catch(() => batch.delta);
}

/** What to show in a batch's place. The user's own display hooks go first. */
export async function streamBatch(
  $: Engine,
  batch: Batch,
  next: Next<Batch, HookOutput>,
): Promise<HookOutput> {
  noteStreaming($);
  const message = messageOf(batch);
  // Batches overlap, and each has to be drawn after the one before it.
  const drawn = Promise.all([
    runOtherHooks($, batch, next),
    batch.index === 0 ? refreshSettings($).catch(() => null) : null,
    message.lastBatch,
  ]).then(async ([{ theirs, stoodAside }, settings]) => {
    // A message that was begun is finished the same way, whatever has been switched since.
    if (batch.index === 0) message.settings = settings;
    if (!stoodAside) message.settings = null;
    const shown = await draw(message, { ...batch, delta: theirs.displayContent ?? batch.delta });
    message.shown += shown;
    message.isWhole = batch.final;
    return { ...theirs, displayContent: shown };
  });
  message.lastBatch = drawn.catch(() => {});
  return await drawn;
}
