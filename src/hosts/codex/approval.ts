// Codex runs a hook only once the user has approved it. We read that approval and never give it.

import { createHash } from "node:crypto";
import { isOurCommand } from "../shared/settings/command.ts";
import { peek } from "../shared/settings/peek.ts";
import { objectOf, objectsOf, type Payload } from "../../base/json.ts";

const DEFAULT_TIMEOUT_SECONDS = 600;

/** Codex hashes a handler's definition, with its defaults filled in and its keys sorted. */
function hashOf(event: string, { command, timeout = DEFAULT_TIMEOUT_SECONDS }: Payload): string {
  const handler = { async: false, command, timeout, type: "command" };
  const definition = JSON.stringify({ event_name: event, hooks: [handler] });
  return `sha256:${createHash("sha256").update(definition).digest("hex")}`;
}

/** Whether each of our entries in a hooks file is enabled, and approved at its current position. */
export function areApproved(hooksFile: string, configFile: string): boolean {
  const state = objectOf(objectOf(peek(configFile).hooks).state);
  const names = [hooksFile.replace(/\/+/g, "/"), Deno.realPathSync(hooksFile)];
  return Object.entries(objectOf(peek(hooksFile).hooks)).every(([name, groups]) => {
    const event = name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    return objectsOf(groups).every((group, groupIndex) =>
      objectsOf(group.hooks).every((handler, index) =>
        !isOurCommand(handler.command) || names.some((file) => {
          const given = objectOf(state[`${file}:${event}:${groupIndex}:${index}`]);
          return given.trusted_hash === hashOf(event, handler) && given.enabled !== false;
        })
      )
    );
  });
}
