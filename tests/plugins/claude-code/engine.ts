import { claimsOn } from "../../../src/hosts/shared/outbox/protocol.ts";
import { addHooks } from "../../../src/plugins/claude-code/register.ts";
import { newState } from "../../../src/plugins/claude-code/state.ts";

export const SETTINGS = "/home/.config/plain-speak/config.json";
let made = 0;

/** A stand-in for Claude Code that runs the module's drawing hooks. */
export async function fakeEngine(settings = {}) {
  const hooks = new Map();
  const clock = { now: 0 };
  const state = newState(() => clock.now);
  addHooks((event, ...rest) => hooks.set(rest[0].component ?? event, rest.at(-1)), state);
  const files = new Map([[SETTINGS, JSON.stringify(settings)]]);
  const variables = new Map([["HOME", "/home"]]);
  const ifThere = (path, value) =>
    files.has(path) ? Promise.resolve(value) : Promise.reject(new Error("ENOENT"));
  const $ = {
    env: {
      get: (name) => Promise.resolve(variables.get(name)),
      set: (name, value) => Promise.resolve(void variables.set(name, value)),
    },
    fs: {
      read: (path) => ifThere(path, files.get(path)),
      stat: (path) => ifThere(path, { kind: "file", size: files.get(path)?.length }),
    },
    session: { id: () => Promise.resolve("s1"), root: () => Promise.resolve("/home/project") },
    ui: { invalidate() {} },
  };
  const raise = (event, input, next = () => Promise.resolve({})) =>
    hooks.get(event)($, input, next);
  await raise("session.start", { isInteractive: true });
  await raise("turn.start", {});
  return {
    $,
    state,
    clock,
    raise,
    files,
    variables,
    configure: (values) => files.set(SETTINGS, JSON.stringify(values)),
    /** Begins a message, and gives the way to send each batch and learn what is shown for it. */
    message() {
      const base = { session_id: "s1", message_id: `m${made++}` };
      let index = 0;
      return async (delta, { final = false, next } = {}) => {
        const batch = { ...base, index: index++, delta, final };
        return (await raise("classic.MessageDisplay", batch, next)).displayContent;
      };
    },
    /** What a new row shows, given the text that Claude Code holds for it. */
    row(text) {
      const site = { requestId: `r${made++}`, surface: "terminal", props: { text } };
      return raise("AssistantMessage", site, ({ props }) => props.text);
    },
  };
}

/** Lets all work finish that waits only on promises. */
export const settled = () => new Promise((resolve) => setTimeout(resolve));

/** The same stand-in with an outbox. Its timers run only when `tick` is called. */
export async function listeningEngine(settings) {
  const engine = await fakeEngine(settings);
  const { $, files, clock, raise } = engine;
  const outbox = "/home/.local/share/plain-speak/outbox";
  const session = { promptId: "p1", state: { status: "idle" } };
  const signals = [];
  const [timers, polls] = [[], []];
  Object.assign($.fs, {
    exists: (path) => Promise.resolve(files.has(path)),
    list: () =>
      Promise.resolve([...files.keys()].map((path) => ({ name: path.split("/").at(-1) }))),
    write: (path, text) => Promise.resolve(void files.set(path, text)),
    remove: (path) => Promise.resolve(void files.delete(path)),
  });
  Object.assign($.session, { info: () => Promise.resolve(session), turns: () => 1 });
  $.agent = { list: () => [] };
  $.clock = { every: (ms, poll) => ms > 5000 && polls.push(poll), sleep: settled };
  $.clock.after = (_, callback) => timers.push(callback);
  $.process = {
    open: () => Promise.resolve({}),
    read: () => new Promise(() => {}),
    close: () => Promise.resolve(),
    run: (_, { stdin }) => Promise.resolve((signals.push(JSON.parse(stdin)), { stdout: "" })),
  };
  await raise("session.start", { isInteractive: true });
  await settled();
  return Object.assign(engine, {
    session,
    /** The payloads that the module has given to the launcher. */
    signals,
    async tick() {
      await Promise.all(timers.splice(0).map((callback) => callback()));
      await settled();
    },
    /** Puts an answer in the outbox, and returns its outcome. */
    async send(response, dialog = null) {
      const path = `${outbox}/claude-code.s1.m${made++}`;
      const message = { response, dialog, turn: session.promptId, at: clock.now };
      files.set(`${path}.message`, JSON.stringify(message));
      await polls[0]();
      return JSON.parse(files.get(claimsOn(path, [...files.keys()])[0])).outcome;
    },
  });
}
