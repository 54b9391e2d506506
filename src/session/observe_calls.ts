// Matches a session's dialogs with the tool calls in its transcript.

import { fingerprint } from "../base/fingerprint.ts";
import type { Monitor, ToolCall } from "../hosts/monitor.ts";
import { platform } from "../platform/mod.ts";
import type { OpenDialog } from "../turn/activity.ts";
import type { WindowProcess } from "../turn/activity.ts";
import { type DialogContent, dialogContent, optionKey } from "../turn/dialog.ts";
import type { StoredSession } from "./stored.ts";

/** A shorter command could appear by chance inside another. */
const MIN_COMMAND_CHARS = 6;

/** Whether a window started a command after `since`, and the command is still running. */
function isRunningCommand(window: WindowProcess, command: string, since: number): boolean {
  if (command.length < MIN_COMMAND_CHARS || !platform.isRecordedAlive(window)) return false;
  return platform.childrenOf(window.pid)
    .some(({ startedAt, commandLine }) => startedAt > since && commandLine.includes(command));
}

function isCallOf({ call }: OpenDialog, { name, detail }: ToolCall): boolean {
  return call === name || call === fingerprint(detail);
}

/** The `seq` of each dialog whose tool call has a result, or whose command is running. */
export async function answeredDialogs(
  { activity: { dialogs }, windows = [], transcript }: StoredSession,
  mainCalls: ToolCall[],
  { monitor, writtenAt }: { monitor?: Monitor; writtenAt?: number },
): Promise<number[]> {
  const answered = [];
  for (const [position, dialog] of dialogs.entries()) {
    const { agent, call, tool, ts } = dialog;
    const calls = agent ? await monitor?.subagentCalls?.(transcript ?? "", agent) ?? [] : mainCalls;
    const own = calls.filter((one) => isCallOf(dialog, one));
    // Identical calls are answered oldest first, so the newer dialogs take the waiting calls.
    const newer = dialogs.slice(position + 1).filter((other) =>
      other.call === call && other.agent === agent
    );
    const waiting = own.filter(({ result }) => result === null).length;
    const hasResult = own.length > waiting && waiting <= (dialog.hostId ? 0 : newer.length);
    const candidates = calls.filter(({ name, result }) =>
      result === null && (!tool || name === tool)
    );
    const asking = own.at(-1) ?? (candidates.length === 1 ? candidates[0] : undefined);
    const hasBegun = asking && waiting <= 1 &&
      windows.some((window) => isRunningCommand(window, asking.detail, Date.parse(ts)));
    // If the transcript has not grown, the result may belong to an earlier, identical call.
    if ((hasResult && (writtenAt || agent)) || hasBegun) answered.push(dialog.seq);
  }
  return answered;
}

/** The question or the plan in the only call that has no result yet. */
export function waitingQuestion(calls: ToolCall[]): DialogContent | undefined {
  const [call, ...others] = calls.filter(({ result }) => result === null);
  const [first] = call?.asked ?? [];
  if (!first || others.length) return undefined;
  if (first.kind === "plan") {
    return dialogContent({ kind: "plan", detail: first.text, format: "markdown" });
  }
  const questions = call!.asked!.map(({ text, options, multiple }, position) => ({
    number: position + 1,
    text,
    multiple,
    options: options.map(({ label, description }, position) => (
      { key: optionKey(position), text: label, description, recommended: false }
    )),
  }));
  return dialogContent({ kind: "question", questions });
}
