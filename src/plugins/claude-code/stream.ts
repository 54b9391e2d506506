// Draws a message while it streams, as the display hook does where the module is not loaded.

import type { Settings } from "../../config/schema.ts";
import { cardAfterRepair, type DrawOptions } from "../../display/draw.ts";
import { checkpointOf, drawBatch } from "../../display/screen.ts";
import type { Batch, Engine, HookOutput, Next } from "./api.ts";
import { messageOf } from "./messages.ts";
import { replyUnderRepair } from "./repair.ts";
import { refreshSettings } from "./settings.ts";
import type { Message, Screen, State } from "./state.ts";

/**
 * Claude Code cuts a row that a module has changed at 100,000 characters. So a longer reply is
 * never hidden behind its card, and its row is not redrawn.
 */
export const MAX_REDRAWN = 90_000;

/** How a message is drawn under these settings. */
export function drawOptions(
  settings: Settings,
  { firstReply = null, hasBackgroundWork }: Partial<Message>,
): DrawOptions {
  const options = { ...settings, backgroundWork: hasBackgroundWork };
  const repaired: DrawOptions["repaired"] = (repairReply) =>
    firstReply === null ? null : cardAfterRepair(firstReply, repairReply, options);
  return { ...options, hasFlip: true, repaired };
}

/** Records that the events of command hooks reach the module. */
export function noteHookEvent($: Engine, screen: Screen): void {
  if (!screen.receivesHookEvents) $.ui.invalidate("ui.render");
  screen.receivesHookEvents = true;
}

/**
 * Whether the module shows cards without their replies. If the display hook streams the cards, it
 * tells the user to press ctrl+o for the reply, so the module must not hide the reply there.
 */
export function showsCardsAlone(screen: Screen, settings: Settings): boolean {
  return screen.receivesHookEvents && settings.display === "card";
}

/**
 * Runs the command hooks except ours, which the launcher skips while this variable names its
 * session. The variable is set only briefly, so our hook draws again if the module is unloaded.
 */
async function runOtherHooks(
  $: Engine,
  screen: Screen,
  batch: Batch,
  next: Next<Batch, HookOutput>,
): Promise<{ output: HookOutput; skippedOurs: boolean }> {
  screen.pendingBatches++;
  const skippedOurs = await $.env.set("PLAIN_SPEAK_DRAWING", batch.session_id)
    .then((result) => !result?.deny, () => false);
  const output = await next(batch).catch(() => ({}));
  if (--screen.pendingBatches === 0) {
    await $.env.set("PLAIN_SPEAK_DRAWING", undefined).catch(() => {});
  }
  return { output, skippedOurs };
}

/** Starts from the message's checkpoint, so that a long reply is not scanned again each time. */
async function drawDelta(message: Message, batch: Batch, settings: Settings): Promise<string> {
  const { text } = message;
  const { delta, final } = batch;
  const options = (): DrawOptions => drawOptions(settings, message);
  const start = text.length - delta.length;
  if (settings.display === "card" && start <= MAX_REDRAWN) {
    const display = text.length <= MAX_REDRAWN ? "card" : "both";
    return await drawBatch({ before: "", delta: text, final, display }, options);
  }
  const { at, after } = final ? { at: 0, after: undefined } : message.checkpoint;
  const checkpoint = final ? null : checkpointOf([text.slice(at)], after);
  if (checkpoint) message.checkpoint = { at: text.length, after: checkpoint };
  const before = text.slice(at, start);
  return await drawBatch({ before, after, delta, final, display: "both" }, options);
}

async function addBatch(message: Message, batch: Batch): Promise<string> {
  message.text += batch.delta;
  // After a missed batch, code can no longer be told from a card.
  if (batch.index !== message.batches++) message.settings = null;
  const { settings } = message;
  if (!settings || settings.display === "raw") return batch.delta;
  // If drawing fails, the text that was held back returns when the message becomes a row.
  return await drawDelta(message, batch, settings).catch(() => batch.delta);
}

/** What to show in place of a batch. The user's own display hooks run first. */
export async function streamBatch(
  $: Engine,
  state: State,
  batch: Batch,
  next: Next<Batch, HookOutput>,
): Promise<HookOutput> {
  const { screen, conversation } = state;
  noteHookEvent($, screen);
  const message = messageOf(screen, batch.message_id, replyUnderRepair(conversation, batch));
  // Batches overlap, and each has to be drawn after the one before it.
  const drawn = Promise.all([
    runOtherHooks($, screen, batch, next),
    batch.index === 0 ? refreshSettings($, state).catch(() => null) : null,
    message.lastBatch,
  ]).then(async ([{ output, skippedOurs }, settings]) => {
    // A message keeps the settings that it began with.
    if (batch.index === 0) message.settings = settings;
    if (!skippedOurs) message.settings = null;
    const delta = output.displayContent ?? batch.delta;
    const shown = await addBatch(message, { ...batch, delta });
    message.shown += shown;
    message.isComplete = batch.final;
    return { ...output, displayContent: shown };
  });
  message.lastBatch = drawn.catch(() => {});
  return await drawn;
}
