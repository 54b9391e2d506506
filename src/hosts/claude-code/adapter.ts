import type { BatchEvent, EventBase, HostEvent, StopEvent, Verdict } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { baseOf, isResumed, payloadStop, toOutput } from "../shared/hook/dialect.ts";
import { objectsOf, textOf } from "../../base/json.ts";
import { hasOwnScreen, isAttended } from "./front_end.ts";
import { lastMessage } from "./last_message.ts";
import { originOf } from "./prompt.ts";
import { claudeDir, isFocusView } from "./settings.ts";
import { signalOf } from "./signals.ts";

function claudeBase({ payload, env }: HookCall): EventBase | null {
  return baseOf(payload, {
    host: "claude-code",
    // The payload's folder changes with the agent's `cd`, which must not change the settings.
    cwd: textOf(env.get("CLAUDE_PROJECT_DIR")) ?? textOf(payload.cwd),
    turn: textOf(payload.prompt_id),
    attended: isAttended(env),
    profile: claudeDir(env),
  });
}

function stopOf(base: EventBase, { payload, env }: HookCall): StopEvent {
  const block = textOf(payload.last_assistant_message);
  const message = block === null ? null : lastMessage(base.transcript, block);
  const isPlanning = payload.permission_mode === "plan";
  return {
    ...payloadStop(base, payload),
    reply: message?.text ?? null,
    // A user's and a project's hook may read the transcript at different times, but share a payload.
    messageId: `${payload.stop_hook_active} ${block}`,
    usedTool: message?.usedTool ?? false,
    exemption: message?.isCutOff ? "token-limit" : isPlanning ? "plan" : null,
    // Focus view draws only a turn's last message, which would be the card without the answer.
    findExemption: () => isFocusView(env, base.cwd) ? "answer-would-be-hidden" : null,
    awaitsSubagent: objectsOf(payload.background_tasks)
      .some(({ type, status }) => type === "subagent" && status === "running"),
    scheduled: objectsOf(payload.session_crons).flatMap(({ prompt }) => textOf(prompt) ?? []),
  };
}

function toEvent(call: HookCall): HostEvent | null {
  const base = claudeBase(call);
  const { payload } = call;
  if (!base) return null;
  const signal = signalOf(base, payload);
  if (signal || payload.agent_id) return signal;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...base, kind: "start", resumed: isResumed(payload) };
    case "UserPromptSubmit": {
      const text = textOf(payload.prompt) ?? "";
      return { ...base, kind: "prompt", text, origin: originOf(text) };
    }
    case "Stop":
      return stopOf(base, call);
    default:
      return null;
  }
}

function claudeOutput(verdict: Verdict, event: HostEvent): object | null {
  // Before 2.1.163 a stop hook can only block. No payload has the version, but turn ids are newer.
  if (!verdict.ask || event.turn === null) return toOutput(verdict, event);
  // Claude Code draws a block as a hook's failure, so the repair request goes in added context.
  return { hookSpecificOutput: { hookEventName: "Stop", additionalContext: verdict.ask } };
}

function toBatch(call: HookCall): BatchEvent | null {
  const base = claudeBase(call);
  const { message_id: messageId, index, final, delta } = call.payload;
  const whole = typeof messageId === "string" && typeof delta === "string" &&
    Number.isInteger(index);
  if (!base || !hasOwnScreen(call.env) || !whole || (index as number) < 0) return null;
  return { ...base, messageId, index: index as number, final: final === true, delta };
}

export const adapter: Adapter = {
  traits: {
    directiveAt: "start",
    onResume: "dedupes",
    reminder: true,
    redraws: true,
    queuesPrompts: true,
  },
  toEvent,
  toOutput: claudeOutput,
  monitor: () => import("./monitor.ts"),
  display: {
    toBatch,
    toOutput: (displayContent) => ({
      hookSpecificOutput: { hookEventName: "MessageDisplay", displayContent },
    }),
  },
};
