// OpenCode has no command hooks. The payloads come from our own plugin, in plugins/opencode/.

import { xdgDir } from "../../config/paths.ts";
import type { EventBase, HostEvent, HostExemption, Verdict } from "../../turn/event.ts";
import { STAND_DOWN } from "../../turn/wording.ts";
import type { Adapter, HookCall } from "../adapter.ts";
import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { frontEndOf } from "./front_end.ts";
import { dialogSignal, errorSignal } from "./signals.ts";

/** What the hook prints for the plugin. `keep` says that the earlier directive still applies. */
export type HookOutput = Verdict & { keep?: boolean };

interface Message {
  info: Payload;
  parts: Payload[];
}

function baseOf(call: HookCall): EventBase | null {
  const { payload, env } = call;
  const session = objectOf(payload.session);
  const id = textOf(session.id);
  return id === null || session.parentID ? null : {
    host: "opencode",
    session: id,
    cwd: textOf(payload.directory),
    transcript: `${xdgDir(env, "XDG_DATA_HOME", ".local/share")}/opencode/opencode.db`,
    turn: textOf(payload.turn),
    attended: frontEndOf(call).attended,
    model: null,
    mode: textOf(payload.mode) ?? undefined,
  };
}

function textIn(parts: Payload[]): string {
  return parts.flatMap(({ type, text }) => type === "text" ? textOf(text) ?? [] : []).join("\n\n");
}

/** Whether a message restarts an agent that had finished, as a repair request does. */
function sendsBack({ info, parts }: Message, before: Message | undefined): boolean {
  return info.role === "user" && before?.info.finish === "stop" && before.info.summary !== true &&
    parts.some(({ type, ignored }) => type === "text" && !ignored);
}

function exemptionOf(messages: Message[], call: HookCall): HostExemption | null {
  const { info } = messages.at(-1)!;
  if (info.finish === "length") return "token-limit";
  const offeredPlan = messages.some(({ parts }) => parts.some(({ tool }) => tool === "plan_exit"));
  if (offeredPlan && info.agent === "plan") return "plan";
  return frontEndOf(call).outlivesTurn && info.structured === undefined ? null : "host-cannot-ask";
}

function idleOf(base: EventBase, call: HookCall): HostEvent | null {
  const all = objectsOf(call.payload.messages)
    .map(({ info, parts }): Message => ({ info: objectOf(info), parts: objectsOf(parts) }));
  const messages = all.slice(0, all.findLastIndex(({ info }) => info.role === "assistant") + 1);
  const last = messages.at(-1);
  if (!last) return null;
  const { error, finish, summary, id, modelID } = last.info;
  if (error) return errorSignal(base, error) ?? errorSignal(base, null);
  if (summary === true) return null;
  // The user refused a tool or dismissed a question, which ends the turn without a reply.
  if (!finish || finish === "tool-calls") return { ...base, kind: "signal", signal: "interrupted" };
  const request = messages.findLastIndex((message, at) => sendsBack(message, messages[at - 1]));
  return {
    ...base,
    kind: "stop",
    model: textOf(modelID),
    reply: textOf(textIn(last.parts)),
    earlier: messages.slice(messages.findLastIndex(({ info }) => info.role === "user") + 1, -1)
      .map(({ parts }) => textIn(parts)),
    messageId: textOf(id),
    sentBack: request >= 0,
    usedTool: messages.slice(request + 1)
      .some(({ parts }) => parts.some(({ type }) => type === "tool")),
    exemption: exemptionOf(messages, call),
    backgroundTasks: [],
  };
}

function toEvent(call: HookCall): HostEvent | null {
  const base = baseOf(call);
  const { event, payload } = call;
  if (!base) return null;
  switch (event) {
    case "prompt": {
      const text = textIn(objectsOf(payload.parts));
      const hasDirective = payload.hasDirective === true;
      return { ...base, kind: "prompt", text, origin: "user", hasDirective };
    }
    case "resumed":
      return { ...base, kind: "start", resumed: true };
    case "idle":
      return idleOf(base, call);
    case "error":
      return errorSignal(base, payload.error);
    case "dialog":
      return dialogSignal(base, payload);
    case "shown":
    case "released": {
      const dialog = { hostId: textOf(payload.id) ?? undefined };
      return { ...base, kind: "signal", signal: event, dialog };
    }
    case "ended":
      return { ...base, kind: "signal", signal: event };
    default:
      return null;
  }
}

function toOutput(verdict: Verdict): HookOutput | null {
  // The plugin adds the directive to each model call for as long as each prompt gets a reminder.
  if (verdict.line && verdict.line !== STAND_DOWN) return { ...verdict, keep: true };
  return Object.keys(verdict).length ? verdict : null;
}

export const adapter: Adapter = {
  traits: { directiveAt: "prompt", onResume: "drops", reminder: true },
  toEvent,
  toOutput,
};
