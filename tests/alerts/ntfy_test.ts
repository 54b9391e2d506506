import assert from "node:assert/strict";
import { backOffMs, publish, subscribe } from "../../src/alerts/ntfy.ts";
import { saveToken, topicAt } from "../../src/alerts/topic.ts";
import { tempHome } from "../support/home.ts";

const MESSAGE = { title: "shop", body: "Ready" };

function mock(handler) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, handler);
  const url = `http://127.0.0.1:${server.addr.port}`;
  return Object.assign(server, { url, topic: { server: url, name: "hush", authorization: null } });
}

Deno.test("a token goes only to its own server, and a password in the address into no button", async () => {
  using home = tempHome();
  let seen;
  await using server = mock(async (request) => {
    seen = [request.headers.get("authorization"), (await request.json()).actions[0].url];
    return Response.json({});
  });
  const message = { ...MESSAGE, buttons: [{ label: "A", token: "t" }] };
  const answers = `${server.url}/ntfy/hush-answers`;
  saveToken(home.env, { server: "https://other.example", token: "tk_other" });
  await publish(topicAt(home.env, `${server.url}/ntfy/hush`), message);
  assert.deepEqual(seen, [null, answers]);
  await publish(
    topicAt(home.env, `${server.url.replace("//", "//me:p%40ss@")}/ntfy/hush`),
    message,
  );
  assert.deepEqual(seen, [`Basic ${btoa("me:p@ss")}`, answers]);
});

Deno.test("a redirect, a web page and a limit are failures, which name no topic", async () => {
  const replies = [
    new Response(null, { status: 307, headers: { location: "/elsewhere" } }),
    new Response("<p>Sign in to the Wi-Fi</p>"),
    new Response("", { status: 429, headers: { "retry-after": "90" } }),
  ];
  await using server = mock(() => replies.shift());
  const failure = () => publish(server.topic, MESSAGE).catch((error) => error);
  assert.equal((await failure()).message, "the server refused the request (HTTP 307)");
  assert.equal((await failure()).message, "what replied is not an ntfy server");
  const limit = await failure();
  assert.deepEqual([1, 7, 2000].map((count) => backOffMs(count, limit)), [90e3, 128e3, 300e3]);
  assert.deepEqual([1, 2, 2000].map((count) => backOffMs(count, null)), [2e3, 4e3, 60e3]);
});

Deno.test("an oversized or broken event is passed over, and the next is read", async () => {
  const lines = [`{"message":"${"x".repeat(5e6)}"}`, "{ broken", '{"message":"next"}', ""];
  await using server = mock(() => new Response(lines.join("\n")));
  const events = await Array.fromAsync(subscribe(server.topic, new AbortController().signal));
  assert.deepEqual(events.flatMap(({ message }) => message ?? []), ["next"]);
});
