// Chooses, tests, saves and deletes the phone's ntfy topic.

import { randomSecret } from "../base/crypto.ts";
import { NTFY_TOPIC } from "../config/allowed_values.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { platform } from "../platform/mod.ts";
import { changeSetting } from "../session/settings.ts";
import { recordFailure } from "./files.ts";
import { checkButtons, NtfyError, publish } from "./ntfy.ts";
import { saveToken, type Topic, topicAt } from "./topic.ts";

/** The server that is used unless another is named. */
export const PUBLIC_SERVER = "https://ntfy.sh";

const TEST = {
  title: "Plain Speak",
  body: "This is a test. When an agent needs you, you will get an alert here.",
  isUrgent: true,
};

/** What the user is told before they agree. */
export function disclosure({ server }: Topic, withButtons: boolean): string {
  const sent = `When an agent needs you or has finished, this will leave your machine and go to
${server}:
  - the name of the session's folder, and the session's title;
  - its card's TLDR and action, or a fixed sentence such as
    "It needs your permission for a step.";
  - the agent's questions and their options.
Replies, prompts, commands, plans and error messages are never sent. If the
"output" setting is "off", only the folder and the fixed sentence are sent.
Whoever runs that server or knows your topic's address can read the alerts, and
so can the push service that delivers them to your phone.`;
  const unsafe = `The address begins with http://, so nothing is encrypted on the way.`;
  const buttons = `An alert with one question will have its options as buttons.
Whoever can read the topic can press the buttons, and so answer your agent.`;
  return [sent, server.startsWith("http:") && unsafe, withButtons && buttons]
    .filter(Boolean).join("\n\n");
}

/**
 * The topic's address: the current one, or a new one if there is none or another server is named.
 * `null` if `named` is not a server's address, or includes a login.
 */
export function addressFor(
  env: Env,
  { named, current }: { named?: string; current?: string },
): string | null {
  const inUse = topicAt(env, current)?.server;
  const typed = (named ?? inUse ?? PUBLIC_SERVER).trim().replace(/\/+$/, "");
  const server = typed.includes("://") ? typed : `https://${typed}`;
  const fresh = `${server}/plain-speak-${randomSecret()}`;
  const url = NTFY_TOPIC.test(fresh) ? URL.parse(fresh) : null;
  if (!url || url.username || url.password) return null;
  return topicAt(env, fresh)!.server === inUse ? current! : fresh;
}

/** Runs a request, and returns its failure instead of throwing it. */
function failureOf(request: Promise<void>): Promise<NtfyError | null> {
  return request.then(() => null, (error) => {
    if (error instanceof NtfyError) return error;
    throw error;
  });
}

/** Sends a test alert. Returns the failure, if there is one. */
export function tryTopic(topic: Topic): Promise<NtfyError | null> {
  return failureOf(publish(topic, TEST));
}

/** Tests whether buttons would work. Returns the failure, if there is one. */
export function tryButtons(topic: Topic): Promise<NtfyError | null> {
  return failureOf(checkButtons(topic));
}

/** Switches the buttons on or off. */
export async function setButtons(env: Env, areOn: boolean): Promise<void> {
  await changeSetting(env, { key: "alerts.phoneAnswers", value: areOn || undefined });
}

function clearFailures(env: Env): void {
  recordFailure(stateDir(env), "phone", null);
  recordFailure(stateDir(env), "buttons", null);
}

/** Saves a tested topic and any new token. A token for another server is deleted. */
export async function savePhone(env: Env, address: string, token: string | null): Promise<void> {
  const { server, authorization } = topicAt(env, address)!;
  if (token) saveToken(env, { server, token });
  else if (!authorization) saveToken(env, null);
  const file = await changeSetting(env, { key: "alerts.ntfy", value: address });
  // The user may have made this file readable by others, and it now holds a secret.
  platform.setMode(file, 0o600);
  clearFailures(env);
}

/** Deletes the topic and its token, and switches the buttons off. */
export async function forgetPhone(env: Env): Promise<void> {
  saveToken(env, null);
  await changeSetting(env, { key: "alerts.ntfy", value: undefined });
  await setButtons(env, false);
  clearFailures(env);
}
