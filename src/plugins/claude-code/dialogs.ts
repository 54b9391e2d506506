// Tracks Claude Code's open dialogs, and answers those of the main agent.
//
// A PermissionRequest event has no id, so the module adds one for our command hook to store. The
// module's hook then waits for an answer while the dialog stays usable. No event says that the
// terminal has answered, so a dialog counts as closed once another is drawn in its place or the
// session stops waiting. Hooks on the tool call itself would say so, but would slow every call.

import { objectOf, textOf } from "../../base/json.ts";
import type { DeliveryOutcome, UserResponse } from "../../hosts/delivery.ts";
import { idleCommand } from "../../platform/plugin_commands.ts";
import type { Decision, DialogSite, Engine, HookOutput, Next, PermissionRequest } from "./api.ts";
import { decisionFor, PLAN_TOOL, QUESTION_TOOL } from "./decision.ts";
import { readEnv, reportSignal } from "./launcher.ts";
import type { Conversation, Dialog, State } from "./state.ts";

/** How often to check that the session still waits, while a dialog is open. */
const POLL_MS = 200;
/** How long the session's status may take to show a new dialog, on a busy machine. */
const STATUS_DELAY_MS = 5000;
/** How long an answer waits for the command hooks of a dialog that has just opened. */
const HOOKS_MS = 1000;

/** Reports outside the current hook, whose calls are cancelled if the user presses Esc. */
function report($: Engine, name: string, fields: object): void {
  $.clock.after(0, () => reportSignal($, name, fields).catch(() => {}));
}

function close($: Engine, conversation: Conversation, dialog: Dialog, decision?: Decision): void {
  conversation.dialogs = conversation.dialogs.filter((open) => open !== dialog);
  dialog.decision.resolve(decision);
  report($, "DialogClosed", { plain_speak: { id: dialog.id } });
}

/** Closes the dialogs that have been drawn, if the session no longer waits for them. */
async function closeAnswered($: Engine, state: State, conversation: Conversation): Promise<void> {
  const drawn = conversation.dialogs.filter(({ drawnAt }) => drawnAt !== null);
  const askedAt = state.now();
  const { status, waitingFor } = (await $.session.info()).state ?? {};
  const isPermission = waitingFor === "permission prompt";
  for (const dialog of drawn.filter((dialog) => conversation.dialogs.includes(dialog))) {
    const isOld = Math.abs(askedAt - dialog.drawnAt!) > STATUS_DELAY_MS;
    // An allowed call can open an MCP form at once, and the module hears of no form being drawn.
    const isReplaced = dialog.wasPermissionOnScreen && !isPermission;
    if (isReplaced || (status !== "waiting" && (dialog.wasWaiting || isOld))) {
      close($, conversation, dialog);
    }
    dialog.wasWaiting ||= status === "waiting";
    dialog.wasPermissionOnScreen ||= dialog.isOnScreen && isPermission &&
      dialog.request.tool_name !== QUESTION_TOOL;
  }
}

function pollUntilClosed(
  $: Engine,
  state: State,
  conversation: Conversation,
  dialog: Dialog,
): void {
  $.clock.after(POLL_MS, async () => {
    await closeAnswered($, state, conversation).catch(() => {});
    if (conversation.dialogs.includes(dialog)) pollUntilClosed($, state, conversation, dialog);
  });
}

/** A hook gets ten seconds, but the time stops while it reads from a child process. */
async function waitForDecision($: Engine, dialog: Dialog): Promise<Decision | undefined> {
  const { token } = await $.process.open({ argv: idleCommand(await readEnv($)) });
  const childEnded = $.process.read({ token }).then(() => undefined, () => undefined);
  dialog.canAnswer.resolve(true);
  const decision = await Promise.race([dialog.decision.promise, childEnded]);
  dialog.canAnswer = Promise.withResolvers();
  dialog.canAnswer.resolve(false);
  $.process.close({ token }).catch(() => {});
  return decision;
}

/** Claude Code ignores a bare `allow` for a question or a plan, and keeps the dialog open. */
function isDecided({ tool_name: tool }: PermissionRequest, { decision }: HookOutput): boolean {
  if (decision?.behavior !== "allow") return decision !== undefined;
  return decision.updatedInput !== undefined || (tool !== QUESTION_TOOL && tool !== PLAN_TOOL);
}

/** Handles a dialog that is opening. The user's own hooks decide first. */
export async function onPermissionRequest(
  $: Engine,
  state: State,
  request: PermissionRequest,
  next: Next<PermissionRequest, HookOutput>,
): Promise<HookOutput> {
  const { conversation } = state;
  const order = ++state.dialogCount;
  const dialog: Dialog = {
    id: `${state.windowId}-${order}`,
    order,
    request,
    // A subagent's dialog is drawn only after all hooks have returned, so ours cannot wait for it.
    drawnAt: request.agent_id ? null : state.now(),
    canAnswer: Promise.withResolvers(),
    decision: Promise.withResolvers(),
  };
  conversation.dialogs.push(dialog);
  next.signal?.addEventListener("abort", () => conversation.wasDialogDismissed = true);
  pollUntilClosed($, state, conversation, dialog);
  const output = await next({ ...request, plain_speak: { id: dialog.id, order } })
    .finally(() => dialog.drawnAt ??= state.now());
  // If the dialog has closed already, that report may have come before our hook stored the dialog.
  if (isDecided(request, output) || !conversation.dialogs.includes(dialog)) {
    close($, conversation, dialog);
    return output;
  }
  if (request.agent_id || output.block) return output;
  const decision = await waitForDecision($, dialog).catch(() => undefined);
  return decision ? { ...output, decision } : output;
}

/** Records which dialog the window shows. The one that it showed before has been answered. */
export function onDialogDrawn($: Engine, state: State, { props }: DialogSite): void {
  const { conversation } = state;
  const call = props.tool_use_id;
  if (!call || conversation.drawnCalls.has(call)) return;
  conversation.drawnCalls.add(call);
  const previous = conversation.dialogs.find(({ isOnScreen }) => isOnScreen);
  if (previous) close($, conversation, previous);
  const candidates = conversation.dialogs.filter(({ request }) =>
    request.tool_name === props.tool &&
    ([QUESTION_TOOL, PLAN_TOOL].includes(props.tool) ||
      JSON.stringify(request.tool_input) === JSON.stringify(props.input))
  );
  // Dialogs are shown in the order in which they were drawn.
  const drawnAt = (dialog: Dialog): number => dialog.drawnAt ?? state.now();
  const shown = candidates.sort((a, b) => drawnAt(a) - drawnAt(b))[0];
  if (!shown) return;
  shown.isOnScreen = true;
  const first = Math.min(...conversation.dialogs.map(({ order }) => order));
  if (shown.order === first) return;
  shown.order = first - 1;
  report($, "DialogShown", { plain_speak: { id: shown.id } });
}

/** Claude Code approves the plan's file as it is now, and not the text that was shown. */
async function hasPlanChanged($: Engine, { tool_input }: PermissionRequest): Promise<boolean> {
  const { plan, planFilePath } = objectOf(tool_input);
  const path = textOf(planFilePath);
  const saved = path !== null && await $.fs.exists(path) ? await $.fs.read(path) : null;
  return saved !== null && saved.trim() !== (textOf(plan) ?? "").trim();
}

/** Answers a dialog, unless the terminal has answered it first. */
export async function answerDialog(
  $: Engine,
  state: State,
  { id, response, mayApprove }: { id: string; response: UserResponse; mayApprove: boolean },
): Promise<DeliveryOutcome> {
  const { conversation } = state;
  const dialog = conversation.dialogs.find((open) => open.id === id);
  if (!dialog) return "moved-on";
  const { request } = dialog;
  if (request.agent_id) return "subagent";
  const decision = decisionFor(request, response);
  if (!decision) return "in-window";
  const isPlan = request.tool_name === PLAN_TOOL;
  if (response.kind === "allow" && !isPlan && !mayApprove) return "approvals-off";
  const canAnswer = await Promise.race([dialog.canAnswer.promise, $.clock.sleep(HOOKS_MS)]);
  if (isPlan && await hasPlanChanged($, request)) return "changed";
  await closeAnswered($, state, conversation);
  if (!conversation.dialogs.includes(dialog) || !dialog.wasWaiting) return "moved-on";
  if (!canAnswer) return "in-window";
  close($, conversation, dialog, decision);
  return "sent";
}
