import type { Clock } from "../base/time.ts";
import { remove } from "../base/files.ts";
import { loadSettings } from "../config/load.ts";
import type { Env } from "../config/paths.ts";
import { activityOf } from "../session/stored.ts";
import { callingWindow, track } from "../session/track.ts";
import { appendEntry, readState, updateSession } from "../store/sessions.ts";
import { pendingFile } from "../store/layout.ts";
import { closeRepair, onSignal } from "../turn/repair.ts";
import type { HostEvent, Traits, Verdict } from "../turn/event.ts";
import type { Effects, PendingRepair, PolicyInput } from "../turn/state.ts";
import { onPrompt, onStart } from "../turn/inject.ts";
import { heldTextOf } from "./dialog_content.ts";
import { countStop } from "./missed_replies.ts";
import { missedEvents } from "./missed_stop.ts";
import { logFailure } from "./run.ts";

interface HookContext {
  root: string;
  env: Env;
  traits: Traits;
  via: string;
  /** Tests pass in a clock. By default an event is dated at the process's start. */
  clock?: Pick<Clock, "now">;
}

async function ruleFor(
  root: string,
  event: HostEvent,
  host: Pick<PolicyInput, "settings" | "traits">,
): Promise<(input: PolicyInput) => Effects> {
  switch (event.kind) {
    case "start":
      return (input) => onStart(event, input);
    case "prompt":
      return (input) => onPrompt(event, input);
    case "signal":
      return (input) => onSignal(event, input);
    case "stop":
      return await (await import("./stop_rule.ts")).stopRule(root, event, host);
  }
}

/** Cancels a repair request. Without stored state, it could be sent a second time. */
async function cancelRepairRequest(root: string, pending: PendingRepair): Promise<void> {
  const ending = { outcome: "failed", reason: "cannot-mark", now: Date.now() } as const;
  try {
    await appendEntry(root, closeRepair(pending, ending));
    remove(pendingFile(root, pending.decision));
  } catch {
    // The records folder is not writable, so there is nowhere to report this.
  }
}

/** Applies the policy to one event, stores the effects, and returns what to tell the host. */
export async function decide(
  event: HostEvent,
  { root, env, traits, via, clock }: HookContext,
): Promise<Verdict> {
  for (const missed of await missedEvents(root, event).catch(() => [])) {
    await decide(missed, { root, env, traits, via, clock });
  }
  const { settings, broken, notice } = await loadSettings(env, event.cwd);
  const rule = await ruleFor(root, event, { settings, traits });
  const heldText = settings.output === "off" ? undefined : await heldTextOf(event);
  const known = {
    settings,
    brokenSettings: broken,
    settingsNotice: notice,
    window: callingWindow(env),
    heldText,
    traits,
    via,
    startedAt: clock?.now() ?? performance.timeOrigin,
  };
  function apply({ state, pending }: Pick<PolicyInput, "state" | "pending">): Effects {
    const activity = state.activity && activityOf(root, state);
    const input = {
      ...known,
      state: { ...state, activity },
      pending,
      now: (clock ?? Date).now(),
    };
    const effects = rule(input);
    return { ...effects, ...track(event, input, effects) };
  }
  let decided: Effects | undefined;
  try {
    const effects = await updateSession(root, event, (stored) => decided = apply(stored));
    if (event.kind === "stop") countStop(root, event, effects.entries);
    return effects.verdict;
  } catch (error) {
    if (decided?.verdict.ask && decided.pending) await cancelRepairRequest(root, decided.pending);
    logFailure(root, { ...event, event: event.kind }, error);
    // State cannot be stored, so send only what is safe to repeat. That rules out a repair request,
    // and a directive with every prompt.
    if (event.kind === "stop" || event.kind === "signal") return {};
    const { directive, line } = apply({ state: readState(root, event), pending: null }).verdict;
    return event.kind === "start" ? { directive } : { line };
  }
}
