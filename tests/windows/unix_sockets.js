// Wine has no Unix sockets. Preloaded, this makes Winsock treat a socket's file as holding a port
// number, and connect to that port instead. Every other Winsock call is the real one.

const [AF_UNIX, AF_INET] = [1, 2];
const dlopen = Deno.dlopen;

Deno.dlopen = (name, definitions) => {
  const { symbols } = dlopen(name, definitions);
  if (name !== "ws2_32.dll") return { symbols };
  return {
    symbols: {
      ...symbols,
      WSASocketW: (family, ...rest) =>
        family === AF_UNIX ? symbols.WSASocketW(AF_INET, ...rest) : -1n,
      connect(socket, address) {
        const path = new TextDecoder().decode(address.subarray(2, address.indexOf(0, 2)));
        const port = Number(Deno.readTextFileSync(path));
        const loopback = new Uint8Array(16);
        loopback.set([AF_INET, 0, port >> 8, port & 0xff, 127, 0, 0, 1]);
        return symbols.connect(socket, loopback, loopback.length);
      },
    },
  };
};
