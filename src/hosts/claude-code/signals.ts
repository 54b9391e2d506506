// Claude Code's events that need no output: dialogs, errors, and those that our module reports.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import { dialogContent } from "../../turn/dialog.ts";
import type { EventBase, SignalEvent } from "../../turn/event.ts";
import { signalIn } from "../shared/hook/signals.ts";

/** The id and position that our module has given a dialog. */
function moduleFields(payload: Payload): SignalEvent["dialog"] {
  const { id, order } = objectOf(payload.plain_speak);
  if (typeof id !== "string") return {};
  return typeof order === "number" ? { hostId: id, order } : { hostId: id };
}

/** An MCP server's form has no id that its result repeats, so the server's name identifies it. */
function formDialog({ mcp_server_name: server }: Payload): SignalEvent["dialog"] {
  return { tool: textOf(server), call: "form" };
}

/** The signal that a payload gives, if it gives one. */
export function signalOf(base: EventBase, payload: Payload): SignalEvent | null {
  const event = { ...base, kind: "signal" } as const;
  switch (payload.hook_event_name) {
    case "Elicitation": {
      const [description, detail] = [textOf(payload.message) ?? "", textOf(payload.url) ?? ""];
      const format = detail ? "address" : "text";
      const content = dialogContent({ kind: "question", description, detail, format });
      const dialog = { ...formDialog(payload), agent: textOf(payload.agent_id) };
      return { ...event, signal: "question", dialog, content };
    }
    case "ElicitationResult":
      return { ...event, signal: "released", dialog: formDialog(payload) };
    // The next four come from our module.
    case "QueueEmpty":
      return { ...event, signal: "dequeued" };
    case "Rewind": {
      const { last_row: row } = payload;
      return { ...event, signal: "rewound", rewoundTo: typeof row === "string" ? row : undefined };
    }
    case "DialogShown":
      return { ...event, signal: "shown", dialog: moduleFields(payload) };
    case "DialogClosed":
      return { ...event, signal: "released", dialog: moduleFields(payload) };
  }
  const signal = signalIn(base, payload);
  if (!signal || !payload.plain_speak) return signal;
  return { ...signal, dialog: { ...signal.dialog, ...moduleFields(payload) } };
}
