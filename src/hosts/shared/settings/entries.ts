import type { HostId } from "../../../transcript/model.ts";
import { hookCommand } from "./command.ts";
import type { Scope } from "../../registration.ts";
import type { WindowsShell } from "./windows_command.ts";
import type { JsonHook } from "./json_hooks.ts";

/** A host's entries, from its events (each with the launcher's word for it) and a handler's form. */
export function entriesOf(
  { host, windowsShell }: { host: HostId; windowsShell: WindowsShell },
  events: Record<string, string>,
  handler: (command: string, event: string, scope: Scope) => JsonHook["handler"],
): (scope: Scope) => Record<string, JsonHook> {
  return (scope) =>
    Object.fromEntries(
      Object.entries(events).map(([name, word]) => {
        const command = hookCommand(host, word, { ...scope, windowsShell });
        return [name, { handler: handler(command, name, scope) }];
      }),
    );
}
