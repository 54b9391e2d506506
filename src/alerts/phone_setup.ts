// Choosing, trying, saving and forgetting the phone's topic.

import { randomSecret } from "../base/random.ts";
import { NTFY_TOPIC } from "../config/defaults.ts";
import { type Env, stateDir } from "../config/paths.ts";
import { changeSetting } from "../session/settings.ts";
import { noteTrouble } from "./files.ts";
import { checkButtons, NtfyError, publish } from "./ntfy.ts";
import { saveToken, type Topic, topicAt } from "./topic.ts";

/** The server that is used unless another is named. */
export const PUBLIC_SERVER = "https://ntfy.sh";

const TEST = {
  title: "Plain Speak",
  body: "This is a test. When an agent needs you, you will hear of it here.",
};

/** What the user is told before they agree. */
export function disclosure({ server }: Topic, withButtons: boolean): string {
  const sent = `When an agent needs you, this will leave your machine, for the ntfy server at
${server}:
  - the name of the session's folder, and the session's title;
  - its card's TLDR, action, questions and options, or a fixed sentence such as
    "It needs your permission for a step."
Never the reply, a prompt or a command, and no title or card text where "output"
is "off". Whoever runs that server, or knows your topic's address, can read it,
and so can the push service that carries it to your phone.`;
  const unsafe = `The address begins with http://, so nothing is encrypted on the way.`;
  const buttons = `A card with one question will have its options as buttons.
Whoever can read the topic can press the buttons, and so answer your agent.`;
  return [sent, server.startsWith("http:") && unsafe, withButtons && buttons]
    .filter(Boolean).join("\n\n");
}

/**
 * The address that is in use, or a new one if there is none or another server is named. `null` if
 * what is named is no plain address of a server.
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

/** Runs a request, and gives its failure instead of throwing it. */
function failureOf(request: Promise<void>): Promise<NtfyError | null> {
  return request.then(() => null, (error) => {
    if (error instanceof NtfyError) return error;
    throw error;
  });
}

/** Sends a test alert. Gives why it failed, if it did. */
export function tryTopic(topic: Topic): Promise<NtfyError | null> {
  return failureOf(publish(topic, TEST));
}

/** Gives why buttons would not work, if they would not. */
export function tryButtons(topic: Topic): Promise<NtfyError | null> {
  return failureOf(checkButtons(topic));
}

/** Switches the buttons on or off. */
export async function setButtons(env: Env, areOn: boolean): Promise<void> {
  await changeSetting(env, { key: "alerts.phoneAnswers", value: areOn || undefined });
}

function forgetTrouble(env: Env): void {
  noteTrouble(stateDir(env), "phone", null);
  noteTrouble(stateDir(env), "buttons", null);
}

/** Keeps a topic that works, with a new token if there is one. Another server's token is deleted. */
export async function savePhone(env: Env, address: string, token: string | null): Promise<void> {
  const { server, authorization } = topicAt(env, address)!;
  if (token) saveToken(env, { server, token });
  else if (!authorization) saveToken(env, null);
  const file = await changeSetting(env, { key: "alerts.ntfy", value: address });
  // The file may be older than the secret that it now holds.
  if (Deno.build.os !== "windows") Deno.chmodSync(file, 0o600);
  forgetTrouble(env);
}

/** Forgets the topic, its token and its buttons. */
export async function forgetPhone(env: Env): Promise<void> {
  saveToken(env, null);
  await changeSetting(env, { key: "alerts.ntfy", value: undefined });
  await setButtons(env, false);
  forgetTrouble(env);
}
