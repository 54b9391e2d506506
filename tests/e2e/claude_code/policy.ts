import assert from "node:assert/strict";
import { shellQuote } from "../../../src/platform/install/posix.ts";

/** The managed settings under which no module of a user's is loaded. */
export const NO_MODULES = {
  pluginConfigs: { "cc-plugin-sec-default@builtin": { options: { allowManagedModsOnly: true } } },
};

/** The words that run a command with the home's `etc` folder laid over /etc, for it alone. */
export function withOwnEtc({ dir }) {
  const mount = `mount -t overlay -o "lowerdir=${dir}/etc:/etc" overlay /etc && exec "$@"`;
  const words = ["unshare", "--mount", "sh", "-c", mount, "sh"];
  const { success, stderr } = new Deno.Command("env", { args: [...words, "true"] }).outputSync();
  const need = "This test needs a mount namespace and overlayfs, for an /etc of its own";
  assert.ok(success, `${need}: ${new TextDecoder().decode(stderr)}`);
  return words;
}

/** Puts this agent's Claude Code under an organization's policy. */
export function setPolicy({ home }, settings) {
  home.write("etc/claude-code/managed-settings.json", settings);
  const link = `${home.vars.PATH.split(":")[0]}/claude`;
  const command = [...withOwnEtc(home), Deno.realPathSync(link)].map(shellQuote).join(" ");
  Deno.removeSync(link);
  Deno.writeTextFileSync(link, `#!/bin/sh\nexec ${command} "$@"\n`, { mode: 0o755 });
}
