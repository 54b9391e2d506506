// Reaches a server that listens on a Unix socket.

import { forSystem } from "./os.ts";
import { type Connection, connectUnix } from "./winsock.ts";

/** The way to a socket for one HTTP or WebSocket connection. Disposing leaves that connection open. */
export interface SocketRoute extends Disposable {
  /** For `Deno.createHttpClient`. */
  proxy: Deno.Proxy;
  /** The path that the request must ask for. */
  urlPath: string;
}

interface UnixSockets {
  connect(path: string): Promise<Disposable> | Disposable;
  route(path: string): SocketRoute;
}

const direct: UnixSockets = {
  // A link's own path may be too long for a socket's address.
  connect: (path) => Deno.connect({ transport: "unix", path: Deno.realPathSync(path) }),
  route: (path) => ({
    proxy: { transport: "unix", path: Deno.realPathSync(path) },
    urlPath: "/",
    [Symbol.dispose](): void {},
  }),
};

/** Passes the listener's first connection on to `server`, if its request contains the secret. */
async function bridge(listener: Deno.Listener, server: Connection, secret: string): Promise<void> {
  using _server = server;
  using client = await listener.accept();
  listener.close();
  async function forwardRequests(): Promise<void> {
    let isTrusted = false;
    for await (const bytes of client.readable) {
      isTrusted ||= new TextDecoder().decode(bytes).includes(secret);
      if (!isTrusted) return;
      server.write(bytes);
    }
  }
  await Promise.race([
    forwardRequests(),
    ReadableStream.from(server.incoming()).pipeTo(client.writable),
  ]);
}

/** Deno's HTTP client can use only TCP on Windows. Other users can reach a port, so it has a secret. */
const bridged: UnixSockets = {
  connect: connectUnix,
  route(path): SocketRoute {
    const server = connectUnix(path);
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const urlPath = `/${crypto.randomUUID()}`;
    // The client sees any failure as a closed connection.
    bridge(listener, server, urlPath).catch(() => {});
    const { hostname, port } = listener.addr;
    return {
      proxy: { transport: "tcp", hostname, port },
      urlPath,
      [Symbol.dispose]: () => listener[Symbol.dispose](),
    };
  },
};

const sockets = forSystem({ windows: bridged, other: direct });

/** Opens a route to a socket. May throw if the socket cannot be reached. */
export function routeToSocket(path: string): SocketRoute {
  return sockets.route(path);
}

/** Whether a socket's file is left over from a program that has ended. */
export async function isAbandoned(path: string): Promise<boolean> {
  try {
    using _connection = await sockets.connect(path);
    return false;
  } catch (error) {
    return error instanceof Deno.errors.ConnectionRefused || error instanceof Deno.errors.NotFound;
  }
}
