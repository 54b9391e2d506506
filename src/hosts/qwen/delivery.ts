// Sends a prompt to the socket on which each Qwen Code session takes messages. Qwen Code does not
// reply there and runs no prompt hook, so the transcript confirms that the prompt has arrived.

import { connect } from "node:net";
import { list, readJson } from "../../base/files.ts";
import { rowsBackward } from "../../base/json_lines.ts";
import { poll } from "../../base/time.ts";
import type { Env } from "../../config/paths.ts";
import { platform } from "../../platform/mod.ts";
import type {
  Delivery,
  DeliveryFailure,
  DeliveryOutcome,
  OutgoingAnswer,
  Recipient,
} from "../delivery.ts";
import { settingIn } from "../shared/settings/peek.ts";
import { controllerIn, setup } from "./answering_setup.ts";
import { qwenDir } from "./folder.ts";
import { relayedAnswer } from "./reader.ts";

/** How long a message may take to reach the transcript. */
const ARRIVAL_MS = 10_000;
/** How long after an attempt began its sender could still have been writing to the socket. */
const SENDING_MS = 2000;

/** The file that each running Qwen Code process keeps in `sessions/`. */
interface SessionRecord {
  pid: number;
  sessionId: string;
  startedAt: number;
  ipcPath?: string;
}

interface Inbox {
  socket: string;
  token: string;
}

/** Whether the user's settings hold or refuse messages from other programs. */
function blocksMessages(folder: string): boolean {
  const policy = settingIn([`${folder}/settings.json`], "agents", "crossSessionInbound");
  return policy === "hold" || policy === "refuse";
}

function findInbox(env: Env, { profile, session }: Recipient): Inbox | DeliveryFailure {
  const folder = profile ?? qwenDir(env);
  const token = controllerIn(env, folder)?.token;
  if (!token) return "not-set-up";
  const [newest] = list(`${folder}/sessions`).filter((name) => name.endsWith(".json"))
    .flatMap((name) => readJson<SessionRecord>(`${folder}/sessions/${name}`) ?? [])
    .filter(({ sessionId, pid }) => sessionId === session && platform.isAlive({ pid, start: null }))
    .sort((a, b) => b.startedAt - a.startedAt);
  return newest?.ipcPath && !blocksMessages(folder)
    ? { socket: newest.ipcPath, token }
    : "not-listening";
}

/** Whether a message of ours has joined the conversation since some time. */
function hasArrived({ transcript }: Recipient, since: number): true | null {
  for (const row of rowsBackward(transcript, /"type": ?"user"/)) {
    if (Date.parse(String(row.timestamp)) < since) break;
    if (relayedAnswer(row) !== null) return true;
  }
  return null;
}

/** Writes one message. Returns `false` if the socket could not be opened. */
function write({ socket, token }: Inbox, message: object): Promise<boolean> {
  const lines = [{ type: "auth", token }, message]
    .map((frame) => `${JSON.stringify({ msgV: 1, ...frame })}\n`);
  return new Promise((resolve) => {
    const connection = connect(socket, () => {
      connection.end(lines.join("")).unref();
      resolve(true);
    }).on("error", () => resolve(false)).resume();
  });
}

async function deliver(
  env: Env,
  to: Recipient,
  { id, response, isStillWanted }: OutgoingAnswer,
): Promise<DeliveryOutcome> {
  if (response.kind !== "prompt") return "in-window";
  const inbox = findInbox(env, to);
  if (typeof inbox === "string") return inbox;
  if (!await isStillWanted()) return "not-taken";
  const sentAt = Date.now();
  const message = { role: "user", content: response.text };
  // With `toSessionId`, Qwen Code drops the message if the window has moved to another session.
  const frame = { type: "user", msgId: id, toSessionId: to.session, priority: "next", message };
  if (!await write(inbox, frame)) return "not-listening";
  return await poll(ARRIVAL_MS, () => hasArrived(to, sentAt)) ? "sent" : "unconfirmed";
}

function diagnose(env: Env): string | null {
  const folder = qwenDir(env);
  if (!controllerIn(env, folder)) return "it needs: plain-speak install --host qwen --answering";
  return blocksMessages(folder) ? "its setting agents.crossSessionInbound blocks answers" : null;
}

/** Delivery to Qwen Code. A controller cannot answer its dialogs. */
export const delivery: Delivery = {
  kinds: ["card", "stopped"],
  setup,
  diagnose,
  check(env, to) {
    const inbox = findInbox(env, to);
    return typeof inbox === "string" ? inbox : null;
  },
  deliver,
  // A message cannot be recalled, so this waits for as long as one could still arrive.
  async withdraw(_env, to, _id, startedAt) {
    const remaining = Math.min(ARRIVAL_MS, startedAt + SENDING_MS + ARRIVAL_MS - Date.now());
    return await poll(remaining, () => hasArrived(to, startedAt)) ? "sent" : "not-taken";
  },
};
