// What `doctor` says of alerts. Having no desktop is no problem; a phone that is not reached is.

import { type Channel, isAlerting, readTrouble } from "../alerts/files.ts";
import { findDesktop, seesDesktop } from "../alerts/find_desktop.ts";
import { topicAt } from "../alerts/topic.ts";
import { DAY_MS } from "../base/time.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { AlertSettings } from "../config/schema.ts";
import { ago } from "../render/words.ts";
import type { Examined, Note } from "./notes.ts";

type Line = Omit<Note, "topic">;

function troubleOn(env: Env, channel: Channel): string | null {
  const trouble = readTrouble(stateDir(env), channel);
  if (!trouble || Date.now() - trouble.at > DAY_MS) return null;
  const when = ago(new Date(trouble.at).toISOString(), Date.now());
  return `the last try failed ${when}: ${trouble.cause}`;
}

function desktopLine(env: Env, { desktop, afterSeconds }: AlertSettings): string {
  if (!desktop) return "switched off in settings";
  if (findDesktop(stateDir(env), env)) {
    return troubleOn(env, "desktop") ?? `on, after ${afterSeconds} s`;
  }
  return seesDesktop(env)
    ? "none are shown, since notify-send is not installed (Debian and Ubuntu: libnotify-bin)"
    : "none are shown, since there is no desktop here, as over SSH";
}

function phoneLine(env: Env, { ntfy, phoneAnswers }: AlertSettings): Line {
  if (!ntfy) return { text: "Phone: not set up; see plain-speak phone" };
  const topic = topicAt(env, ntfy);
  if (!topic) return { text: "Phone: the address cannot be read", fix: "run plain-speak phone" };
  const through = `Phone: through ${new URL(topic.server).host}`;
  const unsent = troubleOn(env, "phone");
  if (unsent) {
    const fix = "it is tried again by itself; to test the server, run plain-speak phone";
    return { text: `${through}; ${unsent}`, fix };
  }
  const unheard = phoneAnswers && troubleOn(env, "buttons");
  if (unheard) {
    return { text: `${through}; for buttons, ${unheard}`, fix: "run plain-speak phone --answers" };
  }
  return { text: phoneAnswers ? `${through}, with answer buttons` : through };
}

/** Where alerts go, and what stands in their way. */
export async function alertingNotes({ env }: Examined): Promise<Note[]> {
  const { alerts } = (await loadSettings(env, null)).settings;
  try {
    const process = isAlerting(stateDir(env))
      ? "running"
      : "not running; a hook starts it if need be";
    const lines = [
      { text: `Desktop: ${desktopLine(env, alerts)}` },
      phoneLine(env, alerts),
      { text: `Background process: ${process}` },
    ];
    return lines.map((line) => ({ topic: "Alerts", ...line }));
  } catch {
    return [{ topic: "Alerts", text: "Unknown, since the records' folder cannot be used" }];
  }
}
