// The receiving side of the outbox, bundled into each plugin.
// hosts/shared/outbox/protocol.ts describes the files.

import type { DeliveryOutcome } from "../hosts/delivery.ts";
import {
  isExpired,
  listeningFolder,
  type Marker,
  outboxFolder,
  type OutboxMessage,
  type OutboxResult,
  sessionPrefix,
  TAKEN,
  WAITING,
} from "../hosts/shared/outbox/protocol.ts";
import type { SessionKey } from "../store/layout.ts";

/** How long another window of the same session gets to take a message that this one would refuse. */
const OTHER_WINDOW_MS = 500;

/** What the receiver needs from the host's runtime. */
export interface Runtime {
  exists(path: string): Promise<boolean>;
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<string>;
  /** Creates missing folders. */
  write(path: string, text: string): Promise<void>;
  rename(from: string, to: string): Promise<void>;
  remove(path: string): Promise<void>;
  sleep(ms: number): Promise<void>;
  now(): number;
}

/** One window's end of the outbox, for one session. */
export interface Receiver {
  runtime: Runtime;
  dataFolder: string;
  /** From {@linkcode newWindowId}. */
  windowId: string;
  key: SessionKey;
}

/** What a plugin does with a message. */
export interface MessageHandler {
  /** Whether this window shows what the message answers. A session can be open in two windows. */
  isForThisWindow(message: OutboxMessage): boolean;
  /** Gives the answer to the host, or refuses it. A throw counts as `unconfirmed`. */
  deliver(message: OutboxMessage): Promise<DeliveryOutcome>;
}

/** An id that tells this window from others that show the same session. */
export function newWindowId(): string {
  return Math.random().toString(36).slice(2);
}

function markerFile({ dataFolder, key, windowId }: Receiver): string {
  return `${listeningFolder(dataFolder)}/${sessionPrefix(key)}${windowId}`;
}

/** Tells senders that this window takes the session's answers. Call it again at each turn. */
export async function startListening(receiver: Receiver, marker: Marker = {}): Promise<void> {
  const { runtime, dataFolder } = receiver;
  // This must not recreate the folder after an uninstall.
  if (!await runtime.exists(dataFolder)) return;
  await runtime.write(markerFile(receiver), JSON.stringify(marker));
}

/** Removes this window's marker. Other windows of the session keep theirs. */
export async function stopListening(receiver: Receiver): Promise<void> {
  await receiver.runtime.remove(markerFile(receiver)).catch(() => {});
}

async function receive(runtime: Runtime, path: string, handler: MessageHandler): Promise<void> {
  const message: OutboxMessage = JSON.parse(await runtime.read(path + WAITING));
  if (!handler.isForThisWindow(message)) await runtime.sleep(OTHER_WINDOW_MS);
  // This fails if the sender has withdrawn the message or another window has taken it.
  await runtime.rename(path + WAITING, path + TAKEN);
  const report = (result: OutboxResult): Promise<void> =>
    runtime.write(path + TAKEN, JSON.stringify(result));
  await report({}).catch(() => {});
  const outcome = isExpired(message, runtime.now())
    ? "not-taken"
    : await handler.deliver(message).catch(() => "unconfirmed" as const);
  await report({ outcome });
}

/** Takes each waiting message of the session, and records its outcome. Never rejects. */
export async function receiveMessages(receiver: Receiver, handler: MessageHandler): Promise<void> {
  const { runtime, dataFolder, key } = receiver;
  const folder = outboxFolder(dataFolder);
  const paths = (await runtime.list(folder).catch(() => []))
    .filter((name) => name.startsWith(sessionPrefix(key)) && name.endsWith(WAITING))
    .map((name) => `${folder}/${name.slice(0, -WAITING.length)}`);
  await Promise.allSettled(paths.map((path) => receive(runtime, path, handler)));
}
