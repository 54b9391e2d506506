// Cursor gives a reply's text to one hook and its stop to another, so a note passes between them.

import { loadSettings } from "../../config/load.ts";
import { lock, readJson, remove, writeJson } from "../../base/files.ts";
import { scratchDir, scratchPrefix, sessionLock } from "../../store/layout.ts";
import { readState } from "../../store/sessions.ts";
import type { EventBase } from "../../turn/event.ts";
import { modeOf } from "../../turn/switches.ts";
import type { HookCall } from "../adapter.ts";

/** Names a stop: its generation, and how many follow-ups came before it. */
export interface Round {
  generation: string | null;
  loops: number;
}

/** What is known of the running turn. */
export interface TurnNote {
  /** The transcript's size at the prompt. Until it has grown, its last reply is an old one. */
  size?: number;
  /** The latest message. */
  reply?: { generation: string | null; text: string };
  /** A stop that gave up waiting for its message, and whether the transcript stood in for it. */
  missed?: Round & { hadText: boolean };
}

function noteFile(root: string, base: EventBase): string {
  return `${scratchDir(root)}/${scratchPrefix(base)}turn`;
}

/** The note as it stands. */
export function readNote(root: string, base: EventBase): TurnNote {
  return readJson(noteFile(root, base)) ?? {};
}

/** Replaces the note, or with `null` deletes it, and gives the old one. The hooks run side by side. */
export async function swapNote(
  root: string,
  base: EventBase,
  change: (note: TurnNote) => TurnNote | null,
): Promise<TurnNote> {
  using _held = await lock(sessionLock(root, base));
  const old = readNote(root, base);
  const note = change(old);
  if (note) writeJson(noteFile(root, base), note);
  else dropTurn(root, base);
  return old;
}

/** Forgets a turn that has ended. */
export function dropTurn(root: string, base: EventBase): void {
  remove(noteFile(root, base));
}

/** Whether this session's replies are recorded. If not, none may be kept or waited for. */
export async function isRecorded(base: EventBase, { env, root }: HookCall): Promise<boolean> {
  const { settings, broken: brokenSettings } = await loadSettings(env, base.cwd);
  const mode = modeOf(base, { settings, brokenSettings, state: readState(root, base) });
  return mode === "card" || mode === "repair";
}

/** A transcript's size; 0 before its first write. */
export function sizeOf(transcript: string | null): number {
  try {
    return transcript ? Deno.statSync(transcript).size : 0;
  } catch {
    return 0;
  }
}

/** Starts a fresh note for a prompt. */
export async function beginTurn(base: EventBase, call: HookCall): Promise<void> {
  try {
    if (!await isRecorded(base, call)) return dropTurn(call.root, base);
    await swapNote(call.root, base, () => ({ size: sizeOf(base.transcript) }));
  } catch {
    // The reminder can still be given, and the policy reports records that cannot be written.
  }
}
