import assert from "node:assert/strict";
import { recordPageActivity } from "../../src/alerts/attention.ts";
import { AlertDispatcher } from "../../src/alerts/dispatcher.ts";
import { alertsFile } from "../../src/alerts/files.ts";
import { writeJson } from "../../src/base/files.ts";
import { waitUntil } from "../e2e/harness/wait.ts";
import { tempHome } from "../support/home.ts";
import { addReply, carded } from "../viewer/seed.ts";

const HOUR = 3_600_000;

/** A dispatcher with a stand-in desktop, and clocks that move only when the test moves them. */
function scene({ alerts, onPost = () => Response.json({}) } = {}) {
  const home = tempHome();
  const [desktop, phone] = [[], []];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method === "GET") {
      return new Response(phone.map((m) => `${JSON.stringify(m)}\n`).join(""));
    }
    phone.push(await request.json());
    return onPost();
  });
  const ntfy = `http://127.0.0.1:${server.addr.port}/hush`;
  home.write(".config/plain-speak/config.json", { alerts: { ntfy, afterSeconds: 0, ...alerts } });
  const variables = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${home.write("bus", "")}` };
  writeJson(alertsFile(home.state, "desktop"), { variables });
  const time = { monotonic: 0, wall: Date.now() };
  const show = (_desktop, { body }) => {
    desktop.push(body.split("\n")[0]);
    return Promise.resolve({ clicked: Promise.resolve(false), withdraw() {}, release() {} });
  };
  const dispatcher = new AlertDispatcher({
    env: home.env,
    clock: { monotonic: () => time.monotonic, wall: () => time.wall },
    notifier: () => ({ show }),
    wake() {},
    pageCommand: () => [],
  });
  return {
    home,
    time,
    desktop,
    phone: () => phone.map(({ message, priority }) => [message.split("\n")[0], priority]),
    say: (session, action = "Commit locally") =>
      addReply(home, { session, text: carded("Done.", { tldr: session, action }) }),
    stepUntil: (check) =>
      waitUntil(() => (time.monotonic += 3000, dispatcher.step().then(check)), {
        what: `${check}`,
      }),
    async [Symbol.asyncDispose]() {
      dispatcher[Symbol.dispose]();
      await server.shutdown();
      home[Symbol.dispose]();
    },
  };
}

Deno.test("a slow server delays no desktop alert, and gets its own in the end", async () => {
  const mayReply = Promise.withResolvers();
  await using s = scene({ onPost: () => mayReply.promise.then(() => Response.json({})) });
  using _release = { [Symbol.dispose]: mayReply.resolve };
  for (const session of ["first", "second"]) {
    await s.say(session);
    await s.stepUntil(() => s.phone().length && s.desktop.includes(session));
  }
  mayReply.resolve();
  await s.stepUntil(() => s.phone().length === 2);
  assert.deepEqual(s.desktop, ["first", "second"]);
});

Deno.test("setting the clock back silences no alert", async () => {
  await using s = scene();
  await s.say("first");
  await s.stepUntil(() => s.desktop.length);
  s.time.wall -= HOUR;
  await s.say("second");
  await s.stepUntil(() => s.phone().length === 2);
  assert.deepEqual(s.desktop, ["first", "second"]);
});

Deno.test("an alert that the server took without saying so is not sent again", async () => {
  const replies = [new Response("", { status: 504 })];
  await using s = scene({ onPost: () => replies.shift() ?? Response.json({}) });
  await s.say("first");
  await s.stepUntil(() => s.phone().length);
  await s.stepUntil(() => s.home.read(".local/state/plain-speak/alerts/unsent.json") === "[]");
  await s.say("done", "Archive");
  await s.stepUntil(() => s.phone().length > 1);
  assert.deepEqual(s.phone(), [["first", 4], ["done", undefined]]);
});

Deno.test("the phone's alert waits until the page has been idle for a minute", async () => {
  await using s = scene({ alerts: { finished: false } });
  recordPageActivity(s.home.env);
  const usedAt = new Date(s.time.wall - 59_000);
  Deno.utimeSync(alertsFile(s.home.state, "page"), usedAt, usedAt);
  await s.say("done", "Archive");
  for (const session of ["first", "second"]) {
    await s.say(session);
    await s.stepUntil(() => s.desktop.includes(session));
  }
  assert.deepEqual(s.phone(), []);
  s.time.wall += 2000;
  await s.stepUntil(() => s.phone().length);
  assert.deepEqual([s.desktop, s.phone()], [["first", "second"], [["first: first", 4]]]);
});
