import { seal, unseal } from "../base/crypto.ts";
import { loadSettings } from "../config/load.ts";
import { checkpointOf, drawLatest } from "../display/screen.ts";
import { callerOf } from "../hosts/claude-code/caller.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { shareBatch, type StoredBatch } from "../store/batches.ts";
import { modifiedAt, remove } from "../base/files.ts";
import { batchesFile } from "../store/layout.ts";
import { readState } from "../store/sessions.ts";
import type { SessionState } from "../turn/state.ts";
import { modeOf } from "../turn/switches.ts";
import type { Invocation } from "./run.ts";
import { printOutput } from "./stdio.ts";

/** How long a batch waits for an earlier batch. This must be less than the hook's deadline. */
const BATCH_TIMEOUT_MS = 4000;

function textOf(
  { delta, sealed }: StoredBatch,
  messageId: string,
): Promise<string | null> | string | null {
  return sealed && delta !== null ? unseal(delta, messageId) : delta;
}

/** Handles one batch of a message on its way to the screen. Printing nothing leaves it as is. */
export async function displayHook(call: Invocation): Promise<number> {
  const host = callerOf(call.host, call);
  const dialect = host && (await ADAPTERS[host]()).adapter.display;
  const batch = dialect?.toBatch(call);
  // In a scripted run, the redrawn text would become the script's result.
  if (!dialect || !batch?.attended) return 0;
  const { root, env } = call;
  const { index, delta, final, messageId } = batch;
  const { settings, broken } = await loadSettings(env, batch.cwd);
  const state = readState(root, batch);
  // A batch can outlive an interrupt, and must not recreate the scratch file that was deleted.
  const isLate = ({ cutShort }: SessionState): boolean =>
    cutShort !== null && cutShort === batch.turn;
  if (isLate(state)) return 0;
  const mode = modeOf(batch, { settings, brokenSettings: broken, state });
  // Each registration keeps its own batches, or the first to finish would delete the other's.
  const path = batchesFile(root, batch, `${call.via} ${messageId}`);
  const wanted = mode === "repair" && settings.display !== "raw" ? settings.display : undefined;
  // Finish drawing a message that has begun, even if Plain Speak was switched off meanwhile.
  if (!wanted && modifiedAt(path) === null) return 0;

  // A killed turn leaves its batches on disk. They are encrypted with the message's id, which is
  // not stored.
  const sealed = settings.output === "off";
  const own = {
    index,
    delta: sealed ? await seal(delta, messageId) : delta,
    sealed,
    display: wanted,
  };
  const textsOf = (batches: StoredBatch[]): Promise<(string | null)[]> =>
    Promise.all(batches.map((stored) => textOf(stored, messageId)));
  const batches = await shareBatch(path, own, {
    final,
    timeoutMs: BATCH_TIMEOUT_MS,
    checkpointOf: async (batches) => checkpointOf(await textsOf(batches), batches[0]!.checkpoint),
  });
  if (isLate(readState(root, batch))) remove(path);
  const { display, checkpoint: after } = batches[0]!;
  if (!display) return 0;
  const deltas = await textsOf(batches);
  const drawn = await drawLatest(deltas, { final, display, after }, async () => {
    const { repairedCard } = await import("./repaired_card.ts");
    return { ...settings, repaired: repairedCard(root, batch, settings) };
  });
  if (drawn !== null && drawn !== delta) printOutput(dialect.toOutput(drawn));
  return 0;
}
