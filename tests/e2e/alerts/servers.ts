// A real ntfy server on loopback, and a real desktop on a bus and a screen of its own.

import { existsSync } from "node:fs";
import { exec, tempHome } from "../../support/home.ts";
import { NTFY } from "../harness/tools.ts";
import { waitUntil } from "../harness/wait.ts";

export function start(program, args, env, stdout = "null") {
  const options = { args, env, clearEnv: true, stdin: "null", stdout, stderr: "null" };
  const child = new Deno.Command(program, options).spawn();
  return {
    pid: child.pid,
    async firstLine() {
      const reader = child.stdout.getReader();
      let text = "";
      while (!text.includes("\n")) text += new TextDecoder().decode((await reader.read()).value);
      await reader.cancel();
      return text.trim();
    },
    async end(signal) {
      child.kill(signal);
      await child.status;
    },
  };
}

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** With `locked`, only the holder of `token` may read or write. */
export async function startNtfy({ locked = false } = {}) {
  const home = tempHome();
  const url = `http://127.0.0.1:${freePort()}`;
  const config = home.write(
    "server.yml",
    [
      `listen-http: "${new URL(url).host}"`,
      `cache-file: ${home.dir}/cache.db`,
      "visitor-request-limit-burst: 100000",
      ...locked ? [`auth-file: ${home.dir}/auth.db`, "auth-default-access: deny-all"] : [],
    ].join("\n"),
  );
  const admin = (command, ...args) =>
    exec(NTFY, [command, "--config", config, ...args], {
      env: { ...home.vars, NTFY_PASSWORD: "dummy" },
    });
  let server;
  const ntfy = {
    url,
    admin,
    token: null,
    async up() {
      server = start(NTFY, ["serve", "--config", config], home.vars);
      await waitUntil(() => fetch(`${url}/v1/health`).then((reply) => reply.json(), () => null));
    },
    async down() {
      await server?.end();
      server = null;
    },
    /** All that a phone has been sent on a topic. */
    async messages(address) {
      const headers = ntfy.token ? { authorization: `Bearer ${ntfy.token}` } : {};
      const text = await (await fetch(`${address}/json?poll=1`, { headers })).text();
      return text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
    },
    /** Gives a function that waits for each next message on a topic. */
    reader(address) {
      let read = 0;
      return async () => {
        const message = await waitUntil(async () => (await ntfy.messages(address))[read], {
          what: `message ${read} on the phone`,
        });
        read++;
        return message;
      };
    },
    async [Symbol.asyncDispose]() {
      await ntfy.down();
      home[Symbol.dispose]();
    },
  };
  await ntfy.up();
  if (locked) {
    await admin("user", "add", "--role=admin", "owner");
    const { stdout, stderr } = await admin("token", "add", "owner");
    [ntfy.token] = /tk_\w+/.exec(stdout + stderr);
  }
  return ntfy;
}

/** Does what a phone does when a button is pressed. */
export async function press({ url, method = "POST", headers, body }) {
  const reply = await fetch(url, { method, headers, body });
  await reply.body.cancel();
  return reply.status;
}

export function busConfig(address) {
  return `<busconfig><type>session</type><listen>${address}</listen>
    <policy context="default"><allow own="*"/><allow send_destination="*"/>
    <allow receive_sender="*"/></policy></busconfig>`;
}

/** dunst, which writes down each notification that it shows. */
export async function startDesktop() {
  const home = tempHome();
  const log = `${home.dir}/shown`;
  const script = home.write("note.sh", `#!/bin/sh\nprintf '%s\\0%s\\0' "$2" "$3" >>'${log}'\n`);
  Deno.chmodSync(script, 0o755);
  const rules = home.write(
    "dunstrc",
    `[global]\nmarkup = full\n[all]\nsummary = "*"\ntimeout = 0\nscript = ${script}\n`,
  );
  const busRules = home.write("bus.conf", busConfig(`unix:path=${home.dir}/bus`));
  const screen = start("Xvfb", ["-displayfd", "1", "-nolisten", "unix"], home.vars, "piped");
  const bus = start(
    "dbus-daemon",
    [`--config-file=${busRules}`, "--print-address"],
    home.vars,
    "piped",
  );
  const vars = {
    DISPLAY: `:${await screen.firstLine()}`,
    DBUS_SESSION_BUS_ADDRESS: await bus.firstLine(),
  };
  const env = { ...home.vars, ...vars, LANG: "C.UTF-8" };
  const dunst = start("dunst", ["-config", rules], env);
  const control = (...args) => exec("dunstctl", args, { env });
  await waitUntil(async () => (await control("is-paused")).code === 0, { what: "dunst" });

  function shown() {
    const parts = existsSync(log) ? Deno.readTextFileSync(log).split("\0") : [];
    const count = (parts.length - 1) >> 1;
    return Array.from(
      { length: count },
      (_, n) => ({ title: parts[2 * n], body: parts[2 * n + 1] }),
    );
  }
  let read = 0;
  return {
    vars,
    control,
    async next() {
      const alert = await waitUntil(() => shown()[read], { what: `alert ${read} on the desktop` });
      read++;
      return alert;
    },
    async [Symbol.asyncDispose]() {
      for (const part of [dunst, bus, screen]) await part.end();
      home[Symbol.dispose]();
    },
  };
}
