// Notifications on macOS: terminal-notifier if it is installed, or else Script Editor's.

import { tryStat } from "../../base/files.ts";
import { shellWord } from "../posix.ts";
import { asciiJson, runNotifier } from "./command.ts";
import type { Notification, Notifier, ShownNotification } from "./types.ts";

/** Where Homebrew and MacPorts install programs. A hook's PATH may not include them. */
const PACKAGE_FOLDERS = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"];

/** terminal-notifier reads only the message from stdin, so the title becomes its first line. */
async function showWithTerminalNotifier(
  program: string,
  { title, body, clickCommand }: Notification,
): Promise<ShownNotification> {
  const group = `plain-speak-${crypto.randomUUID()}`;
  // terminal-notifier waits for the command's output to close, so the command is detached.
  const click = clickCommand
    ? ["-execute", `/usr/bin/nohup ${clickCommand.map(shellWord).join(" ")} >/dev/null 2>&1 &`]
    : [];
  const command = [program, "-title", "Plain Speak", "-group", group, ...click];
  await runNotifier(command, `${title}\n${body}`);
  const { promise: clicked, resolve } = Promise.withResolvers<boolean>();
  return {
    clicked,
    release: () => resolve(false),
    withdraw(): void {
      resolve(false);
      runNotifier([program, "-remove", group], "").catch(() => {});
    },
  };
}

function showWithScript(
  osascript: string,
  { title, body }: Notification,
): Promise<ShownNotification> {
  const script = `const app = Application.currentApplication();
app.includeStandardAdditions = true;
app.displayNotification(${asciiJson(body)}, { withTitle: ${asciiJson(title)} });`;
  return runNotifier([osascript, "-l", "JavaScript", "-"], script);
}

const SETTINGS = "In System Settings > Notifications, allow notifications for";

/** The macOS notifier. `path` is the value of PATH. */
export function darwinNotifier(path: string, osascript = "/usr/bin/osascript"): Notifier {
  const terminalNotifier = [...path.split(":"), ...PACKAGE_FOLDERS]
    .filter((folder) => folder.startsWith("/")).map((folder) => `${folder}/terminal-notifier`)
    .find((file) => tryStat(file)?.isFile);
  if (terminalNotifier) {
    return {
      show: (_desktop, notification) => showWithTerminalNotifier(terminalNotifier, notification),
      advice: () => `${SETTINGS} terminal-notifier.\nAlso check that no Focus mode is on.`,
    };
  }
  return {
    show: (_desktop, notification) => showWithScript(osascript, notification),
    advice: () =>
      `${SETTINGS} Script Editor.
If it is not listed, open Script Editor, run this line there, and choose Allow:
  display notification "Test"
Also check that no Focus mode is on.
For alerts that open the inbox when clicked, run: brew install terminal-notifier`,
  };
}
