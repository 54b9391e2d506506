// Draws a message while it streams, as the display hook does where the module is not loaded.

import type { Settings } from "../../../config/schema.ts";
import { cardAfterRepair, type DrawOptions } from "../../../display/draw.ts";
import { drawBatch } from "../../../display/screen.ts";
import type { Batch, Engine, HookOutput, Next } from "./api.ts";
import { type Message, messageOf } from "./messages.ts";
import { refreshSettings } from "./settings.ts";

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
): Promise<HookOutput> {
  batchesBeneath++;
  try {
    const { deny } = await $.env.set("PLAIN_SPEAK_DRAWING", batch.session_id) ?? {};
    if (deny) throw new Error(deny);
    return await next(batch);
  } finally {
    if (--batchesBeneath === 0) await $.env.set("PLAIN_SPEAK_DRAWING", undefined);
  }
}

async function draw(message: Message, { index, delta, final }: Batch): Promise<string> {
  const { text: before, settings, firstReply } = message;
  message.text += delta;
  // After a missed batch, code can no longer be told from a card.
  if (index !== message.batches++) message.settings = null;
  if (!settings || !message.settings || settings.display === "raw") return delta;
  const { display } = settings;
  return await drawBatch({ before, delta, final, display }, () => drawOptions(settings, firstReply))
    // What was held back comes back when the message becomes a row.
    .catch(() => delta);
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
  ]).then(async ([theirs, settings]) => {
    // A message that was begun is finished the same way, whatever has been switched since.
    if (batch.index === 0) message.settings = settings;
    const shown = await draw(message, { ...batch, delta: theirs.displayContent ?? batch.delta });
    message.shown += shown;
    message.isWhole = batch.final;
    return { ...theirs, displayContent: shown };
  });
  message.lastBatch = drawn.catch(() => {});
  return await drawn;
}
