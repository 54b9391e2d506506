import type { Env } from "../../config/paths.ts";
import type { HostEvent, Verdict } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf, toOutput } from "../shared/hook/dialect.ts";
import { hasReader, hostProcess } from "../shared/hook/host_process.ts";
import { textOf } from "../../base/json.ts";
import { splitContext } from "./context.ts";
import { lostDirective } from "./history.ts";

function isAttended(env: Env): boolean | null {
  const isCi = env.get("CI") === "true" || env.get("GITHUB_ACTIONS") === "true";
  return isCi ? false : hasReader(hostProcess(env), "gemini");
}

async function toEvent({ payload, env }: HookCall): Promise<HostEvent | null> {
  const base = baseOf(payload, { host: "gemini", attended: isAttended(env) });
  if (!base) return null;
  switch (payload.hook_event_name) {
    case "BeforeAgent":
      return {
        ...base,
        kind: "prompt",
        text: splitContext(textOf(payload.prompt) ?? "").typed,
        origin: "user",
        hasDirective: lostDirective(base.transcript) ? false : undefined,
      };
    case "AfterAgent":
      return await (await import("./stop.ts")).stopOf(base, payload);
    case "Notification":
      if (payload.notification_type !== "ToolPermission") return null;
      return (await import("./dialogs.ts")).dialogOf(base, payload);
    case "SessionEnd":
      return { ...base, kind: "signal", signal: "ended" };
    default:
      return null;
  }
}

/** Shown in place of the repair request. Gemini CLI follows it with "This request failed". */
const ASKING = "Nothing is wrong: Plain Speak is asking for the summary card.";

function geminiOutput(verdict: Verdict, event: HostEvent): object | null {
  const output = toOutput(verdict, event, "BeforeAgent");
  return verdict.ask ? { ...output, systemMessage: ASKING } : output;
}

/**
 * The directive goes with a prompt, because start context can erase the prompt of a resumed
 * session.
 */
export const adapter: Adapter = {
  traits: { directiveAt: "prompt", onResume: "keeps", reminder: true },
  toEvent,
  toOutput: geminiOutput,
};
