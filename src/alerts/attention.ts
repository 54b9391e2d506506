// Tells whether the user is at their computer, from input to the agents' terminals and the page.

import { modifiedAt, writeJson } from "../base/files.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { lastInputAt, listProcesses } from "../platform/terminals/processes.ts";
import { terminalProcess } from "../session/terminal.ts";
import type { Row } from "../session/types.ts";
import { alertsFile } from "./files.ts";

/** The user counts as typing for this long after a key. Linux's record can be 8 seconds old. */
const TYPING_MS = 20_000;

/** The user counts as away after this long without input. */
const AWAY_MS = 60_000;

/** Gemini CLI asks its terminal for the background colour this often, and the reply is input. */
const COLOUR_POLL_MS = { every: 60_000, tolerance: 1500 };

/** When a terminal last had any input, and when it last had input from the user. */
interface TerminalInput {
  any: number;
  user: number;
}

/** Adds a terminal's latest input time to what was known before. */
export function withInput(known: TerminalInput | undefined, time: number): TerminalInput {
  if (!known) return { any: time, user: time };
  const gap = time - known.any;
  const isPoll = Math.abs(gap - COLOUR_POLL_MS.every) <= COLOUR_POLL_MS.tolerance;
  return { any: time, user: gap === 0 || isPoll ? known.user : time };
}

/** Records that the user is using the page now. */
export function recordPageActivity(env: Env): void {
  writeJson(alertsFile(stateDir(env), "page"), null);
}

function keyOf({ host, session }: Row): string {
  return `${host}/${session}`;
}

/** Watches for the user's input. */
export class Attention {
  /** Each session's terminal device. */
  #devices = new Map<string, string>();
  #inputs = new Map<string, TerminalInput>();
  /** The sessions and prompts for which the devices were looked up. */
  #lookedUpFor = "";

  constructor(readonly env: Env, readonly wallClock: () => number) {}

  /** Finds the sessions' terminals. `ps` is run again only if a session may have changed window. */
  async findTerminals(sessions: readonly Row[]): Promise<void> {
    const state = sessions.map((row) => `${keyOf(row)} ${row.prompts} ${row.closed}`).sort().join();
    if (state === this.#lookedUpFor) return;
    const processes = await listProcesses();
    this.#devices.clear();
    for (const row of sessions) {
      const device = (await terminalProcess(this.env, row, processes))?.device;
      if (device) this.#devices.set(keyOf(row), device);
    }
    this.#lookedUpFor = state;
  }

  #lastKeyAt(device: string): number | null {
    const time = lastInputAt(device);
    if (time === null) return null;
    const input = withInput(this.#inputs.get(device), time);
    this.#inputs.set(device, input);
    return input.user;
  }

  /** A time far in the future is not recent: the clock has been set back since. */
  #isRecent(time: number | null, withinMs: number): boolean {
    return time !== null && Math.abs(this.wallClock() - time) < withinMs;
  }

  /** Whether the user is typing in a session's terminal. */
  isTypingIn(row: Row): boolean {
    const device = this.#devices.get(keyOf(row));
    return device !== undefined && this.#isRecent(this.#lastKeyAt(device), TYPING_MS);
  }

  /** Whether the user has used the page or any agent's terminal in the last minute. */
  isPresent(): boolean {
    const page = modifiedAt(alertsFile(stateDir(this.env), "page"));
    return [page, ...this.#devices.values().map((device) => this.#lastKeyAt(device))]
      .some((time) => this.#isRecent(time, AWAY_MS));
  }
}
