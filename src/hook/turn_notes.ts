import { lock, readJson, remove, tryStat, writeJson } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import type { HookCall, TurnNotes } from "../hosts/adapter.ts";
import { pendingFile, scratchDir, scratchPrefix, sessionLock } from "../store/layout.ts";
import { readState } from "../store/sessions.ts";
import type { EventBase } from "../turn/event.ts";
import { modeOf } from "../turn/switches.ts";

/** Lets an adapter keep data between the hooks of one turn. Only recorded sessions get a file. */
export function turnNotes({ root, env }: HookCall): TurnNotes {
  const fileOf = (base: EventBase): string => `${scratchDir(root)}/${scratchPrefix(base)}turn`;

  async function isRecorded(base: EventBase): Promise<boolean> {
    const { settings, broken: brokenSettings } = await loadSettings(env, base.cwd);
    const mode = modeOf(base, { settings, brokenSettings, state: readState(root, base) });
    return mode === "card" || mode === "repair";
  }

  function read<T>(base: EventBase): Partial<T> {
    return readJson(fileOf(base)) ?? {};
  }

  async function swap<T>(
    base: EventBase,
    change: (note: Partial<T>) => T | null,
  ): Promise<Partial<T>> {
    try {
      if (!await isRecorded(base)) return {};
      using _held = await lock(sessionLock(root, base));
      const old = read<T>(base);
      const note = change(old);
      if (note) writeJson(fileOf(base), note);
      else remove(fileOf(base));
      return old;
    } catch {
      // The event can be handled without the note. The policy reports unwritable records.
      return {};
    }
  }

  return {
    isRecorded,
    read,
    swap,
    drop(base): void {
      if (tryStat(fileOf(base))) remove(fileOf(base));
    },
    awaitsRepairReply: (base) => tryStat(pendingFile(root, base)) !== null,
  };
}
