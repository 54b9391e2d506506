// Reads the dialogs that our extension reports. No hook fires for a plan, or gives a dialog's id.

import { objectOf, type Payload, textOf } from "../../base/json.ts";
import { dialogContent } from "../../turn/dialog.ts";
import type { EventBase, SignalEvent } from "../../turn/event.ts";
import { questionsInForm } from "./form.ts";

/** The signal for one of Copilot CLI's session events. */
export function extensionSignal(base: EventBase, event: Payload): SignalEvent {
  const data = objectOf(event.data);
  const hostId = textOf(data.requestId) ?? undefined;
  // The extension has no terminal of its own, so its process looks like a scripted run.
  const signal = {
    ...base,
    attended: true,
    kind: "signal",
    dialog: { agent: null, hostId },
  } as const;
  if (event.type === "exit_plan_mode.requested") {
    const [summary, plan] = [textOf(data.summary) ?? "", textOf(data.planContent)];
    const shown = plan ? { description: summary, detail: plan } : { detail: summary };
    const content = dialogContent({ kind: "plan", format: "markdown", ...shown });
    return { ...signal, signal: "plan", content };
  }
  if (event.type !== "elicitation.requested") return { ...signal, signal: "released" };
  // An MCP server's form has no questions here, so it is answered in the window.
  const questions = data.elicitationSource ? [] : questionsInForm(data.requestedSchema);
  const description = textOf(data.message) ?? "";
  const content = dialogContent({ kind: "question", description, questions });
  return { ...signal, signal: "question", content };
}
