import assert from "node:assert/strict";
import { isAbandoned, routeToSocket } from "../../src/platform/unix_socket.ts";
import { posixTest } from "../support/systems.ts";

posixTest(
  "listens on a Unix socket",
  "a socket is abandoned once its server has ended",
  async () => {
    // A socket's path has a limit of about 100 bytes, which the test's own temporary folder can pass.
    const folder = Deno.makeTempDirSync({ dir: "/tmp" });
    const [path, leftOver] = [`${folder}/live`, `${folder}/left`];
    try {
      {
        await using _server = Deno.serve({ path, onListen() {} }, () => new Response("here"));
        // Deno deletes the file that it listened on. A killed server leaves its file behind.
        Deno.renameSync(path, leftOver);
        using route = routeToSocket(leftOver);
        using client = Deno.createHttpClient({ proxy: route.proxy });
        assert.equal(
          await (await fetch(`http://localhost${route.urlPath}`, { client })).text(),
          "here",
        );
        assert.equal(await isAbandoned(leftOver), false);
      }
      assert.deepEqual([await isAbandoned(leftOver), await isAbandoned(`${folder}/none`)], [
        true,
        true,
      ]);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  },
);
