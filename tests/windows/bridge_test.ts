// The port through which Deno reaches a Unix socket on Windows.

import assert from "node:assert/strict";
import { bundle } from "../../src/base/bundle.ts";
import { DENO, PROFILE, startWindows, succeed } from "./wine.ts";

/** Echoes a large message through the route, then connects to a second route without its secret. */
const CLIENT = `
import { routeToSocket } from "./built/unix_socket.js";
function echo(text, pathOf) {
  const route = routeToSocket(Deno.args[0]);
  const client = Deno.createHttpClient({ proxy: route.proxy });
  const socket = new WebSocket("ws://localhost" + pathOf(route), { client });
  socket.onopen = () => socket.send(text);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => resolve(data === text ? "echoed" : "changed");
    socket.onerror = () => resolve("refused");
  }).finally(() => socket.close());
}
console.log(await echo("é".repeat(1e6), (route) => route.urlPath), await echo("x", () => "/"));`;

Deno.test("the port passes on a whole message, and only from a client that has its secret", async () => {
  await using windows = await startWindows();
  let requests = 0;
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    requests++;
    const { socket, response } = Deno.upgradeWebSocket(request);
    socket.onmessage = ({ data }) => socket.send(data);
    return response;
  });
  await bundle(`${windows.dir}/built`, ["src/platform/unix_socket.ts"]);
  windows.write("client.js", CLIENT);
  windows.write("socket", String(server.addr.port));
  const preload = ["--preload", windows.script("unix_sockets.js")];
  const args = ["run", "-A", ...preload, `${PROFILE}\\client.js`, `${PROFILE}\\socket`];
  // The client must also end by itself, once its connections have closed.
  assert.equal((await succeed(windows.run(DENO, args))).trim(), "echoed refused");
  assert.equal(requests, 1);
});
