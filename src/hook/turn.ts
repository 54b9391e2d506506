import { shouldStartAlerts } from "../alerts/start.ts";
import { callerOf } from "../hosts/claude-code/caller.ts";
import { ADAPTERS } from "../hosts/adapters.ts";
import { modifiedAt } from "../base/files.ts";
import { pendingFile } from "../store/layout.ts";
import { isPruneDue } from "../store/prune_due.ts";
import { dropBatches, sweepScratch } from "./sweep.ts";
import type { HostEvent } from "../turn/event.ts";
import { cutsTurnShort } from "../turn/repair.ts";
import { decide } from "./decide.ts";
import { countIgnoredStop } from "./missed_replies.ts";
import { EXIT_FOR_ALERTS, EXIT_FOR_UPKEEP, type Invocation } from "./run.ts";
import { printOutput } from "./stdio.ts";
import { turnNotes } from "./turn_notes.ts";

/** How long a repair reply that has just been given may take to reach the transcript. */
const REPAIR_FLUSH_MS = 600;

/** Whether an event would cancel a pending repair, so that its reply must be looked for first. */
function endsWait(event: HostEvent): boolean {
  return event.kind === "prompt" || (event.kind === "signal" && event.signal === "ended");
}

/** Handles any event but a display batch: payload, neutral event, verdict, output. */
export async function turnHook(call: Invocation): Promise<number> {
  const host = callerOf(call.host, call);
  const adapter = host && (await ADAPTERS[host]()).adapter;
  const event = await adapter?.toEvent(call, turnNotes(call));
  const { root } = call;
  if (host && !event && call.event === "stop") countIgnoredStop(root, host, call.payload);
  if (!adapter || !event) return 0;
  call.onSession(event);
  if (adapter.repairEvent && endsWait(event) && modifiedAt(pendingFile(root, event)) !== null) {
    const { settleLate } = await import("./late_repair.ts");
    await settleLate(event, { ...call, adapter, patienceMs: REPAIR_FLUSH_MS });
  }
  const verdict = await decide(event, {
    ...call,
    traits: adapter.traits,
    via: `${call.host} ${call.via}`,
  });
  const output = adapter.toOutput(verdict, event);
  if (output) printOutput(output);

  // A message that was cut short has no final batch, which would have deleted its scratch file.
  if (event.kind === "signal" && cutsTurnShort(event)) {
    dropBatches(root, event);
  }
  await sweepScratch(root);
  if (await shouldStartAlerts(event, call).catch(() => false)) return EXIT_FOR_ALERTS;
  const mustWatch = verdict.ask && adapter.repairEvent;
  return mustWatch || isPruneDue(root, Date.now()) ? EXIT_FOR_UPKEEP : 0;
}
