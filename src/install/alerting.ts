// What `doctor` reports about alerts. An unreachable phone is a problem, but a missing desktop is not.

import { type Channel, isAlerting, readFailure, recordFailure } from "../alerts/files.ts";
import { findDesktop } from "../alerts/start.ts";
import { topicAt } from "../alerts/topic.ts";
import { DAY_MS } from "../base/time.ts";
import { loadSettings } from "../config/load.ts";
import { type Env, stateDir } from "../config/paths.ts";
import type { AlertSettings } from "../config/schema.ts";
import { systemNotifier } from "../platform/notifications/mod.ts";
import { ago } from "../render/words.ts";
import type { Examined, Note } from "./notes.ts";

type Line = Omit<Note, "topic">;

function failureOn(env: Env, channel: Channel): string | null {
  const failure = readFailure(stateDir(env), channel);
  if (!failure || Date.now() - failure.at > DAY_MS) return null;
  const when = ago(new Date(failure.at).toISOString(), Date.now());
  return `the last try failed ${when}: ${failure.cause}`;
}

function desktopLine(env: Env, { desktop, afterSeconds }: AlertSettings): string {
  if (!desktop) return "switched off in settings";
  if (!findDesktop(stateDir(env), env)) {
    return "none, because there is no desktop here, as over SSH";
  }
  const state = failureOn(env, "desktop") ?? `on, after ${afterSeconds} s`;
  return `${state}; to send a test, run plain-speak doctor --alert`;
}

function phoneLine(env: Env, { ntfy, phoneAnswers }: AlertSettings): Line {
  if (!ntfy) return { text: "Phone: not set up; see plain-speak phone" };
  const topic = topicAt(env, ntfy);
  if (!topic) return { text: "Phone: the address cannot be read", fix: "run plain-speak phone" };
  const through = `Phone: through ${new URL(topic.server).host}`;
  const unsent = failureOn(env, "phone");
  if (unsent) {
    const fix = "it is tried again by itself; to test the server, run plain-speak phone";
    return { text: `${through}; ${unsent}`, fix };
  }
  const unheard = phoneAnswers && failureOn(env, "buttons");
  if (unheard) {
    return { text: `${through}; for buttons, ${unheard}`, fix: "run plain-speak phone --answers" };
  }
  return { text: phoneAnswers ? `${through}, with answer buttons` : through };
}

/** Where alerts go, and why any are not arriving. */
export async function alertingNotes({ env }: Examined): Promise<Note[]> {
  const { alerts } = (await loadSettings(env, null)).settings;
  try {
    const process = isAlerting(stateDir(env))
      ? "running"
      : "not running; it starts by itself when an agent is in use";
    const lines = [
      { text: `Desktop: ${desktopLine(env, alerts)}` },
      phoneLine(env, alerts),
      { text: `Background process: ${process}` },
    ];
    return lines.map((line) => ({ topic: "Alerts", ...line }));
  } catch {
    return [{ topic: "Alerts", text: "Unknown, because the records folder cannot be used" }];
  }
}

const TEST_ALERT = {
  title: "Plain Speak",
  body: "This is a test. When an agent needs you, you will get an alert like this.",
};

/** Shows a test alert. A desktop can accept an alert and still hide it, so advice is always given. */
export async function sendTestAlert(env: Env): Promise<{ isSent: boolean; message: string }> {
  const root = stateDir(env);
  const desktop = findDesktop(root, env);
  if (!desktop) {
    const message = `No test was sent, because there is no desktop here, as over SSH.
To get alerts on your phone instead, run: plain-speak phone`;
    return { isSent: false, message };
  }
  const notifier = systemNotifier();
  try {
    (await notifier.show(desktop, TEST_ALERT)).release();
  } catch (error) {
    const message = `The test was not shown: ${(error as Error).message}.\n${notifier.advice()}`;
    return { isSent: false, message };
  }
  recordFailure(root, "desktop", null);
  const { alerts } = (await loadSettings(env, null)).settings;
  const switchOn = alerts.desktop
    ? ""
    : "\n\nReal alerts are switched off. To get them, run: plain-speak config alerts.desktop true";
  const message = `A test alert was sent. If you did not see it:\n${notifier.advice()}${switchOn}`;
  return { isSent: true, message };
}
