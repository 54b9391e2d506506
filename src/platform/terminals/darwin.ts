// Selects a tab in Terminal or iTerm2, by its terminal device.

import { outputOf } from "./processes.ts";

/** JavaScript for Automation, by `TERM_PROGRAM`. Each prints "found" if it selected the tab. */
export const TAB_SCRIPTS: Partial<Record<string, string>> = {
  Apple_Terminal: `function run([device]) {
  const app = Application("com.apple.Terminal");
  for (const window of app.windows()) {
    const tab = (window.tabs() || []).find((tab) => tab.tty() === device);
    if (!tab) continue;
    tab.selected = true;
    window.miniaturized = false;
    window.index = 1;
    app.activate();
    return "found";
  }
}`,
  "iTerm.app": `function run([device]) {
  const app = Application("com.googlecode.iterm2");
  for (const window of app.windows()) {
    for (const tab of window.tabs() || []) {
      const session = tab.sessions().find((session) => session.tty() === device);
      if (!session) continue;
      for (const part of [window, tab, session]) part.select();
      app.activate();
      return "found";
    }
  }
}`,
};

/** The first time, macOS asks the user for permission to control the application. */
const PERMISSION_TIMEOUT_MS = 60_000;

/** Runs one of {@linkcode TAB_SCRIPTS}. Returns whether the tab was selected. */
export async function selectTab(script: string, device: string): Promise<boolean> {
  const command = ["/usr/bin/osascript", "-l", "JavaScript", "-e", script, device];
  return (await outputOf(command, {}, PERMISSION_TIMEOUT_MS))?.trim() === "found";
}

/** Brings an application to the front. Returns whether that worked. */
export async function activateApp(bundleId: string): Promise<boolean> {
  return await outputOf(["/usr/bin/open", "-b", bundleId]) !== null;
}
