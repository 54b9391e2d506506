// Shows an alert on the desktop. Its words are only ever data: an argument or a variable.

import type { Desktop } from "./find_desktop.ts";
import type { Words } from "./wording.ts";

/** One way to call a notifier. */
interface Call {
  args: string[];
  env: Record<string, string>;
}

const APPLE_SCRIPT = `on run argv
display notification (item 2 of argv) with title (item 1 of argv)
end run`;

/** Windows shows a toast only for a program that it knows, so this one is PowerShell's. */
const TOAST_SCRIPT = [
  "$ErrorActionPreference = 'Stop'",
  "$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $toasts::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)",
  "$texts = $xml.GetElementsByTagName('text')",
  "$null = $texts.Item(0).AppendChild($xml.CreateTextNode($env:PLAIN_SPEAK_TITLE))",
  "$null = $texts.Item(1).AppendChild($xml.CreateTextNode($env:PLAIN_SPEAK_BODY))",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** What `notify-send` prints when its notification is clicked. */
const CLICK = "default";

/** `notify-send` reads backslash escapes in a body, and the desktop then reads markup. */
function escapeBody(body: string): string {
  return body.replaceAll("\\", "\\\\")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** The calls that show some words on a platform. Each is tried only if the one before fails. */
export function callsFor({ title, body }: Words, os: typeof Deno.build.os): Call[] {
  if (os === "darwin") return [{ args: ["-e", APPLE_SCRIPT, "--", title, body], env: {} }];
  if (os === "windows") {
    const env = { PLAIN_SPEAK_TITLE: title, PLAIN_SPEAK_BODY: body };
    return [{ args: ["-NoProfile", "-NonInteractive", "-Command", TOAST_SCRIPT], env }];
  }
  const args = ["--app-name=Plain Speak", "--", title, escapeBody(body)];
  // In any other locale it refuses letters outside ASCII.
  const env = { LC_ALL: "C.UTF-8" };
  // Before version 0.7.10 it takes no actions.
  return [{ args: [`--action=${CLICK}=Open`, ...args], env }, { args, env }];
}

/** An alert on the desktop. */
export interface Shown {
  /** What became of it. On Linux that is known only once it has left the screen. */
  outcome: Promise<"clicked" | "shown" | "failed">;
  /** Takes it off the screen, where the platform allows. */
  withdraw(): void;
  /** Stops waiting for a click, and leaves it on the screen. */
  release(): void;
}

/** Shows an alert. */
export function showOnDesktop({ program, variables }: Desktop, words: Words): Shown {
  let child: Deno.ChildProcess | null = null;
  let isEnded = false;

  async function show(): Shown["outcome"] {
    for (const { args, env } of callsFor(words, Deno.build.os)) {
      const streams = { stdin: "null", stdout: "piped", stderr: "null" } as const;
      child = new Deno.Command(program, { args, env: { ...variables, ...env }, ...streams })
        .spawn();
      const [printed, { success, signal }] = await Promise.all([child.stdout.text(), child.status]);
      child = null;
      if (printed.trim() === CLICK) return "clicked";
      if (success || signal || isEnded) return "shown";
    }
    return "failed";
  }

  function end(signal: Deno.Signal): void {
    isEnded = true;
    try {
      // The other platforms' notifiers end by themselves.
      if (Deno.build.os === "linux") child?.kill(signal);
    } catch {
      // It has just ended.
    }
  }

  return {
    outcome: show().catch(() => "failed"),
    withdraw: () => end("SIGINT"),
    release: () => end("SIGTERM"),
  };
}
