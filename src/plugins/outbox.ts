// The receiving side of the outbox, bundled into each plugin.
// hosts/shared/outbox/protocol.ts describes the files.

import type { DeliveryOutcome } from "../hosts/delivery.ts";
import {
  claimFile,
  claimsOn,
  isExpired,
  listeningFolder,
  type Marker,
  outboxFolder,
  type OutboxMessage,
  type OutboxResult,
  sessionPrefix,
  WAITING,
} from "../hosts/shared/outbox/protocol.ts";
import type { SessionKey } from "../store/layout.ts";

/** How long another window of the same session gets to take a message that this one would refuse. */
const OTHER_WINDOW_MS = 500;

/** The longest pause before a window claims a message again, after two claimed it at once. */
const MAX_RETRY_MS = 100;

/** The claims that this process is working on. One message can cause several checks of the outbox. */
const inProgress = new Set<string>();

/** What the receiver needs from the host's runtime. */
export interface Runtime {
  exists(path: string): Promise<boolean>;
  list(folder: string): Promise<string[]>;
  read(path: string): Promise<string>;
  /** Creates missing folders. */
  write(path: string, text: string): Promise<void>;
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

async function readMessage(runtime: Runtime, file: string): Promise<OutboxMessage> {
  return JSON.parse(await runtime.read(file));
}

/** Returns false if another window has a claim too. Rejects if the message no longer exists. */
async function take({ runtime, dataFolder, windowId }: Receiver, name: string): Promise<boolean> {
  const folder = outboxFolder(dataFolder);
  const [file, claim] = [`${folder}/${name}${WAITING}`, claimFile(`${folder}/${name}`, windowId)];
  let isTaken = false;
  try {
    await runtime.write(claim, "{}");
    const claims = claimsOn(name, await runtime.list(folder));
    // Windows can still list a deleted file, but cannot read it.
    await readMessage(runtime, file);
    if (claims.length > 1) return false;
    await runtime.remove(file);
    return isTaken = true;
  } finally {
    if (!isTaken) await runtime.remove(claim);
  }
}

async function receive(receiver: Receiver, name: string, handler: MessageHandler): Promise<void> {
  const { runtime, dataFolder, windowId } = receiver;
  const path = `${outboxFolder(dataFolder)}/${name}`;
  const claim = claimFile(path, windowId);
  if (inProgress.has(claim)) return;
  inProgress.add(claim);
  try {
    const message = await readMessage(runtime, path + WAITING);
    if (!handler.isForThisWindow(message)) await runtime.sleep(OTHER_WINDOW_MS);
    while (!await take(receiver, name)) {
      if (isExpired(message, runtime.now())) return;
      await runtime.sleep(Math.ceil(Math.random() * MAX_RETRY_MS));
    }
    const outcome = isExpired(message, runtime.now())
      ? "not-taken"
      : await handler.deliver(message).catch(() => "unconfirmed" as const);
    await runtime.write(claim, JSON.stringify({ outcome } satisfies OutboxResult));
  } finally {
    inProgress.delete(claim);
  }
}

/** Takes each waiting message of the session, and records its outcome. Never rejects. */
export async function receiveMessages(receiver: Receiver, handler: MessageHandler): Promise<void> {
  const { runtime, dataFolder, key } = receiver;
  const names = (await runtime.list(outboxFolder(dataFolder)).catch(() => []))
    .filter((name) => name.startsWith(sessionPrefix(key)) && name.endsWith(WAITING))
    .map((name) => name.slice(0, -WAITING.length));
  await Promise.allSettled(names.map((name) => receive(receiver, name, handler)));
}
