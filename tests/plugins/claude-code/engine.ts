import { register } from "../../../src/plugins/claude-code/register.ts";

export const SETTINGS = "/home/.config/plain-speak/config.json";
let made = 0;

/** A stand-in for Claude Code that runs the module's drawing hooks. Modules keep their state. */
export async function fakeEngine(settings = {}) {
  const hooks = new Map();
  register((event, ...rest) => hooks.set(rest[0].component ?? event, rest.at(-1)));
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
