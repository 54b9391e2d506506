// The command that hosts run. Some hosts tie the user's approval to its text, so it must stay the
// same from one release to the next. Everything that may change is in the launcher.

import { dataDir } from "../../../config/paths.ts";
import { HOOK_COMMAND_FORMS, installerFor } from "../../../platform/install/mod.ts";
import type { WindowsShell } from "../../../platform/install/types.ts";
import type { HostId } from "../../../transcript/model.ts";
import type { Machine, Scope, SettingsEditor } from "../../registration.ts";

/** How long hosts are told to wait for a hook. */
export const TIMEOUT_SECONDS = 10;

/** A host, and the shell that it runs hooks with on Windows. */
export interface HookHost {
  host: HostId;
  windowsShell: WindowsShell;
}

/** The script that every host runs. */
export function launcherPath({ env, platform }: Machine): string {
  return installerFor(platform).launcherPath(dataDir(env));
}

/** The shell command for one event. It succeeds even after the program has been deleted. */
export function hookCommand({ host, windowsShell }: HookHost, event: string, scope: Scope): string {
  return installerFor(scope.platform).hookCommand({
    env: scope.env,
    launcher: launcherPath(scope),
    words: `${host} ${event}`,
    shell: windowsShell,
    isProject: scope.project !== null,
    useApprovedForm: scope.useApprovedForm ?? false,
  });
}

/** Each of a host's events with its command. `events` gives the launcher's name for each event. */
export function commandsFor(
  host: HookHost,
  events: Record<string, string>,
  scope: Scope,
): { event: string; command: string }[] {
  return Object.entries(events)
    .map(([event, name]) => ({ event, command: hookCommand(host, name, scope) }));
}

/** Whether a command is exactly one of ours. A command that the user has added to is theirs. */
export function isOurCommand(command: unknown): boolean {
  if (typeof command !== "string") return false;
  const ungrouped = command.replace(/^\{ (.*); \}$/, "$1");
  return HOOK_COMMAND_FORMS.some((form) => form.test(ungrouped));
}

/** Makes an editor keep the commands of an earlier release, which the user may have approved. */
export function keepingApproval(editor: SettingsEditor): SettingsEditor {
  return {
    ...editor,
    add(text, scope) {
      const launcher = installerFor(scope.platform).approvedLauncher(
        launcherPath(scope),
        scope.project !== null,
      );
      const useApprovedForm = text.includes(JSON.stringify(launcher).slice(1, -1));
      return editor.add(text, { ...scope, useApprovedForm });
    },
  };
}
