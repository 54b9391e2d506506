// Reads and answers the dialogs of a thread on Codex's daemon. The daemon sends each open dialog as a
// JSON-RPC request to every client that subscribes to the thread. A subscription keeps the thread
// loaded, so ours lasts only as long as one short connection.

import { objectOf, objectsOf, type Payload, textOf } from "../../base/json.ts";
import { pause, poll } from "../../base/time.ts";
import { type DialogContent, dialogContent, withinLimit } from "../../turn/dialog.ts";
import type { DeliveryOutcome, OutgoingAnswer, UserResponse } from "../delivery.ts";
import type { Report } from "../monitor.ts";
import { questionsIn } from "../shared/hook/dialog_content.ts";
import type { AppServer } from "./app_server.ts";
import { promptParams, tryCall } from "./prompts.ts";

/** How long Codex may take to close a dialog, and then to mark a denied call as declined. */
const CLOSE_MS = 5000;
/** How long to watch an allowed call for a refusal that came from the window just before. */
const RACE_MS = 100;

/** The dialogs that a plain yes, no or answer settles. Any other has a different tool name. */
export const ANSWERABLE_TOOLS: readonly unknown[] = ["Bash", "apply_patch", "request_user_input"];

type ListedDialog = NonNullable<Report["dialogs"]>[number];

/** A dialog, with the daemon's request for it. */
interface OpenDialog {
  dialog: ListedDialog;
  id: unknown;
  params: Payload;
}

/** The thread that a request belongs to, with the items of its running turn if they were read. */
interface Thread {
  cwd: unknown;
  items: Payload[];
}

type Described = [tool: string, content: DialogContent | undefined];

/** The fields that are set, as JSON. */
function otherInput(fields: Payload): string {
  const set = Object.entries(fields).filter(([, value]) => value);
  return set.length ? JSON.stringify(Object.fromEntries(set), null, 2) : "";
}

function describeCommand(params: Payload, thread: Thread): Described {
  const { kind = "command", cwd, environmentId, networkApprovalContext: network } = params;
  const { availableDecisions: offered, additionalPermissions, approvalId } = params;
  const command = textOf(params.command);
  const content = dialogContent({
    kind: "permission",
    description: textOf(params.reason) ?? "",
    detail: command ?? textOf(objectOf(network).host) ?? "",
    format: command ? "command" : "address",
    otherInput: otherInput({
      folder: cwd !== thread.cwd && cwd,
      environment: environmentId !== "local" && environmentId,
      network,
      additionalPermissions,
    }),
  });
  const isPlain = command && kind === "command" && !network && !approvalId &&
    (!Array.isArray(offered) || offered.includes("accept"));
  return [isPlain ? "Bash" : "exec_command", content.detail ? content : undefined];
}

/** One file's change as a unified diff. Codex gives an added or deleted file as its plain text. */
function unifiedDiff({ path, kind, diff }: Payload): string {
  const { type, move_path: movedTo } = objectOf(kind);
  const text = (textOf(diff) ?? "").replace(/\n$/, "");
  if (type === "update") return `--- ${path}\n+++ ${movedTo ?? path}\n${text}`;
  const lines = text.split("\n").map((line) => `${type === "add" ? "+" : "-"}${line}`);
  const header = type === "add"
    ? `--- /dev/null\n+++ ${path}\n@@ -0,0 +1,${lines.length} @@`
    : `--- ${path}\n+++ /dev/null\n@@ -1,${lines.length} +0,0 @@`;
  return [header, ...lines].join("\n");
}

function describeEdit({ itemId, reason, grantRoot }: Payload, { items }: Thread): Described {
  const changes = objectsOf(items.find(({ id }) => id === itemId)?.changes);
  const content = dialogContent({
    kind: "permission",
    description: textOf(reason) ?? "",
    detail: changes.map(unifiedDiff).join("\n"),
    format: "diff",
    path: changes.map(({ path }) => path).join(", "),
    otherInput: otherInput({ grantRoot }),
  });
  // `grantRoot` asks to write in a folder for the rest of the session, which is more than once.
  return [grantRoot ? "grant_root" : "apply_patch", changes.length ? content : undefined];
}

function describeQuestions(params: Payload): Described {
  const asked = objectsOf(params.questions);
  const questions = questionsIn(params).map((question, position) => (
    { ...question, ownWords: asked[position]!.isOther !== false || !question.options.length }
  ));
  // A secret must not end up in the page's drafts or in a shell's history.
  const tool = asked.some(({ isSecret }) => isSecret) ? "secret_input" : "request_user_input";
  return [tool, questions.length ? dialogContent({ kind: "question", questions }) : undefined];
}

/** What a request of the daemon's shows, or `null` if it is not a dialog. */
function describe(method: unknown, params: Payload, thread: Thread): Described | null {
  switch (method) {
    case "item/commandExecution/requestApproval":
      return describeCommand(params, thread);
    case "item/fileChange/requestApproval":
      return describeEdit(params, thread);
    case "item/tool/requestUserInput":
      return describeQuestions(params);
    case "item/permissions/requestApproval": {
      const shown = {
        description: textOf(params.reason) ?? "",
        detail: otherInput(objectOf(params.permissions)),
      };
      return ["request_permissions", dialogContent({ kind: "permission", ...shown })];
    }
    case "mcpServer/elicitation/request": {
      const description = textOf(params.message ?? params.description) ?? "";
      return [`mcp__${params.serverName}`, dialogContent({ kind: "question", description })];
    }
    default:
      return null;
  }
}

function notifications({ received }: AppServer, wanted: string): Payload[] {
  return received.filter(({ method }) => method === wanted).map(({ params }) => objectOf(params));
}

function isResolved(daemon: AppServer, id: unknown): boolean {
  return notifications(daemon, "serverRequest/resolved").some(({ requestId }) => requestId === id);
}

/** Subscribes to a thread, and returns its open dialogs in the order that its window shows them. */
export async function readDialogs(daemon: AppServer, threadId: string): Promise<OpenDialog[]> {
  const resume = { threadId, excludeTurns: true };
  const { cwd } = await daemon.call("thread/resume", resume);
  // The open requests follow the response, so they have arrived once another call has returned.
  await daemon.call("thread/read", { threadId });
  const requests = daemon.received
    .filter((message) => "id" in message && objectOf(message.params).threadId === threadId);
  let items: Payload[] = [];
  if (requests.some(({ method }) => method === "item/fileChange/requestApproval")) {
    const initialTurnsPage = { limit: 1, itemsView: "full" };
    const resumed = await daemon.call("thread/resume", { ...resume, initialTurnsPage });
    items = objectsOf(objectsOf(objectOf(resumed.initialTurnsPage).data)[0]?.items);
  }
  return [...new Map(requests.map((request) => [request.id, request])).values()]
    .filter(({ id }) => !isResolved(daemon, id))
    .sort((a, b) => Number(a.id) - Number(b.id))
    .flatMap(({ id, method, ...request }) => {
      const params = objectOf(request.params);
      const [tool, content] = describe(method, params, { cwd, items }) ?? [];
      if (!tool) return [];
      const kind = content?.kind ?? "permission";
      // A restarted daemon uses the same request ids again.
      const hostId = `${params.turnId}/${params.itemId}/${id}`;
      const shown = content && withinLimit(content);
      return {
        id,
        params,
        dialog: { kind, tool, call: null, agent: null, hostId, content: shown },
      };
    });
}

/** Codex takes any other result as a denial. `decline` lets the turn go on. */
function resultOf(response: UserResponse, { dialog }: OpenDialog): object {
  if (response.kind !== "answers") {
    return { decision: response.kind === "allow" ? "accept" : "decline" };
  }
  const entries = dialog.content!.questions.map(({ id }, position) => {
    const { labels, words } = response.answers[position]!;
    return [id, { answers: words ? [...labels, words] : labels }];
  });
  return { answers: Object.fromEntries(entries) };
}

/** Codex does not say whose answer closed a dialog, so this checks what became of the call. */
async function confirm(
  daemon: AppServer,
  { id, params }: OpenDialog,
  { kind }: UserResponse,
): Promise<DeliveryOutcome> {
  const callStatus = (): unknown =>
    notifications(daemon, "item/completed").map(({ item }) => objectOf(item))
      .find((item) => item.id === params.itemId)?.status ?? null;
  if (!await poll(CLOSE_MS, () => isResolved(daemon, id) || null)) return "unconfirmed";
  if (kind === "answers") return "sent";
  if (kind === "allow") {
    await pause(RACE_MS);
    return callStatus() === "declined" ? "moved-on" : "sent";
  }
  const status = await poll(CLOSE_MS, callStatus);
  return status === "declined" ? "sent" : status === null ? "unconfirmed" : "moved-on";
}

/** Answers one dialog, provided that it is still open and shows what the user saw. */
export async function answerDialog(
  daemon: AppServer,
  threadId: string,
  { id, request, response, isStillWanted }: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  const open = (await readDialogs(daemon, threadId))
    .find(({ dialog }) => dialog.hostId === request.dialog?.hostId);
  if (!open) return "moved-on";
  const isSame = Object.entries(open.dialog.content ?? { kind: null }).every(([field, value]) =>
    JSON.stringify(value) === JSON.stringify(request[field as keyof typeof request])
  );
  if (!isSame) return "changed";
  if (!await isStillWanted()) return "not-taken";
  if (isResolved(daemon, open.id)) return "moved-on";
  // A denial has no field for words. Words that steer the turn reach the model just after it.
  if (response.kind === "deny" && response.text) {
    const prompt = promptParams({ threadId, id, text: response.text });
    const steered = await tryCall(daemon, "turn/steer", {
      ...prompt,
      expectedTurnId: open.params.turnId,
    });
    if (!steered) return "host-error";
  }
  daemon.respond(open.id, resultOf(response, open));
  return await confirm(daemon, open, response);
}
