import { dirname } from "node:path";

/** The managed settings under which no module of a user's is loaded. */
export const NO_MODULES = {
  pluginConfigs: { "cc-plugin-sec-default@builtin": { options: { allowManagedModsOnly: true } } },
};

/** Gives this agent's commands an /etc of their own, which holds an organization's policy. */
export function setPolicy(agent, settings, programs = ["claude"]) {
  const layer = dirname(
    dirname(agent.home.write("etc/claude-code/managed-settings.json", settings)),
  );
  const mount = `mount -t overlay -o "lowerdir=${layer}:/etc" overlay /etc && exec "$@"`;
  const bin = agent.home.vars.PATH.split(":")[0];
  for (const program of programs) {
    const real = Deno.realPathSync(`${bin}/${program}`);
    const script = `#!/bin/sh\nexec unshare --mount sh -c '${mount}' sh '${real}' "$@"\n`;
    Deno.removeSync(`${bin}/${program}`);
    Deno.writeTextFileSync(`${bin}/${program}`, script, { mode: 0o755 });
  }
}
