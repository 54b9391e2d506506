import {
  type Effects,
  type HeldTexts,
  initialState,
  type LogEntry,
  type PendingRepair,
  type SessionState,
} from "../turn/state.ts";
import { appendDecision, appendOutput } from "./append.ts";
import { lock, readJson, remove, writeJson } from "../base/files.ts";
import { heldFile, pendingFile, sessionFile, type SessionKey, sessionLock } from "./layout.ts";

/** A session's stored data, as a hook finds it. */
interface Stored {
  state: SessionState;
  pending: PendingRepair | null;
}

/** Reads a session's state without taking its lock. */
export function readState(root: string, key: SessionKey): SessionState {
  return { ...initialState(key), ...readJson<SessionState>(sessionFile(root, key)) };
}

/** What a session's open dialogs and its error say. */
export function readHeldTexts(root: string, key: SessionKey): HeldTexts {
  return readJson<HeldTexts>(heldFile(root, key)) ?? {};
}

/** The numbers of the events whose dialog or error the session is still waiting at. */
function heldEvents({ activity }: SessionState): number[] {
  const dialogs = activity?.dialogs?.map(({ seq }) => seq) ?? [];
  return activity?.state === "error" && !activity.ended ? [...dialogs, activity.since] : dialogs;
}

/**
 * Keeps the text of each open dialog, and deletes the others. The file exists even without text:
 * the launcher starts a hook after a tool call only if it finds this file.
 */
function storeHeldTexts(root: string, before: SessionState, { state, held }: Effects): void {
  const events = heldEvents(state);
  if (!held && events.join() === heldEvents(before).join()) return;
  if (!events.length) return remove(heldFile(root, state));
  const texts = { ...readHeldTexts(root, state), ...held };
  writeJson(heldFile(root, state), Object.fromEntries(events.map((seq) => [seq, texts[seq]])));
}

/** Stores a decision and its record. */
export async function appendEntry(
  root: string,
  { record, decision, output }: LogEntry,
): Promise<void> {
  if (record) await appendOutput(root, record, output);
  await appendDecision(root, { ...decision, durationMs: Math.round(performance.now()) });
}

/**
 * The order of the writes makes a kill safe at any point. A pending reply is stored before the
 * record that refers to it. The state, which marks a stop as handled, is stored after the records.
 */
async function storeEffects(root: string, before: Stored, effects: Effects): Promise<void> {
  const { state, pending } = effects;
  if (pending && pending !== before.pending) writeJson(pendingFile(root, state), pending);
  for (const entry of effects.entries) await appendEntry(root, entry);
  storeHeldTexts(root, before.state, effects);
  if (JSON.stringify(state) !== JSON.stringify(before.state)) {
    writeJson(sessionFile(root, state), state);
  }
  if (before.pending && !pending) remove(pendingFile(root, state));
}

/**
 * Reads a session, calls `decide` and stores the effects, all under the session's lock. If this
 * throws, the caller must not send a repair request: the state may not record it, so it could repeat.
 */
export async function updateSession(
  root: string,
  key: SessionKey,
  decide: (stored: Stored) => Effects,
): Promise<Effects> {
  using _held = await lock(sessionLock(root, key));
  const before = {
    state: readState(root, key),
    pending: readJson<PendingRepair>(pendingFile(root, key)),
  };
  const effects = decide(before);
  await storeEffects(root, before, effects);
  return effects;
}

/** Sets some fields of a session's state. */
export async function changeState(
  root: string,
  key: SessionKey,
  fields: Partial<SessionState>,
): Promise<void> {
  await updateSession(root, key, ({ state, pending }) => (
    { state: { ...state, ...fields }, pending, entries: [], verdict: {} }
  ));
}
