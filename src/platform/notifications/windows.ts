// Notifications on Windows: a toast, shown by Windows PowerShell.

import { asciiJson, runNotifier } from "./command.ts";
import type { Notifier } from "./types.ts";

/** Windows shows a toast only for a registered application, so this uses PowerShell's id. */
const TOAST_SCRIPT = [
  "$ErrorActionPreference = 'Stop'",
  "$alert = [Console]::In.ReadToEnd() | ConvertFrom-Json",
  "$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $toasts::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)",
  "$texts = $xml.GetElementsByTagName('text')",
  "$null = $texts.Item(0).AppendChild($xml.CreateTextNode($alert.title))",
  "$null = $texts.Item(1).AppendChild($xml.CreateTextNode($alert.body))",
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** The Windows notifier. `systemRoot` is the Windows folder. */
export function windowsNotifier(systemRoot: string): Notifier {
  const powershell = `${systemRoot}/System32/WindowsPowerShell/v1.0/powershell.exe`;
  const command = [powershell, "-NoProfile", "-NonInteractive", "-Command", TOAST_SCRIPT];
  return {
    show: (_desktop, { title, body }) => runNotifier(command, asciiJson({ title, body })),
    advice: () =>
      `In Settings > System > Notifications, allow notifications for Windows PowerShell.
Also check that Do not disturb is off.`,
  };
}
