// Finds the process that shows a session in a terminal, and takes the user there.

import { realPath } from "../base/files.ts";
import { oneLine } from "../card/plain.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { platform } from "../platform/mod.ts";
import { type FocusResult, focusTerminal } from "../platform/terminals/focus.ts";
import {
  folderOf,
  type ListedProcess,
  listProcesses,
  nameOf,
  type ProcessList,
} from "../platform/terminals/processes.ts";
import { readState } from "../store/sessions.ts";
import { hostName } from "../transcript/model.ts";
import { isDemoSession } from "../turn/records.ts";
import type { Row } from "./types.ts";

/** The host's only terminal in a session's folder, or `null` if there are none or several. */
async function onlyWindowInFolder(
  { host, cwd }: Row,
  processes: ProcessList,
): Promise<ListedProcess | null> {
  const found: ListedProcess[] = [];
  for (const process of processes.values()) {
    if (!cwd || !process.device || nameOf(process) !== host) continue;
    if (await folderOf(process.pid) === realPath(cwd)) found.push(process);
  }
  return new Set(found.map(({ device }) => device)).size === 1 ? found[0]! : null;
}

/** The process that shows a session in a terminal, or `null` if that is not known. */
export async function terminalProcess(
  env: Env,
  row: Row,
  processes: ProcessList,
): Promise<ListedProcess | null> {
  const { windows = [] } = readState(stateDir(env), row);
  // Codex runs its hooks in a daemon, so they cannot record the window.
  if (!windows.length) return await onlyWindowInFolder(row, processes);
  const latest = windows.findLast((window) => platform.isRecordedAlive(window));
  const process = latest && processes.get(latest.pid);
  return process?.device ? process : null;
}

/** The result of switching to a session's window. */
export interface GoResult {
  /** Whether the session's window, pane or terminal program was brought into view. */
  isShown: boolean;
  /** What happened, and what the user has left to do. */
  message: string;
}

function describe({ pane, program, device, raised, hint }: FocusResult, who: string): GoResult {
  if (pane && !pane.client) {
    const attach = platform.formatCommand({ words: pane.attach });
    const message =
      `It is in the tmux pane ${pane.name}, which no terminal shows. To see it, run: ${attach}`;
    return { isShown: false, message };
  }
  const place = program.startsWith("sshd") ? "a terminal that is connected over SSH" : program;
  const sentences = [
    pane && `Selected its tmux pane, ${pane.name}.`,
    raised === "terminal" && `Brought its ${program} window to the front.`,
    raised === "program" && `Brought ${program} to the front. Look there for ${who}.`,
    !raised && `Switch to ${place} yourself (${device}), and look for ${who}.`,
  ];
  const message = [oneLine(sentences.filter(Boolean).join(" ")), hint].filter(Boolean).join("\n");
  return { isShown: Boolean(pane || raised), message };
}

/** Brings a session's window to the front, or else says what is known of where it is. */
export async function goToSession(env: Env, row: Row): Promise<GoResult> {
  const notShown = (message: string): GoResult => ({ isShown: false, message: oneLine(message) });
  if (isDemoSession(row.session)) return notShown("This is a demo, so it has no window.");
  if (row.closed) {
    return notShown(
      `Its window is closed.${row.resume ? ` To reopen it, run: ${row.resume}` : ""}`,
    );
  }
  const who = `${hostName(row.host)} in ${row.cwd ?? "an unknown folder"}`;
  const processes = await listProcesses();
  const process = await terminalProcess(env, row, processes);
  if (!process) return notShown(`Plain Speak cannot find its window. Look for ${who}.`);
  return describe(await focusTerminal(process, processes), who);
}
