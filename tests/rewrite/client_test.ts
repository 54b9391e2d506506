import assert from "node:assert/strict";
import { complete } from "../../src/rewrite/client.ts";
import { readCompletion } from "../../src/rewrite/completion.ts";
import { resolveEndpoint } from "../../src/rewrite/endpoint.ts";
import { card, KEY, says, serveModel, setUp, silence } from "./support.ts";

const env = { get: (name) => ({ KEY, BAD: "two words" })[name] };
const chat = { model: "main", messages: [{ role: "user", content: "Hello" }] };
const SOON = { "retry-after": "0" };

function call({ baseUrl }, settings) {
  const endpoint = resolveEndpoint({ baseUrl, model: "main", apiKeyEnv: "KEY", ...settings }, env);
  return complete(chat, { endpoint, stop: new AbortController().signal });
}

const fails = (status, headers, message = "No") =>
  Response.json({ error: { message } }, { status, headers });

Deno.test("an address may be pasted whole, but holds no key", () => {
  const resolve = (baseUrl, more) => resolveEndpoint({ baseUrl, model: "m", ...more }, env);
  assert.equal(resolve("https://a.example/v1/chat/completions/").baseUrl, "https://a.example/v1");
  assert.deepEqual(
    ["localhost:1", "127.0.0.1", "[::1]", "localhost.example", "127.0.0.1.example"]
      .map((host) => resolve(`http://${host}/v1`).local),
    [true, true, true, false, false],
  );
  for (const url of ["https://me:pw@a.example", "https://a.example?key=pw", "http://["]) {
    assert.match(resolve(url), /^"rewrite.baseUrl" must be a plain address(?!.*pw)/);
  }
  assert.match(resolve("https://a.example", { apiKeyEnv: "UNSET" }), /^UNSET is not set/);
  assert.match(resolve("https://a.example", { apiKeyEnv: "BAD" }), /^BAD has spaces/);
});

Deno.test("reasoning is no part of the answer", async () => {
  const read = async (content) => readCompletion(await says(content).json()).answer;
  assert.equal(await read("<think>\n## TLDR\nA draft\n</think>\n\nThe card"), "The card");
  assert.equal(await read("Opened by the template.</think>\nThe card"), "The card");
  assert.equal(await read("I hid the `</think>` tag."), "I hid the `</think>` tag.");
  for (const content of [`<think>${card()}`, "<think>Hm</think>", " ", null]) {
    assert.match((await read(content)).message, /empty/);
  }
});

Deno.test("a refusal, a cut-off answer and a foreign body each say what they are", async () => {
  const why = async (response) => readCompletion(await response.json()).answer.message;
  assert.match(await why(says(null, { message: { refusal: "No." } })), /refused/);
  assert.match(await why(says("", { finish_reason: "content_filter" })), /refused/);
  assert.match(await why(says(card(), { finish_reason: "length" })), /cut off/);
  assert.match(await why(says(card(), { finish_reason: "error" })), /failed while/);
  assert.match(await why(Response.json("<html>")), /not a chat completion/);
});

Deno.test("the provider's bill is added to OpenRouter's fee only under the user's own key", () => {
  const cost = (usage) => readCompletion({ usage }).usage.costUsd;
  const usage = { cost: 1, cost_details: { upstream_inference_cost: 20 } };
  assert.deepEqual([usage, { ...usage, is_byok: true }, { cost: -1 }, {}].map(cost), [
    1,
    21,
    null,
    null,
  ]);
});

Deno.test("a rate limit is retried after the wait it names", async () => {
  await using model = serveModel((_, n) => n ? says("Card") : fails(429, { "retry-after": "1" }));
  assert.equal((await call(model)).answer, "Card");
  assert.ok(model.requests[1].at - model.requests[0].at >= 990);
});

Deno.test("a wait of over a minute is neither sat out nor cut short", async () => {
  for (const after of ["3600", new Date(Date.now() + 3_600_000).toUTCString()]) {
    await using model = serveModel(() => fails(429, { "retry-after": after }));
    assert.match((await call(model)).answer.message, /429: rate limited/);
    assert.equal(model.requests.length, 1);
  }
});

Deno.test("a server error is retried three times, also when it comes in a 200", async () => {
  const hidden = () => Response.json({ error: { code: 503, message: "Down" } }, { headers: SOON });
  await using model = serveModel((_, n) => n % 2 ? hidden() : fails(500, SOON));
  const { answer } = await call(model);
  assert.match(answer.message, /503: a server error/);
  assert.equal(answer.options.detail, "Down");
  assert.equal(model.requests.length, 4);
});

Deno.test("an error that was paid for is not retried, and keeps its cost", async () => {
  await using model = serveModel(() => Response.json({ error: { code: 502 }, usage: { cost: 2 } }));
  assert.equal((await call(model)).usage.costUsd, 2);
  assert.equal(model.requests.length, 1);
});

Deno.test("a timeout is not retried, before the headers or after them", async () => {
  let body;
  const stalled = () =>
    new Response(
      new ReadableStream({ start: (stream) => (body = stream).enqueue(Uint8Array.of(32)) }),
    );
  for (const script of [silence, stalled]) {
    await using model = serveModel(script);
    assert.match((await call(model, { timeoutSeconds: 0.5 })).answer.message, /^timed out/);
    // On a busy machine the time can run out before even the first request arrives.
    assert.ok(model.requests.length <= 1);
    body?.close();
  }
});

Deno.test("a redirect is not followed", async () => {
  await using elsewhere = serveModel();
  await using model = serveModel(() =>
    Response.redirect(`${elsewhere.baseUrl}/chat/completions`, 307)
  );
  assert.match((await call(model)).answer.message, /307: a redirect/);
  assert.deepEqual([model.requests.length, elsewhere.requests.length], [1, 0]);
});

Deno.test("nothing meant for OpenAI is sent, and a local call takes no proxy", async () => {
  await using other = serveModel();
  await using t = setUp();
  const { code, stdout, stderr } = await t.home.cli(["rewrite", t.file], {
    env: {
      OPENAI_API_KEY: "private",
      OPENAI_ADMIN_KEY: "private",
      OPENAI_ORG_ID: "private",
      OPENAI_PROJECT_ID: "private",
      OPENAI_CUSTOM_HEADERS: "X-Team: private\nnot a name: private",
      OPENAI_BASE_URL: other.baseUrl,
      OPENAI_LOG: "debug",
      HTTP_PROXY: new URL(other.baseUrl).origin,
    },
  });
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(JSON.stringify(t.requests), /private|authorization/);
  assert.doesNotMatch(stdout + stderr, /sending request/);
  assert.equal(other.requests.length, 0);
});

Deno.test("an echoed key is shown nowhere, and an echoed reply is not logged", async () => {
  await using t = setUp({
    rewrite: { apiKeyEnv: "OPENAI_API_KEY" },
    script: ({ headers }, n) =>
      n
        ? says(card({ response: `- ${KEY}` }))
        : fails(401, {}, `${headers.authorization} two clocks`),
  });
  const run = () =>
    t.home.cli(["rewrite", t.file, "--json"], { env: { OPENAI_API_KEY: `${KEY}\n` } });
  const runs = [await run(), await run()];
  assert.deepEqual(runs.map(({ code }) => code), [1, 0]);
  assert.equal(t.requests[0].headers.authorization, `Bearer ${KEY}`);
  assert.match(runs[0].stderr, /401: the key was not accepted.*Bearer \(key\)/);
  assert.ok(!JSON.stringify([runs, t.decisions(), t.records()]).includes(KEY));
  assert.doesNotMatch(JSON.stringify(t.decisions()), /clocks/);
});
