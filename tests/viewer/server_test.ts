import assert from "node:assert/strict";
import { startViewer } from "../../src/viewer/server.ts";
import { tempHome } from "../support/home.ts";
import { addReply, addSession } from "./seed.ts";

const assets = new Map([["", { type: "text/html", body: "page" }]]);

/** By hand, since `fetch` will not send another Host. */
async function get(url, headers = {}) {
  const { port, host, pathname, search } = new URL(url);
  const lines = Object.entries({ Host: host, Connection: "close", ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`).join("");
  const connection = await Deno.connect({ hostname: "127.0.0.1", port: Number(port) });
  await connection.write(
    new TextEncoder().encode(`GET ${pathname}${search} HTTP/1.1\r\n${lines}\r\n`),
  );
  const [head, body] = (await new Response(connection.readable).text()).split("\r\n\r\n");
  return { status: Number(head.split(" ")[1]), head, body };
}

function serverTest(name, run) {
  Deno.test(name, async () => {
    using home = tempHome();
    const turns = ["a", "b", "c"].map((prompt) => ({ prompt, steps: [`Said ${prompt}`] }));
    await addSession(home, { session: "s", turns });
    await using viewer = startViewer({ env: home.env, port: 0, assets, onError: assert.ifError });
    await run({ home, viewer, session: `${viewer.url}session?host=claude-code&session=s` });
  });
}

serverTest("a request needs the token, our Host and our Origin", async ({ viewer, session }) => {
  const { origin, port } = new URL(viewer.url);
  assert.equal((await get(session, { Host: `localhost:${port}` })).status, 200);
  const refused = [
    [`${origin}/`],
    [`${origin}/session?host=claude-code&session=s`],
    [session.replace(/\/\w{32}\//, `/${"0".repeat(32)}/`)],
    [session, { Host: `evil.example:${port}` }],
    [session, { Host: `localhost.evil.example:${port}` }],
    [`${viewer.url}live`, { Origin: "http://evil.example" }],
  ];
  for (const [url, headers] of refused) {
    const { status, body } = await get(url, headers);
    assert.equal(status, 403, url);
    assert.doesNotMatch(body, /Said/);
  }
});

serverTest("the page comes with a strict policy and is never cached", async ({ viewer }) => {
  const { head, body } = await get(viewer.url);
  assert.equal(body, "page");
  assert.match(head, /content-security-policy: default-src 'none'; script-src 'self';/i);
  assert.match(head, /cache-control: no-store/i);
  assert.match(head, /referrer-policy: no-referrer/i);
});

serverTest("the address given to the browser works once", async ({ viewer }) => {
  const launchUrl = viewer.launchUrl();
  assert.ok((await get(launchUrl)).head.includes(new URL(viewer.url).pathname));
  assert.equal((await get(launchUrl)).status, 403);
});

serverTest("no file is served but a record's own transcript", async ({ home, viewer }) => {
  const secret = home.write("secret.txt", "hunter2\n");
  for (const path of [`session?host=claude-code&session=${secret}`, `..%2f..%2f${secret}`]) {
    assert.equal((await get(viewer.url + path)).status, 404);
  }
  await addReply(home, { session: "odd", text: "Stored.", transcript: secret });
  const { body } = await get(`${viewer.url}session?host=claude-code&session=odd`);
  assert.match(body, /Stored\.[^]*cannot be read/);
  assert.doesNotMatch(body, /hunter2/);
});

serverTest("only the last turns are sent, and only when they change", async ({ home, session }) => {
  const { view, revision } = JSON.parse((await get(`${session}&count=2`)).body);
  assert.deepEqual([view.turns.map(({ prompt }) => prompt), view.more], [["b", "c"], true]);
  assert.equal((await get(`${session}&revision=${revision}`)).status, 204);
  await addReply(home, { session: "s", text: "More.", transcript: `${home.dir}/s.jsonl` });
  assert.match((await get(`${session}&revision=${revision}`)).body, /More\./);
});

serverTest("view names a port that is taken or is no port", async ({ home, viewer }) => {
  const taken = await home.cli(["view", "--no-open", "--port", new URL(viewer.url).port]);
  assert.match(`${taken.code} ${taken.stderr}`, /^2 .*is in use/);
  assert.match((await home.cli(["view", "--port", "70000"])).stderr, /from 0 to 65535/);
});

serverTest("an action needs the token, our Origin and a modest size", async ({ viewer }) => {
  const { origin } = new URL(viewer.url);
  async function status(url, headers, body = "{}") {
    const response = await fetch(url, { method: "POST", headers, body });
    await response.text();
    return response.status;
  }
  const launch = `${viewer.url}launch`;
  assert.equal(await status(launch, { origin }), 200);
  assert.equal(await status(launch, {}), 403);
  assert.equal(await status(launch, { origin: "http://127.0.0.1:1" }), 403);
  assert.equal(await status(`${origin}/${"0".repeat(32)}/launch`, { origin }), 403);
  assert.equal(await status(`${viewer.url}constructor`, { origin }), 404);
});

serverTest("an address from an earlier run says how to get back in", async ({ viewer }) => {
  const { status, head, body } = await get(viewer.url.replace(/\w{32}/, "0".repeat(32)));
  assert.equal(status, 403);
  assert.match(head, /content-type: text\/html/i);
  assert.match(body, /plain-speak view/);
});
