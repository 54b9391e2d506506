// A client of Codex's app server, which speaks JSON-RPC. Codex marks this protocol experimental.

import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { list } from "../../base/files.ts";
import { objectOf, parseJson, type Payload, textOf } from "../../base/json.ts";
import { isAbandoned, routeToSocket } from "../../platform/unix_socket.ts";
import { daemonFolder } from "./folder.ts";
import RELAY from "./relay.js" with { type: "text" };

/** How long to wait for a connection or a response. */
const TIMEOUT_MS = 10_000;

const SOCKET = "app-server-control.sock";

/** The server rejected a call, so the call had no effect. */
export class RejectedError extends Error {
  override name = "RejectedError";
}

/** An open connection. */
export interface AppServer extends Disposable {
  call(method: string, params: object): Promise<Payload>;
  /** The server's own requests and notifications so far. */
  received: Payload[];
  /** Answers one of the server's requests. */
  respond(id: unknown, result: object): void;
}

/** A connection to a server that we started. */
interface OwnServer extends AppServer {
  /** Registers a call to make when the connection ends, even if this process is killed. */
  callAtExit(method: string, params: object): void;
}

/** Carries messages to a server and back. */
interface Transport {
  send(message: string): void;
  close(): void;
}

interface Listener {
  onMessage(message: string): void;
  onClose(): void;
}

async function connect(
  open: (listener: Listener) => Promise<Transport> | Transport,
): Promise<AppServer> {
  const waiting = new Map<unknown, (response: Payload | null) => void>();
  const received: Payload[] = [];
  const transport = await open({
    onMessage(message): void {
      const response = objectOf(parseJson(message));
      if ("method" in response) received.push(response);
      else waiting.get(response.id)?.(response);
    },
    onClose: () => waiting.forEach((settle) => settle(null)),
  });

  async function call(method: string, params: object): Promise<Payload> {
    const id = waiting.size;
    const { promise, resolve } = Promise.withResolvers<Payload | null>();
    waiting.set(id, resolve);
    transport.send(JSON.stringify({ id, method, params }));
    const timer = setTimeout(resolve, TIMEOUT_MS, null);
    const response = await promise.finally(() => clearTimeout(timer));
    if (!response) throw new Error(`Codex did not respond to ${method}`);
    if (response.error) throw new RejectedError(textOf(objectOf(response.error).message) ?? method);
    return objectOf(response.result);
  }

  try {
    const clientInfo = { name: "plain-speak", version: "1" };
    await call("initialize", { clientInfo, capabilities: { experimentalApi: true } });
  } catch (error) {
    transport.close();
    throw error;
  }
  transport.send(JSON.stringify({ method: "initialized" }));
  const respond = (id: unknown, result: object): void =>
    transport.send(JSON.stringify({ id, result }));
  return { call, received, respond, [Symbol.dispose]: transport.close };
}

/** Whether a daemon is running, or may be. It need not be one that we can connect to. */
export async function hasDaemon(codexHome: string): Promise<boolean> {
  const folder = daemonFolder(codexHome);
  return list(folder).includes(SOCKET) && !await isAbandoned(`${folder}/${SOCKET}`);
}

/** Connects to the daemon that Codex's windows share. Rejects if none is running. */
export function connectToDaemon(codexHome: string): Promise<AppServer> {
  return connect(async ({ onMessage, onClose }) => {
    using route = routeToSocket(`${daemonFolder(codexHome)}/${SOCKET}`);
    const client = Deno.createHttpClient({ proxy: route.proxy });
    // This file is also type-checked for the page, where WebSocket has no `client` option.
    const socket = new WebSocket(`ws://localhost${route.urlPath}`, { client } as never);
    const close = (): void => (socket.close(), client.close());
    socket.onmessage = ({ data }) => onMessage(data);
    socket.onclose = onClose;
    const { promise, resolve } = Promise.withResolvers();
    socket.onopen = socket.onerror = resolve;
    const timer = setTimeout(resolve, TIMEOUT_MS);
    await promise.finally(() => clearTimeout(timer));
    if (socket.readyState === WebSocket.OPEN) return { send: (text) => socket.send(text), close };
    close();
    throw new Error("Codex's daemon is not running");
  });
}

/**
 * The daemon keeps a thread after its window has closed, and would run a turn with no screen. Each
 * window runs an MCP server for its threads, so we check whether that server still responds.
 */
export function hasLostWindow(daemon: AppServer, threadId: string): Promise<boolean> {
  return daemon.call("mcpServer/resource/read", { threadId, server: "codex_tui", uri: "none:" })
    .then(() => false, (error) => /transport/i.test(error.message));
}

/** Starts a server of our own, which reaches the queue that Codex keeps on disk. */
export async function startAppServer(codexHome: string): Promise<OwnServer> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["eval", "--no-config", "--no-lock", "--no-npm", RELAY],
    // Windows would run a `codex.cmd` in the current folder, which may be any project.
    cwd: codexHome,
    env: { CODEX_HOME: codexHome },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
    // Ctrl+C ends this process, but must not reach the child.
    detached: true,
  }).spawn();
  const input = child.stdin.getWriter();
  // A write fails only if the server has exited, which the end of its output reports.
  const ignore = (): void => {};
  const send = (text: string): void =>
    void input.write(new TextEncoder().encode(`${text}\n`)).catch(ignore);
  const server = await connect(({ onMessage, onClose }) => {
    const output = Readable.from(child.stdout);
    createInterface(output).on("line", onMessage).on("close", onClose);
    return { send, close: () => void input.close().catch(ignore) };
  });
  return {
    ...server,
    callAtExit: (method, params) => send(`#${JSON.stringify({ id: -1, method, params })}`),
  };
}
