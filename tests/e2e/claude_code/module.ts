import { list, readJson } from "../../../src/base/files.ts";
import { startAgent } from "../harness/mod.ts";

export const count = (text, part) => text.split(part).length - 1;
export const flat = (screen) => screen.replace(/\s+/g, " ");
/** Slow enough for the host to send the card in several batches. */
export const streamed = (text) => ({ text: text.split(/(?<=\n)/), pauseMs: 60 });

/** Claude Code with Plain Speak set up, and a way to tell whether the display hook has run. */
export async function claudeWithModule({ version, settings = {} } = {}) {
  const agent = startAgent("claude-code", { version });
  agent.home.write(".claude/settings.json", settings);
  await agent.setup();
  const launcher = ".local/share/plain-speak/hook";
  const noting = agent.home.read(launcher).replace(
    /^run\(\) \{$/m,
    '$&\n  echo "$1" >>"$HOME/ran"',
  );
  agent.home.write(launcher, noting);
  return Object.assign(agent, {
    /** Whether Deno was started for a display batch. */
    ranDisplayHook: () => agent.home.read("ran").includes("display"),
    /** What the hooks have stored of the only session. */
    activity() {
      const folder = `${agent.home.state}/sessions/claude-code`;
      return readJson(`${folder}/${list(folder).find((name) => name.endsWith(".json"))}`).activity;
    },
    doctor: async () =>
      (await agent.exec([`${agent.home.dir}/.local/bin/plain-speak`, "doctor"])).stdout,
    configure: (values) => agent.home.write(".config/plain-speak/config.json", values),
  });
}
