import type { Env } from "../../config/paths.ts";
import type { EventBase, HostEvent, StopEvent } from "../../turn/event.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { rowsBackward } from "../../base/json_lines.ts";
import { baseOf, isResumed, payloadStop, toOutput } from "../shared/hook/dialect.ts";
import { signalIn } from "../shared/hook/signals.ts";
import { hasReader, hostProcess, ownArgs } from "../shared/hook/host_process.ts";
import { type Payload, textOf } from "../../base/json.ts";
import { qwenDir } from "./folder.ts";

const TAKES_NO_VALUE = /^(-[ycds]+|--(yolo|continue|debug|sandbox|screen-reader)|--[\w-]+=.*)$/;
const NO_TEXT = "[no response text]";

/** Whether a prompt stands by itself among the arguments, which Qwen Code takes as `-p`. */
function hasBarePrompt(args: string[]): boolean {
  const first = args.findIndex((arg, index) => {
    const before = args[index - 1] ?? "";
    return !arg.startsWith("-") && (!before.startsWith("-") || TAKES_NO_VALUE.test(before));
  });
  return first >= 0 && !args.slice(0, first).some((arg) => /^(-i|--prompt-interactive)/.test(arg));
}

function isAttended(env: Env): boolean | null {
  const host = hostProcess(env);
  const isRead = hasReader(host, "qwen");
  if (isRead === false) return false;
  // Only the screen opens this socket, but users can switch it off and a child inherits it.
  if (env.get("QWEN_CODE_MESSAGING_SOCKET") && host.terminal !== false) return true;
  return host.terminal && hasBarePrompt(ownArgs(host, "qwen")) ? false : isRead;
}

/** The repair request is not recorded, so this looks at the row before the repair reply. */
async function usedToolSinceRequest(base: EventBase, text: string | null): Promise<boolean> {
  // Qwen Code writes its transcript in the background, and may be several rows behind.
  const { awaitTurn } = await import("../shared/hook/transcript_stop.ts");
  await awaitTurn(base, ({ steps }) => {
    const last = steps.at(-1);
    return text === null || (last?.kind === "text" && text.trim().endsWith(last.text.trim()));
  });
  const [last, before] = rowsBackward(base.transcript, /"type": ?"(user|assistant|tool_result)"/);
  return last?.type === "tool_result" || before?.type === "tool_result";
}

async function stopOf(base: EventBase, payload: Payload): Promise<StopEvent> {
  const text = textOf(payload.last_assistant_message);
  const reply = text === NO_TEXT ? null : text;
  const sentBack = payload.stop_hook_active === true;
  return {
    ...payloadStop(base, payload),
    reply,
    hadNoText: text === NO_TEXT,
    usedTool: sentBack && await usedToolSinceRequest(base, reply),
    exemption: payload.permission_mode === "plan" ? "plan" : null,
  };
}

function toEvent({ payload, env }: HookCall): HostEvent | null | Promise<HostEvent> {
  const base = baseOf(payload, {
    host: "qwen",
    turn: textOf(payload.prompt_id),
    profile: qwenDir(env),
    // A helper process with no terminal runs this event, so it does not show who is reading.
    attended: payload.hook_event_name === "StopFailure" ? null : isAttended(env),
    model: textOf(payload.model) ?? textOf(env.get("QWEN_CODE_MODEL")),
  });
  if (!base) return null;
  const signal = signalIn(base, payload);
  if (signal || payload.agent_id) return signal;
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { ...base, kind: "start", resumed: isResumed(payload) };
    case "UserPromptSubmit": {
      const text = textOf(payload.submitted_prompt) ?? textOf(payload.prompt);
      // Every tool's result comes through here too, as an empty prompt.
      return text === null
        ? { ...base, kind: "signal", signal: "released", dialog: { agent: null } }
        : { ...base, kind: "prompt", text, origin: "user" };
    }
    case "Stop":
      return stopOf(base, payload);
    default:
      return null;
  }
}

export const adapter: Adapter = {
  traits: { directiveAt: "start", onResume: "drops-start", reminder: true },
  toEvent,
  toOutput,
};
