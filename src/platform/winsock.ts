// Windows has Unix sockets, but Deno cannot connect to them there. This does so through Winsock.

const WS2_32 = {
  WSAStartup: { parameters: ["u16", "buffer"], result: "i32" },
  WSAGetLastError: { parameters: [], result: "i32" },
  WSASocketW: { parameters: ["i32", "i32", "i32", "pointer", "u32", "u32"], result: "i64" },
  WSAPoll: { parameters: ["buffer", "u32", "i32"], result: "i32", nonblocking: true },
  connect: { parameters: ["i64", "buffer", "i32"], result: "i32" },
  recv: { parameters: ["i64", "buffer", "i32", "i32"], result: "i32" },
  send: { parameters: ["i64", "buffer", "i32", "i32"], result: "i32" },
  closesocket: { parameters: ["i64"], result: "i32" },
} as const;

const WINSOCK_VERSION = 0x0202;
const AF_UNIX = 1;
const SOCK_STREAM = 1;
const SOCKET_FLAGS = { overlapped: 0x01, noInherit: 0x80 };
const POLLRDNORM = 0x100n;
const WSAECONNREFUSED = 10061;

/** Sizes in bytes: of a WSADATA, of the path in a SOCKADDR_UN, and of one read. */
const SIZE = { startupData: 408, path: 108, read: 65_536 };

/** How long one wait for data lasts. A process cannot end by itself during a wait. */
const POLL_MS = 100;

let loaded: Deno.DynamicLibrary<typeof WS2_32>["symbols"] | undefined;

function api(): NonNullable<typeof loaded> {
  if (loaded) return loaded;
  loaded = Deno.dlopen("ws2_32.dll", WS2_32).symbols;
  loaded.WSAStartup(WINSOCK_VERSION, new Uint8Array(SIZE.startupData));
  return loaded;
}

/** A SOCKADDR_UN: a 16-bit family, then a UTF-8 path that ends in a zero. */
function addressOf(path: string): Uint8Array<ArrayBuffer> {
  const name = new TextEncoder().encode(path.replaceAll("/", "\\"));
  if (name.length >= SIZE.path) throw new Error(`The socket's path is too long: ${path}`);
  const address = new Uint8Array(2 + SIZE.path);
  address.set([AF_UNIX, 0, ...name]);
  return address;
}

/** A connected socket. */
export interface Connection extends Disposable {
  /** The bytes that arrive. It ends when either side closes the connection. */
  incoming(): AsyncGenerator<Uint8Array>;
  write(bytes: Uint8Array<ArrayBuffer>): void;
}

function connectionOn(socket: bigint): Connection {
  const { WSAPoll, closesocket, recv, send } = api();
  // Windows reuses a closed socket's number, so nothing may read or write it afterwards.
  let isOpen = true;
  return {
    async *incoming(): AsyncGenerator<Uint8Array> {
      const bytes = new Uint8Array(SIZE.read);
      // A WSAPOLLFD. Windows writes to it during a wait, so it must not be garbage collected.
      const wanted = BigInt64Array.of(socket, POLLRDNORM);
      while (isOpen) {
        const ready = await WSAPoll(wanted, 1, POLL_MS);
        if (ready === 0) continue;
        const count = isOpen && ready > 0 ? recv(socket, bytes, bytes.length, 0) : 0;
        if (count <= 0) return;
        yield bytes.slice(0, count);
      }
    },
    write(bytes): void {
      // A blocking socket sends everything or fails.
      if (!isOpen || send(socket, bytes, bytes.length, 0) < 0) throw new Error("Connection closed");
    },
    [Symbol.dispose](): void {
      if (isOpen) closesocket(socket);
      isOpen = false;
    },
  };
}

/** Connects to a Unix socket. Throws `ConnectionRefused` if no program is listening on it. */
export function connectUnix(path: string): Connection {
  const { WSAGetLastError, WSASocketW, closesocket, connect } = api();
  const address = addressOf(path);
  const flags = SOCKET_FLAGS.overlapped | SOCKET_FLAGS.noInherit;
  const socket = WSASocketW(AF_UNIX, SOCK_STREAM, 0, null, 0, flags);
  if (socket < 0) throw new Error("This version of Windows has no Unix sockets");
  if (connect(socket, address, address.length) === 0) return connectionOn(socket);
  const code = WSAGetLastError();
  closesocket(socket);
  const Failure = code === WSAECONNREFUSED ? Deno.errors.ConnectionRefused : Error;
  throw new Failure(`Cannot connect to ${path} (Winsock error ${code})`);
}
